#ifndef REDCHECK_HARNESS_REQUESTS_H
#define REDCHECK_HARNESS_REQUESTS_H

#include "harness/Toolchain.h"
#include "testcase/CheckResult.h"
#include "testcase/TestCase.h"

/// The requests that a `Sandbox` serves. `handleRequest` runs in the sandbox
/// process, and its return type is the reply.
namespace redcheck::harness {

/// Judges a case; see `checkCase`.
CheckResult handleRequest(const CheckRequest &request, Toolchain &toolchain);

/// Calls the entry function once on the first target, without a reference.
struct RunRequest : CheckRequest {};
struct RunReply {
  std::string inputError;
  /// The reason why there is no outcome.
  Diagnostic failure;
  std::optional<Outcome> outcome;
  Target target = Target::Interp;
  /// Empty if nothing was executed.
  std::string executor;

  void serialize(auto &archive) {
    archive(inputError, failure, outcome, target, executor);
  }
};
RunReply handleRequest(const RunRequest &request, Toolchain &toolchain);

/// Refers to the first `passCount` passes on the way to the first target.
struct PassPrefixRequest : CheckRequest {
  size_t passCount = 0;

  void serialize(auto &archive) { archive(testCase, options, passCount); }
};

/// Prints the IR after those passes. The reply is empty if one of them fails.
struct LowerRequest : PassPrefixRequest {};
std::string handleRequest(const LowerRequest &request, Toolchain &toolchain);

/// Runs those passes one by one. The reply describes the first output that
/// violates a rule which the verifier does not check.
struct FindIllFormedRequest : PassPrefixRequest {};
std::optional<Diagnostic> handleRequest(const FindIllFormedRequest &request,
                                        Toolchain &toolchain);

/// Runs all steps under test, for each target.
struct TransformRequest : CheckRequest {};
struct TransformReply {
  /// The concatenated IR for all targets. Empty if a step failed.
  std::string output;
  Diagnostic failure;
  bool isChanged = false;

  void serialize(auto &archive) { archive(output, failure, isChanged); }
};
TransformReply handleRequest(const TransformRequest &request,
                             Toolchain &toolchain);

/// Calls `prepareConfig` in a process that has loaded the plugins.
struct PrepareRequest {
  TestConfig config;

  void serialize(auto &archive) { archive(config); }
};
struct PrepareReply {
  TestConfig config;
  std::string errorMessage;

  void serialize(auto &archive) { archive(config, errorMessage); }
};
PrepareReply handleRequest(const PrepareRequest &request, Toolchain &toolchain);

/// Runs the first step under test of many cases in few processes of the
/// external compiler. Implemented in BatchCompiler.cpp.
struct PrecompileRequest {
  std::vector<CheckRequest> cases;

  void serialize(auto &archive) { archive(cases); }
};
struct PrecompiledCase {
  /// The value for `CheckOptions::precompiledOutput`.
  std::optional<std::string> output;
  /// That step is the only one under test, and did not change the program.
  bool isUnchanged = false;

  void serialize(auto &archive) { archive(output, isUnchanged); }
};
std::vector<PrecompiledCase> handleRequest(const PrecompileRequest &request,
                                           Toolchain &toolchain);

/// Compiles a case for the device profiles of its targets, and records its
/// launches with their expected results. Implemented in BundleRecorder.cpp.
struct RecordRequest : CheckRequest {};
struct RecordReply {
  /// The output of `runners::packCase`. Empty if no target could be recorded.
  std::string packedCase;
  /// Has the verdict `Pass` exactly if `packedCase` is not empty.
  CheckResult result;

  void serialize(auto &archive) { archive(packedCase, result); }
};
RecordReply handleRequest(const RecordRequest &request, Toolchain &toolchain);

} // namespace redcheck::harness

#endif
