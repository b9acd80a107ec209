#ifndef REDCHECK_TESTCASE_TESTCASE_H
#define REDCHECK_TESTCASE_TESTCASE_H

#include "core/Buffer.h"
#include "machine/Execution.h"
#include "testcase/TestConfig.h"

#include <memory>

namespace redcheck {

namespace generator {
class SourceProgram;
} // namespace generator

/// A program with its configuration and inputs: everything that a case file
/// stores.
struct TestCase {
  enum class Origin : uint8_t {
    UserFile,
    Generator,
    /// The input is known to expose a bug in some compiler, so agreement on it
    /// is a pass even if no loop or kernel ran.
    Reproducer,
  };

  /// Selects the function `newEntry`, unless that is empty, and drops the
  /// inputs of any other function.
  void setEntry(const std::string &newEntry) {
    if (newEntry.empty() || newEntry == entry)
      return;
    entry = newEntry;
    inputs.clear();
  }

  /// A file name, or a seed and a case index. It is only for display.
  std::string name;
  /// MLIR text or bytecode.
  std::string source;
  /// The line at which `source` starts in a file with several programs.
  size_t firstLine = 1;
  Origin origin = Origin::UserFile;
  /// If not empty, the program that `source` must refine, and its file name.
  std::string reference;
  std::string referenceName;
  TestConfig config;
  /// The function to call. If empty, every public function is called.
  std::string entry;
  /// The input sets of `entry`. If empty, inputs are generated from the type of
  /// each function, using `inputSeed` and `inputSetCount`.
  std::vector<InputSet> inputs;
  uint64_t inputSeed = 0;
  /// If 0, the count depends on the cost of the function.
  size_t inputSetCount = 0;
  /// A schedule that has exposed a failure. It runs before the default ones.
  std::optional<machine::ThreadSchedule> schedule;

  /// The program that `source` was emitted from, if any, and the names of its
  /// generator features. These two are not serialized.
  std::shared_ptr<const generator::SourceProgram> program;
  std::vector<std::string_view> features;

  void serialize(auto &archive) {
    archive(name, source, firstLine, origin, reference, referenceName, config,
            entry, inputs, inputSeed, inputSetCount, schedule);
  }
};

/// Settings that trade the cost of a check against its depth. A case file does
/// not store them, and `redcheck check` uses the defaults.
struct CheckOptions {
  /// The inputs are known to be well defined, so that is only verified after a
  /// mismatch.
  bool assumeWellDefined = false;
  /// Check the expensive invariants, and run every schedule on every input set.
  bool runExpensiveChecks = true;
  /// Run the code on its target without first interpreting the output of the
  /// steps under test. Only for code that cannot crash the JIT.
  bool skipInterpreter = false;
  /// Return `CheckResult::isUnchanged` instead of a verdict if the steps under
  /// test do not change the program, if there are none and no parallel
  /// reduction would run, or if the comparison is vacuous.
  bool skipIfUnchanged = false;
  /// Limit each pass to 1/50 of the timeout in CPU time. Exceeding that yields
  /// `Verdict::Inconclusive`.
  bool useShortTimeout = false;
  /// Run the passes under test in a `lowering::Quarantine`.
  bool quarantineFrees = false;
  /// Run the passes under test in the linked MLIR, even with `--opt`.
  bool useInProcessCompiler = false;
  /// Set `CheckResult::needsExternalCompiler` instead of starting the tool.
  bool forbidExternalCompiler = false;
  uint64_t stepLimit = machine::kDefaultStepLimit;
  /// The output of the external compiler for the first step under test, from a
  /// batch. An empty string means that the compiler failed.
  std::optional<std::string> precompiledOutput;

  void serialize(auto &archive) {
    archive(assumeWellDefined, runExpensiveChecks, skipInterpreter,
            skipIfUnchanged, useShortTimeout, quarantineFrees,
            useInProcessCompiler, forbidExternalCompiler, stepLimit,
            precompiledOutput);
  }
};

struct CheckRequest {
  TestCase testCase;
  CheckOptions options;

  void serialize(auto &archive) { archive(testCase, options); }
};

/// Hashes everything that is serialized, except for the name of the case.
uint64_t hashTestCase(TestCase testCase, const CheckOptions &options = {});

} // namespace redcheck

#endif
