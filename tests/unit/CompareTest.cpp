#include "core/Compare.h"

#include <gtest/gtest.h>

#include <cmath>

namespace redcheck {
namespace {

using enum Comparison::Result;

Outcome makeOutcome(double number, ValueFlags valueFlags = 0,
                    double radius = 0) {
  Buffer value = Buffer::createScalar(ScalarType::F32,
                                      encodeFloat(ScalarType::F32, number));
  value.annotate(0, valueFlags, radius);
  return {.results = {value}};
}

Comparison::Result getComparisonResult(const Outcome &expected,
                                       const Outcome &actual) {
  return compareOutcomes(expected, actual).result;
}

TEST(Compare, UsesNoToleranceByDefault) {
  EXPECT_EQ(getComparisonResult(makeOutcome(1), makeOutcome(1)), Match);
  EXPECT_EQ(getComparisonResult(makeOutcome(1),
                                makeOutcome(std::nextafter(1.0F, 2.0F))),
            Mismatch);
}

TEST(Compare, AcceptsPoisonOnlyInExpectedValue) {
  EXPECT_EQ(getComparisonResult(makeOutcome(1, kPoison), makeOutcome(2)),
            Match);
  EXPECT_EQ(getComparisonResult(makeOutcome(1), makeOutcome(1, kPoison)),
            Mismatch);
}

TEST(Compare, IgnoresNaNPayload) {
  EXPECT_EQ(getComparisonResult(makeOutcome(NAN), makeOutcome(-NAN)), Match);
  EXPECT_EQ(getComparisonResult(makeOutcome(NAN), makeOutcome(INFINITY)),
            Mismatch);
  EXPECT_EQ(getComparisonResult(makeOutcome(1, 0, 100), makeOutcome(NAN)),
            Mismatch);
}

TEST(Compare, DistinguishesSignedZerosUnlessFlagged) {
  EXPECT_EQ(getComparisonResult(makeOutcome(0.0), makeOutcome(-0.0)), Mismatch);
  EXPECT_EQ(getComparisonResult(makeOutcome(0.0, kUnspecifiedZeroSign),
                                makeOutcome(-0.0)),
            Match);
}

TEST(Compare, AcceptsOnlyValuesWithinRadius) {
  EXPECT_EQ(getComparisonResult(makeOutcome(8, 0, 0.5), makeOutcome(8.5)),
            Match);
  EXPECT_EQ(getComparisonResult(makeOutcome(8, 0, 0.5), makeOutcome(8.75)),
            Mismatch);
}

TEST(Compare, ReturnsUndecidedForIndefiniteValue) {
  EXPECT_EQ(getComparisonResult(makeOutcome(1, kIndefinite), makeOutcome(2)),
            Undecided);
}

TEST(Compare, ReportsSubscriptsOfMismatchedArgument) {
  Outcome expected{
      .arguments = {Buffer(), Buffer::createZeroed(ScalarType::I8, {2, 3})}};
  Outcome actual = expected;
  actual.arguments[1].set(5, 0xFF);
  EXPECT_EQ(compareOutcomes(expected, actual).mismatch.format(),
            "argument 1[1, 2]: expected 0, got -1");
}

TEST(Compare, DetectsPrintMismatch) {
  Outcome expected;
  expected.print({.text = "a"});
  EXPECT_EQ(getComparisonResult(expected, Outcome()), Mismatch);
}

} // namespace
} // namespace redcheck
