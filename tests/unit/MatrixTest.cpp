// Checks the reference lowering of every reduction kind and type, with every
// strategy.

#include "core/ReductionKind.h"
#include "core/SplitMix.h"
#include "tests/unit/Support.h"

#include "llvm/Support/FormatVariadic.h"

#include <gtest/gtest.h>

#include <cmath>

namespace redcheck::test {
namespace {

using enum ScalarType;

constexpr std::array<int64_t, 8> kSizes = {0, 1, 31, 32, 33, 96, 1025, 100'003};

constexpr const char *kReduction = R"(
func.func @f(%values: memref<?x{0}>, %init: {0}) -> {0} {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = memref.dim %values, %c0 : memref<?x{0}>
  %total = scf.for %i = %c0 to %size step %c1 iter_args(%sum = %init) -> {0} {{
    %value = memref.load %values[%i] : memref<?x{0}>
    %next = {1} %sum, %value : {0}
    scf.yield %next : {0}
  }
  return %total : {0}
})";

/// Seven float terms combine exactly in any order, even in bf16.
uint64_t sampleTerm(const ReductionKind &kind, ScalarType type,
                    SplitMix &random) {
  if (isFloat(type))
    return encodeFloat(
        type, random.nextElement(std::array{-2.0, -1.0, -0.5, 0.5, 2.0}));
  uint64_t mask = getBitMask(getBitWidth(type));
  if (kind.op == "arith.andi" || kind.op == "arith.ori" || type == I1)
    return kind.getIdentityBits(type) ^
           (1ULL << random.nextBelow(getBitWidth(type)));
  return (random.next() | 1) & mask;
}

/// All elements are the identity except for a few terms, so that a lost term
/// changes the result. The last element is always a term.
InputSet makeSparseInput(const ReductionKind &kind, ScalarType type,
                         int64_t size, SplitMix &random) {
  Buffer values = Buffer::createZeroed(type, {size});
  for (int64_t index = 0; index < size; ++index)
    values.set(index, kind.getIdentityBits(type));
  for (int termCount = 0; termCount < (type == I1 ? 1 : 6) && size; ++termCount)
    values.set(termCount ? random.nextBelow(size) : size - 1,
               sampleTerm(kind, type, random));
  uint64_t init = type == I1 && size % 2 ? kind.getIdentityBits(type)
                                         : sampleTerm(kind, type, random);
  return {values, Buffer::createScalar(type, init)};
}

std::vector<InputSet> makeInputSets(const ReductionKind &kind,
                                    ScalarType type) {
  SplitMix random(1);
  std::vector<InputSet> sets;
  for (int64_t size : kSizes)
    sets.push_back(makeSparseInput(kind, type, size, random));
  if (kind.op == "arith.addf" || kind.op == "arith.mulf")
    return sets;
  // The other kinds are exact on any data, including NaN, infinities and signed
  // zeros.
  for (uint64_t edge : getEdgeValues(type)) {
    InputSet &inputs =
        sets.emplace_back(makeSparseInput(kind, type, 200, random));
    inputs[0].set(random.nextBelow(200), edge);
    inputs[0].set(random.nextBelow(200), edge ^ getSignBit(getBitWidth(type)));
  }
  return sets;
}

void checkMatrix(const TestConfig &config) {
  Target target = config.targets.front();
  std::vector<CheckRequest> requests;
  for (ScalarType type : {I1, I8, I16, I32, I64, Index, F16, BF16, F32, F64})
    for (const ReductionKind &kind : getReductionKinds())
      if (kind.isFloat == isFloat(type))
        requests.push_back(
            {{.name = llvm::formatv("{0} on {1}", kind.op,
                                    stringifyScalarType(type)),
              .source =
                  llvm::formatv(kReduction, stringifyScalarType(type), kind.op),
              .config = config,
              .entry = "f",
              .inputs = makeInputSets(kind, type)},
             {.runExpensiveChecks = false}});
  ASSERT_EQ(requests.size(), 78U);
  for (auto [request, result] :
       llvm::zip_equal(requests, checkCases(requests))) {
    const TestCase &testCase = request.testCase;
    SCOPED_TRACE(testCase.name);
    if (target == Target::Vulkan && testCase.name.ends_with("bf16")) {
      EXPECT_EQ(result.diagnostic.verdict, Verdict::Unsupported);
      continue;
    }
    EXPECT_EQ(formatFailure(result), "");
    const TargetRun &run = result.coverage.targetRuns[target];
    EXPECT_EQ(run.executionCount, testCase.inputs.size());
    EXPECT_TRUE(run.ranParallelReduction);
  }
}

class GpuMatrix : public testing::TestWithParam<std::string> {
protected:
  static TestConfig makeConfig(Target target) {
    return {
        .targets = {target},
        .gpuOptions = {"block-size=64 max-blocks=16 strategy=" + GetParam()}};
  }
};

TEST_P(GpuMatrix, MatchesReferenceOnCuda) {
  checkMatrix(makeConfig(Target::Cuda));
}
TEST_P(GpuMatrix, MatchesReferenceOnVulkan) {
  checkMatrix(makeConfig(Target::Vulkan));
}
INSTANTIATE_TEST_SUITE_P(Strategy, GpuMatrix,
                         testing::Values("atomic", "cas", "kernel"));

TEST(OpenMpMatrix, MatchesReferenceByValue) {
  checkMatrix({.targets = {Target::OpenMP}});
}
TEST(OpenMpMatrix, MatchesReferenceByReference) {
  checkMatrix({.targets = {Target::OpenMP}, .openMpOptions = {"by-ref=true"}});
}

} // namespace
} // namespace redcheck::test
