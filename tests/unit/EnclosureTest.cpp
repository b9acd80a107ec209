// Checks that the enclosure of one evaluation contains the result of every
// other evaluation order of the same terms.

#include "core/Compare.h"
#include "core/SplitMix.h"
#include "core/Text.h"
#include "oracle/Executable.h"
#include "tests/unit/Support.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>

namespace redcheck::machine {
namespace {

using enum ScalarType;
using Terms = std::vector<double>;

enum class Chain : uint8_t { Sum, Product, DotProduct };

double roundToType(ScalarType type, double number) {
  return decodeFloat(type, encodeFloat(type, number));
}

/// Reduces `terms` from left to right in the interpreter. A dot product squares
/// each term first.
Outcome runReference(Chain chain, ScalarType type, const Terms &terms) {
  std::string_view name = stringifyScalarType(type);
  lowering::OwnedModule module = test::parseModule(concat(
      "func.func @f(%terms: memref<", terms.size(), "x", name, ">) -> ", name,
      " {\n", "%start = arith.constant ",
      chain == Chain::Product ? "1.0" : "-0.0", " : ", name, "\n",
      "%r = affine.for %i = 0 to ", terms.size(),
      " iter_args(%total = %start) -> ", name, " {\n",
      "%x = affine.load %terms[%i] : memref<", terms.size(), "x", name, ">\n",
      "%square = arith.mulf %x, %x : ", name, "\n", "%next = arith.",
      chain == Chain::Product ? "mulf" : "addf", " %total, ",
      chain == Chain::DotProduct ? "%square" : "%x", " : ", name, "\n",
      "affine.yield %next : ", name, "}\n return %r : ", name, "}"));
  Buffer input = Buffer::createZeroed(type, {int64_t(terms.size())});
  for (size_t index = 0; index < terms.size(); ++index)
    input.set(index, encodeFloat(type, terms[index]));
  Outcome outcome = cantFail(oracle::Executable::compile(*module, "f"))
                        .run({input}, {.floatRules = FloatRules::Relaxed});
  return {.results = outcome.results};
}

/// Reduces `terms` along a random tree, contracting a random subset of the
/// squares.
double reduceInRandomOrder(Chain chain, ScalarType type, Terms terms,
                           SplitMix &random) {
  // The square of a narrower type is exact in a double, as it is in a fused op.
  if (chain == Chain::DotProduct)
    for (double &term : terms)
      term =
          random.nextChance(2) ? roundToType(type, term * term) : term * term;
  while (terms.size() > 1) {
    std::swap(terms[random.nextBelow(terms.size())], terms.back());
    double last = terms.back();
    terms.pop_back();
    double &other = terms[random.nextBelow(terms.size())];
    other = roundToType(type,
                        chain == Chain::Product ? other * last : other + last);
  }
  return terms.front();
}

Comparison compareResult(const Outcome &expected, double actual) {
  ScalarType type = expected.results.front().type;
  return compareOutcomes(
      expected,
      {.results = {Buffer::createScalar(type, encodeFloat(type, actual))}});
}

/// Generates random terms that cover exact data, cancellation, overflow and
/// underflow.
Terms generateTerms(ScalarType type, SplitMix &random) {
  int64_t bits = random.nextElement(std::array{2, 5, getPrecision(type)});
  int64_t exponentRange =
      random.nextElement(std::array{0, 3, 12, getMaxExponent(type)});
  int64_t baseExponent = random.nextElement(
      std::array{0, 0, 0, getMinExponent(type), getMaxExponent(type) - 4});
  Terms terms(random.nextInRange(2, random.nextChance(2) ? 6 : 40));
  for (double &term : terms)
    term = roundToType(
        type,
        std::ldexp(double(random.nextInRange(-(1LL << bits), 1LL << bits)),
                   int(baseExponent - bits +
                       random.nextInRange(-exponentRange, exponentRange))));
  if (random.nextChance(8))
    terms[random.nextBelow(terms.size())] =
        decodeFloat(type, random.nextElement(test::getEdgeValues(type)));
  return terms;
}

TEST(Enclosure, ContainsEveryOrderAndIsUsuallyDefinite) {
  constexpr int kChainCount = 6000;
  SplitMix random(1);
  int decidedCount = 0;
  for (int chainIndex = 0; chainIndex < kChainCount; ++chainIndex) {
    Chain chain = random.nextElement(
        std::array{Chain::Sum, Chain::Product, Chain::DotProduct});
    ScalarType type = random.nextElement(std::array{F16, BF16, F32, F64});
    Terms terms = generateTerms(type, random);
    Outcome expected = runReference(chain, type, terms);
    decidedCount += !(expected.results.front().getValueFlags(0) & kIndefinite);
    for (int orderIndex = 0; orderIndex < 100; ++orderIndex) {
      Comparison comparison = compareResult(
          expected, reduceInRandomOrder(chain, type, terms, random));
      ASSERT_NE(comparison.result, Comparison::Result::Mismatch)
          << "chain " << chainIndex << " of " << stringifyScalarType(type)
          << " " << testing::PrintToString(terms) << ": "
          << comparison.mismatch.format();
    }
  }
  EXPECT_GT(decidedCount, kChainCount / 2);
}

RC_GTEST_PROP(Enclosure, ExactSumHasZeroRadius, ()) {
  auto quarterCounts = *rc::gen::nonEmpty(
      rc::gen::container<std::vector<int>>(rc::gen::inRange(-400, 400)));
  Terms terms;
  for (int quarterCount : quarterCounts)
    terms.push_back(quarterCount / 4.0);
  Buffer sum = runReference(Chain::Sum, F32, terms).results.front();
  RC_ASSERT(sum.getRadius(0) == 0);
  RC_ASSERT(!(sum.getValueFlags(0) & kIndefinite));
}

TEST(Enclosure, DetectsMissingTermInInexactSum) {
  Outcome expected =
      runReference(Chain::Sum, F32, Terms(100, roundToType(F32, 0.1)));
  EXPECT_TRUE(compareResult(expected, 10).isMatch());
  EXPECT_EQ(compareResult(expected, 9.9).result, Comparison::Result::Mismatch);
}

TEST(VulkanRules, ApplyToInitialValueOfEmptyLoop) {
  lowering::OwnedModule module = test::parseModule(R"(
    func.func @f(%init: f32) -> f32 {
      %r = affine.for %i = 0 to 0 iter_args(%total = %init) -> f32 {
        %next = arith.mulf %total, %total : f32
        affine.yield %next : f32
      }
      return %r : f32
    })");
  oracle::Executable function =
      cantFail(oracle::Executable::compile(*module, "f"));
  auto compareWithZero = [&](double init, FloatRules rules) {
    return compareResult({.results = function
                                         .run({Buffer::createScalar(
                                                  F32, encodeFloat(F32, init))},
                                              {.floatRules = rules})
                                         .results},
                         0.0)
        .result;
  };
  using enum Comparison::Result;
  EXPECT_EQ(compareWithZero(6e-45, FloatRules::Vulkan), Undecided);
  EXPECT_EQ(compareWithZero(NAN, FloatRules::Vulkan), Undecided);
  EXPECT_EQ(compareWithZero(-0.0, FloatRules::Vulkan), Match);
  EXPECT_EQ(compareWithZero(2e-38, FloatRules::Vulkan), Mismatch);
  for (double init : {6e-45, double(NAN), -0.0})
    EXPECT_EQ(compareWithZero(init, FloatRules::Relaxed), Mismatch);
}

} // namespace
} // namespace redcheck::machine
