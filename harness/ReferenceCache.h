#ifndef REDCHECK_HARNESS_REFERENCECACHE_H
#define REDCHECK_HARNESS_REFERENCECACHE_H

#include "core/Diagnostic.h"
#include "harness/InterpretedModule.h"
#include "harness/inputs/InputHints.h"
#include "testcase/TestCase.h"

#include <set>

namespace redcheck::harness {

/// One function of the source program, with its input sets.
struct FunctionUnderTest {
  oracle::FunctionSignature signature;
  std::vector<InputSet> inputs;
  /// The input sets from this index on are optional. They run under one
  /// schedule, within a step budget.
  size_t primarySetCount = SIZE_MAX;
  bool dependsOnSubgroupSize = false;
  bool hasLoops = false;
  /// The reason why the function cannot be judged. Empty if it can.
  std::string unsupportedReason;
};

/// Interprets the program that defines the expected results, and caches the
/// outcomes.
class ReferenceCache {
public:
  ReferenceCache(mlir::ModuleOp module, uint64_t stepLimit)
      : interpreter(module, {.shouldRecordLoops = true}), module(module),
        stepLimit(stepLimit) {}

  /// Returns the functions that `testCase` calls. If it has no inputs, they are
  /// generated from `getHints()`, by runs at `subgroupSize`.
  std::vector<FunctionUnderTest>
  collectFunctions(const TestCase &testCase, unsigned subgroupSize,
                   llvm::function_ref<InputHints()> getHints);

  /// With `rules` other than `Untracked`, the run also detects races and
  /// computes float enclosures.
  const Outcome &getOutcome(const FunctionUnderTest &function,
                            size_t inputSetIndex, unsigned subgroupSize,
                            machine::FloatRules rules, unsigned callCount = 1);

  /// True if the run on that input set would also be well defined with a 32-bit
  /// `index`.
  bool fitsNarrowIndex(const FunctionUnderTest &function, size_t inputSetIndex,
                       unsigned subgroupSize);

  InterpretedModule interpreter;
  /// The function name and input set index of each interpreted run that set
  /// `mayTrapOnTarget`.
  std::set<std::pair<std::string, size_t>> trappingInputs;

private:
  /// The function name, the input set index, the subgroup size, the rules and
  /// the call count.
  using OutcomeKey =
      std::tuple<std::string, size_t, unsigned, machine::FloatRules, unsigned>;

  FunctionUnderTest prepareFunction(const std::string &name,
                                    const TestCase &testCase,
                                    unsigned subgroupSize,
                                    llvm::function_ref<InputHints()> getHints);
  machine::RunOptions makeRunOptions(unsigned subgroupSize,
                                     machine::FloatRules rules,
                                     unsigned callCount = 1) const;
  const Outcome &storeOutcome(const FunctionUnderTest &function,
                              const OutcomeKey &key, Outcome outcome);

  mlir::ModuleOp module;
  uint64_t stepLimit;
  std::map<OutcomeKey, Outcome> outcomes;
};

/// Returns why `outcome` cannot serve as the expected result, if it cannot.
std::optional<Diagnostic> checkReferenceValidity(const Outcome &outcome);

} // namespace redcheck::harness

#endif
