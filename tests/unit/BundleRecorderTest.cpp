// A bundle may expect only results that every correct device produces.

#include "harness/Requests.h"
#include "runners/bundle/Bundle.h"
#include "tests/unit/Support.h"

#include <gtest/gtest.h>

namespace redcheck::test {
namespace {

using enum ScalarType;

/// Only the first 8 values count, so the second block reduces only NaNs.
constexpr const char *kMinimum = R"(
func.func @f(%values: memref<16xf32>, %init: f32) -> f32 {
  %c8 = arith.constant 8 : index
  %none = arith.constant 0x7FC00000 : f32
  %total = affine.for %i = 0 to 16 iter_args(%least = %init) -> f32 {
    %value = affine.load %values[%i] : memref<16xf32>
    %counts = arith.cmpi ult, %i, %c8 : index
    %term = arith.select %counts, %value, %none : f32
    %next = arith.minnumf %least, %term : f32
    affine.yield %next : f32
  }
  return %total : f32
})";

constexpr const char *kDiscardedSum = R"(
func.func @f(%values: memref<16xf32>, %init: f32) -> f32 {
  %total = affine.for %i = 0 to 16 iter_args(%sum = %init) -> f32 {
    %value = affine.load %values[%i] : memref<16xf32>
    %next = arith.addf %sum, %value : f32
    affine.yield %next : f32
  }
  %least = arith.minimumf %total, %init : f32
  return %least : f32
})";

std::string recordOnCuda(const char *source, double value) {
  Buffer values = Buffer::createZeroed(F32, {16});
  for (size_t index = 0; index < values.size(); ++index)
    values.set(index, encodeFloat(F32, value));
  TestCase testCase{
      .source = source,
      .config = {.targets = {Target::Cuda},
                 .gpuOptions = {"block-size=8 max-blocks=2 strategy=kernel"}},
      .entry = "f",
      .inputs = {{values, Buffer::createScalar(F32, encodeFloat(F32, 4))}}};
  return handleRequest(harness::RecordRequest{{testCase}}, getToolchain())
      .packedCase;
}

TEST(BundleRecorder, IgnoresNaNPayloadInIntegerBuffer) {
  runners::BundledCase bundled = runners::unpackCase(recordOnCuda(kMinimum, 3));
  const Buffer &partialResults =
      bundled.traces.at(Target::Cuda).launches.at(0).expected.back();
  ASSERT_EQ(partialResults.type, I32);
  EXPECT_EQ(partialResults.get(0), encodeFloat(F32, 3));
  EXPECT_EQ(partialResults.getValueFlags(0), 0);
  EXPECT_EQ(partialResults.getValueFlags(1), kPoison);
}

TEST(BundleRecorder, RejectsInexactIntermediateResult) {
  EXPECT_NE(recordOnCuda(kDiscardedSum, 3), "");
  EXPECT_EQ(recordOnCuda(kDiscardedSum, 3.1), "");
}

} // namespace
} // namespace redcheck::test
