#ifndef REDCHECK_TESTCASE_FAILURE_H
#define REDCHECK_TESTCASE_FAILURE_H

#include "testcase/CheckResult.h"
#include "testcase/TestCase.h"

#include <set>

namespace redcheck {

/// The traits of a minimal failing case, such as "loop-nest" or "wrong-result".
/// Failures of one pass with equal signatures count as the same bug.
using FailureSignature = std::set<std::string>;

/// The pipeline that lowers a program for `mlir-runner`.
inline constexpr std::string_view kUpstreamLowering =
    "builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,"
    "convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,"
    "reconcile-unrealized-casts)";

/// Shows a wrong result with `mlir-opt` and `mlir-runner` alone.
struct UpstreamReproducer {
  /// The name and the text of a function that calls the failing function and
  /// prints the results.
  std::string entry;
  std::string code;
  /// The lines that a correct compilation prints.
  std::vector<std::string> expectedLines;

  void serialize(auto &archive) { archive(entry, code, expectedLines); }
};

/// One way in which a test case fails.
struct Failure {
  /// Returns an id that is equal for duplicates and is safe as a file name.
  std::string getId() const;

  CheckResult result;
  lowering::Pipeline pipeline;
  /// The case to store, as small as shrinking made it. Unset if shrinking is
  /// disabled.
  std::optional<TestCase> reproducer;
  FailureSignature signature;
  /// The IR after the pipeline of `reproducer`, if it can be printed.
  std::string output;
  std::optional<UpstreamReproducer> upstream;
  double shrinkSeconds = 0;
  /// Set to the case index while the failure has not been shrunk. The shrunk
  /// failure later replaces it.
  std::optional<uint64_t> unshrunkCaseIndex;

  void serialize(auto &archive) {
    archive(result, pipeline, reproducer, signature, output, upstream,
            shrinkSeconds, unshrunkCaseIndex);
  }
};

/// Everything that a campaign learns from one case.
struct CaseReport {
  CheckResult result;
  /// A case may have several failures, since it is checked again without each
  /// failing pass.
  std::vector<Failure> failures;
  /// For a generated case, its features and its reductions, such as "add i32".
  std::vector<std::string> features;
  std::set<std::string> reductions;

  void serialize(auto &archive) {
    archive(result, failures, features, reductions);
  }
};

/// Returns the id of a finding. `passes` is comma-separated. A non-empty
/// `crashSignature` takes the place of `signature`, so that a crash can be
/// deduplicated before it is shrunk.
std::string getFindingId(Verdict verdict, llvm::StringRef passes,
                         const FailureSignature &signature,
                         llvm::StringRef crashSignature);

} // namespace redcheck

#endif
