// Tests the shrinker against fake interestingness tests. No pass runs.

#include "shrinker/Steps.h"
#include "testcase/ConfigOptions.h"
#include "tests/unit/Support.h"

#include <gmock/gmock.h>

namespace redcheck::shrinker {
namespace {

using testing::HasSubstr;
using testing::Not;

/// Accepts the candidates that satisfy a predicate.
class FakeTest : public InterestingnessTest {
public:
  using Predicate = std::function<bool(const TestCase &)>;

  explicit FakeTest(Predicate predicate) : predicate(std::move(predicate)) {}

  Result evaluate(const TestCase &candidate, ChangeKind change) override {
    ++evaluationCounts[change];
    // Every candidate must be valid IR whose entry accepts its inputs.
    lowering::OwnedModule module = test::parseModule(candidate.source);
    oracle::FunctionSignature function =
        cantFail(oracle::getFunctionSignature(*module, candidate.entry));
    EXPECT_EQ(function.validateInputs(candidate.inputs.front()), std::nullopt);
    return {predicate(candidate), cost};
  }
  const Diagnostic &getDiagnostic() const override { return diagnostic; }

  Predicate predicate;
  Diagnostic diagnostic{.verdict = Verdict::Miscompile,
                        .kind = FailureKind::WrongResult,
                        .suspectPasses = {"suspect"}};
  size_t cost = 1;
  std::map<ChangeKind, size_t> evaluationCounts;
};

FakeTest::Predicate containsText(llvm::StringRef text) {
  return [text](const TestCase &candidate) {
    return llvm::StringRef(candidate.source).contains(text);
  };
}

constexpr const char *kTwoReductions = R"(
func.func @f(%values: memref<64xi64>, %init: i64) -> (i64, i64) {
  %totals:2 = affine.for %i = 3 to 60 step 5
      iter_args(%sum = %init, %xor = %init) -> (i64, i64) {
    %value = affine.load %values[%i] : memref<64xi64>
    %nextSum = arith.addi %sum, %value : i64
    %nextXor = arith.xori %xor, %value : i64
    affine.yield %nextSum, %nextXor : i64, i64
  } {note = "unused"}
  return %totals#0, %totals#1 : i64, i64
})";

TestCase makeTwoReductionsCase() {
  return {.source = lowering::printBody(*test::parseModule(kTwoReductions)),
          .config = {.targets = {Target::Interp}},
          .entry = "f",
          .inputs = {{Buffer::createZeroed(ScalarType::I64, {64}),
                      Buffer::createScalar(ScalarType::I64, 77)}}};
}

/// Returns the best case after running `step`.
TestCase shrink(TestCase initial, FakeTest &fakeTest, auto step,
                size_t budget = 10'000) {
  Shrinker shrinker(std::move(initial), fakeTest, budget,
                    test::getToolchain().getContext());
  step(shrinker);
  return shrinker.getBest();
}

TEST(Shrinker, ReducesToTheInterestingOp) {
  FakeTest fakeTest(containsText("arith.xori"));
  TestCase best = shrink(makeTwoReductionsCase(), fakeTest, runAllSteps);
  EXPECT_THAT(best.source, HasSubstr("arith.xori"));
  EXPECT_THAT(best.source, Not(HasSubstr("affine.")));
  EXPECT_THAT(best.source, Not(HasSubstr("arith.addi")));
  EXPECT_THAT(best.source, Not(HasSubstr("i64")));
}

TEST(Shrinker, SimplifiesARequiredLoop) {
  FakeTest fakeTest(containsText("iter_args"));
  TestCase best = shrink(makeTwoReductionsCase(), fakeTest, runAllSteps);
  EXPECT_THAT(best.source, HasSubstr("-> (i32)"));
  EXPECT_THAT(best.source, HasSubstr(" = 0 to "));
  EXPECT_THAT(best.source, Not(HasSubstr("step")));
  EXPECT_THAT(best.source, Not(HasSubstr("note")));
}

TEST(Shrinker, KeepsTheCaseIfNoCandidateIsInteresting) {
  FakeTest fakeTest([](const TestCase &) { return false; });
  TestCase initial = makeTwoReductionsCase();
  EXPECT_EQ(hashTestCase(shrink(initial, fakeTest, runAllSteps)),
            hashTestCase(initial));
  EXPECT_GT(fakeTest.evaluationCounts[ChangeKind::Removal], 10U);
}

TEST(Shrinker, StopsWhenTheCostsReachTheBudget) {
  FakeTest fakeTest([](const TestCase &) { return false; });
  fakeTest.cost = 4;
  shrink(makeTwoReductionsCase(), fakeTest, runAllSteps, /*budget=*/10);
  EXPECT_EQ(fakeTest.evaluationCounts,
            (std::map<ChangeKind, size_t>{{ChangeKind::Removal, 3}}));
}

TEST(Shrinker, ReportsNewOpsAsSubstitutions) {
  FakeTest fakeTest([](const TestCase &) { return true; });
  TestCase best =
      shrink(makeTwoReductionsCase(), fakeTest, replaceCombinersWithSums);
  EXPECT_THAT(best.source, Not(HasSubstr("arith.xori")));
  EXPECT_EQ(fakeTest.evaluationCounts,
            (std::map<ChangeKind, size_t>{{ChangeKind::Substitution, 1}}));
}

TEST(Shrinker, DoesNotEditAProgramThatHasAReference) {
  FakeTest fakeTest(
      [](const TestCase &candidate) { return !candidate.reference.empty(); });
  TestCase initial = makeTwoReductionsCase();
  initial.reference = initial.source;
  EXPECT_EQ(shrink(initial, fakeTest, runAllSteps).source, initial.source);
}

TEST(Shrinker, ErasesALargeProgramInFewTests) {
  constexpr size_t kOpCount = 512;
  std::string source = "func.func @f(%out: memref<1xi32>, %value: i32) {\n";
  for (size_t index = 0; index < kOpCount; ++index)
    source += "affine.store %value, %out[0] : memref<1xi32>\n";
  FakeTest fakeTest(containsText("affine.store"));
  TestCase best =
      shrink({.source = source + "return }",
              .entry = "f",
              .inputs = {{Buffer::createZeroed(ScalarType::I32, {1}),
                          Buffer::createScalar(ScalarType::I32, 1)}}},
             fakeTest, eraseOpRanges);
  EXPECT_LE(llvm::StringRef(best.source).count("affine.store"), 8U);
  EXPECT_LT(fakeTest.evaluationCounts[ChangeKind::Removal], kOpCount / 16);
}

TEST(Shrinker, KeepsOnlyTheSuspectPassAndItsRequiredOption) {
  FakeTest fakeTest([](const TestCase &candidate) {
    return llvm::StringRef(candidate.config.pipeline.str()).contains("factor=");
  });
  TestCase initial = makeTwoReductionsCase();
  initial.config.targets = {Target::Cuda};
  initial.config.pipeline = cantFail(
      lowering::Pipeline::parse("cse,suspect{factor=16 verbose=true},sccp"));
  TestCase best = shrink(initial, fakeTest, [](Shrinker &shrinker) {
    runPhase(shrinker, Phase::Config);
  });
  EXPECT_EQ(best.config.pipeline.str(), "builtin.module(suspect{factor=2})");
  EXPECT_FALSE(best.config.isLowered());
}

TEST(Shrinker, ResetsEachOptionThatIsNotRequired) {
  FakeTest fakeTest(
      [](const TestCase &candidate) { return candidate.config.strictFp; });
  TestCase initial = makeTwoReductionsCase();
  initial.config.strictFp = initial.config.aliasArgs = true;
  initial.config.subgroupSize = {4};
  initial.inputs.front().front().sharedOffset = 0;
  TestCase best = shrink(initial, fakeTest, resetOptions);
  for (const ConfigOption &option : getConfigOptions())
    if (option.isShrinkable)
      EXPECT_EQ(option.isDefault(best.config), option.name != "strict-fp");
  EXPECT_EQ(best.inputs.front().front().sharedOffset, std::nullopt);
}

TEST(Shrinker, ReplacesLoadsOnlyAfterAnOutOfBoundsAccess) {
  FakeTest fakeTest([](const TestCase &) { return true; });
  TestCase initial = makeTwoReductionsCase();
  EXPECT_THAT(shrink(initial, fakeTest, replaceLoadsWithArguments).source,
              HasSubstr("affine.load"));
  fakeTest.diagnostic.kind = FailureKind::OutOfBounds;
  EXPECT_THAT(shrink(initial, fakeTest, replaceLoadsWithArguments).source,
              Not(HasSubstr("affine.load")));
}

TEST(Shrinker, CropsAStaticArgumentTogetherWithItsType) {
  FakeTest fakeTest([](const TestCase &candidate) {
    return candidate.inputs.front().front().size() >= 3;
  });
  TestCase best = shrink(makeTwoReductionsCase(), fakeTest, shrinkInputSizes);
  EXPECT_THAT(best.source, HasSubstr("memref<3xi64>"));
}

} // namespace
} // namespace redcheck::shrinker
