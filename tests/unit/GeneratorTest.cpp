#include "campaign/CaseSource.h"
#include "generator/loops/LoopSource.h"
#include "oracle/Executable.h"
#include "oracle/invariants/StaticRules.h"
#include "tests/unit/Support.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace redcheck::generator {
namespace {

/// Returns the reason why `program` is not a valid reference on the inputs for
/// `dataSeed`, or an empty string if it is valid.
std::string checkReferenceValidity(const SourceProgram &program,
                                   uint64_t dataSeed) {
  lowering::OwnedModule module = test::parseModule(program.emit());
  auto function = cantFail(oracle::Executable::compile(*module, kFunctionName));
  for (const InputSet &inputs : program.makeInputs(dataSeed)) {
    if (std::optional<std::string> errorMessage =
            function.getSignature().validateInputs(inputs))
      return *errorMessage;
    Outcome outcome =
        function.run(inputs, {.floatRules = machine::FloatRules::Relaxed,
                              .detectsRaces = true});
    if (outcome.fault)
      return outcome.fault->message;
    if (!outcome.statistics.race.empty())
      return outcome.statistics.race;
  }
  return oracle::findViolatedRule(*module).value_or("");
}

GeneratedProgram generateCase(uint64_t seed, uint64_t caseIndex,
                              const FeatureOverrides &overrides = {}) {
  return genLoopProgram({.features = overrides})(
             rc::Random({seed, caseIndex, 0, 0}))
      .value();
}

TEST(Generator, GeneratesWellDefinedPrograms) {
  for (uint64_t index = 0; index < 4000; ++index) {
    // Force many features on in odd cases, to cover combinations of rare ones.
    FeatureOverrides overrides;
    for (size_t feature = 0; index % 2 && feature < kFeatures.size();
         feature += 1 + index % 7)
      overrides.always.set((feature + index) % kFeatures.size());
    GeneratedProgram generated = generateCase(7, index, overrides);
    ASSERT_EQ(checkReferenceValidity(*generated.program, generated.dataSeed),
              "")
        << generated.program->emit();
  }
}

TEST(Generator, MostFloatResultsHaveZeroRadius) {
  FeatureOverrides overrides;
  overrides.always.set(size_t(Feature::Floats));
  int exactCount = 0;
  for (uint64_t index = 0; index < 500; ++index) {
    GeneratedProgram generated = generateCase(8, index, overrides);
    lowering::OwnedModule module = test::parseModule(generated.program->emit());
    Outcome outcome =
        cantFail(oracle::Executable::compile(*module, kFunctionName))
            .run(generated.program->makeInputs(generated.dataSeed).front(),
                 {.floatRules = machine::FloatRules::Relaxed});
    exactCount +=
        llvm::all_of(llvm::concat<Buffer>(outcome.results, outcome.arguments),
                     [](const Buffer &value) {
                       return llvm::all_of(value.radii, std::logical_not());
                     });
  }
  EXPECT_GE(exactCount, 450);
}

RC_GTEST_PROP(Generator, ShrinksToWellDefinedPrograms, (uint64_t seed)) {
  auto shrinks = genLoopProgram({})(rc::Random(seed)).shrinks();
  while (auto shrink = shrinks.next())
    RC_ASSERT(checkReferenceValidity(*shrink->value().program, seed) == "");
}

TEST(Generator, DependsOnlyOnSeedAndCaseIndex) {
  auto emitCase = [](uint64_t seed, uint64_t caseIndex) {
    TestCase testCase =
        campaign::CaseSource{.seed = seed}.generateCase(caseIndex, 0).testCase;
    return emitStandalone(*testCase.program, testCase.inputs.front());
  };
  std::string first = emitCase(3, 5);
  EXPECT_NE(emitCase(3, 6), first);
  EXPECT_NE(emitCase(4, 5), first);
  EXPECT_EQ(emitCase(3, 5), first);
}

TEST(Generator, CoversEveryFeatureAndCombiner) {
  std::string allSources;
  Features usedFeatures;
  for (uint64_t index = 0; index < 3000; ++index) {
    GeneratedProgram generated = generateCase(11, index);
    allSources += generated.program->emit();
    usedFeatures |= generated.features;
  }
  for (auto [index, feature] : llvm::enumerate(kFeatures))
    EXPECT_EQ(usedFeatures[index], feature.percent > 0) << feature.name;
  std::vector<std::string_view> expected = {"affine.for %m",
                                            "scf.for unsigned",
                                            "scf.parallel (%i, %j",
                                            "scf.forall",
                                            "scf.while",
                                            "affine.parallel",
                                            "affine.if",
                                            "scf.index_switch",
                                            "gpu.shuffle",
                                            "cluster(size",
                                            "gpu.all_reduce",
                                            "memref.subview",
                                            "affine.vector_store",
                                            "func.call",
                                            " mod symbol",
                                            "memref.atomic_rmw",
                                            "memref<?x?x?x",
                                            "1025x",
                                            "bf16"};
  for (const ReductionKind &kind : getReductionKinds())
    expected.push_back(kind.op);
  for (std::string_view substring : expected)
    EXPECT_NE(allSources.find(substring), std::string::npos) << substring;
}

} // namespace
} // namespace redcheck::generator
