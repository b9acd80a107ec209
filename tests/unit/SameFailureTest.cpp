#include "triage/SameFailure.h"

#include <gtest/gtest.h>

namespace redcheck::triage {
namespace {

Diagnostic makeWrongResult(std::vector<std::string> suspects,
                           const std::string &actual) {
  return {.verdict = Verdict::Miscompile,
          .kind = FailureKind::WrongResult,
          .suspectPasses = std::move(suspects),
          .mismatch = OutputMismatch{"result 0", "1", actual},
          .inputSetIndex = 0};
}

TEST(SameFailure, IgnoresTheMessage) {
  Diagnostic original = makeInvalidIR(FailureKind::InvalidGridSize, "one text");
  EXPECT_TRUE(isIdenticalFailure(
      original, makeInvalidIR(FailureKind::InvalidGridSize, "another text")));
  EXPECT_FALSE(isSameFailure(
      original, makeInvalidIR(FailureKind::InvalidBlockSize, "one text")));
}

TEST(SameFailure, AllowsOnlyFewerSuspects) {
  Diagnostic both = makeWrongResult({"a", "b"}, "2");
  Diagnostic one = makeWrongResult({"b"}, "2");
  EXPECT_TRUE(isSameFailure(both, one));
  EXPECT_FALSE(isSameFailure(one, both));
  EXPECT_FALSE(isIdenticalFailure(both, one));
}

TEST(SameFailure, RequiresEqualValuesOnlyForIdentity) {
  Diagnostic left = makeWrongResult({"a"}, "2");
  Diagnostic right = makeWrongResult({"a"}, "3");
  EXPECT_TRUE(isSameFailure(left, right));
  EXPECT_FALSE(isIdenticalFailure(left, right));
}

TEST(SameFailure, DistinguishesTwoFaultsOfOneKind) {
  Diagnostic left = makeWrongResult({"a"}, "2");
  left.mismatch.reset();
  left.opName = "memref.load";
  left.message = "memref.load at 6:10: subscript 141";
  Diagnostic right = left;
  EXPECT_TRUE(isIndistinguishable(left, right));
  right.message = "memref.load at 5:10: subscript 137";
  EXPECT_FALSE(isIndistinguishable(left, right));
}

TEST(SameFailure, IgnoresTypesAndNumbersInVerifierErrors) {
  auto getKey = [](const char *error) {
    return getCauseKey(makeVerifierError(error));
  };
  EXPECT_EQ(getKey("'scf.for' op operand #2 must be index, but got 'i32'"),
            "scf.for op operand must be index but got");
  EXPECT_NE(getKey("'scf.for' op is invalid"),
            getKey("'scf.if' op is invalid"));
}

} // namespace
} // namespace redcheck::triage
