#ifndef REDCHECK_RESULTS_SUMMARY_H
#define REDCHECK_RESULTS_SUMMARY_H

#include "results/Finding.h"

namespace redcheck::results {

/// Keys of `Summary::versions`. The build hash changes when redcheck or the
/// compiler is rebuilt. The compiler hash depends only on the contents of the
/// tool and the plugins.
inline constexpr const char *kBuildHashKey = "build";
inline constexpr const char *kCompilerHashKey = "compiler build";

struct TargetSummary {
  void forEachField(auto &&visit) {
    visit("executor", executor);
    visit("device", description);
    visit("judged", judgedCount);
    visit("programs", parallelReductionCount);
    visit("reductions", reductions);
  }

  std::string executor;
  std::string description;
  /// The number of programs that were judged on the target, and of those that
  /// ran a parallel reduction there.
  uint64_t judgedCount = 0;
  uint64_t parallelReductionCount = 0;
  /// The number of judged programs with each kind and type of reduction.
  std::map<std::string, uint64_t> reductions;
};

/// The number of programs on which a pass under test ran, made a change and
/// failed.
struct PassSummary {
  void forEachField(auto &&visit) {
    visit("ran", runCount);
    visit("changed", changeCount);
    visit("failed", failureCount);
  }

  uint64_t runCount = 0;
  uint64_t changeCount = 0;
  uint64_t failureCount = 0;
};

/// The programs that were not judged for one reason.
struct SkipReason {
  /// Returns a key that is equal for reasons that differ only in numbers.
  std::string getKey() const;

  void forEachField(auto &&visit) {
    visit("verdict", verdict);
    visit("count", count);
    visit("first_case", firstCase);
    visit("reason", description);
  }

  Verdict verdict = Verdict::Inconclusive;
  uint64_t count = 0;
  uint64_t firstCase = 0;
  /// The reason as it was given for `firstCase`.
  std::string description;
};

/// Keyed by `SkipReason::getKey`.
using SkipReasons = std::map<std::string, SkipReason>;

/// Returns the most frequent reasons first.
std::vector<const SkipReason *> sortSkipReasons(const SkipReasons &reasons);

/// The counts of `redcheck compare`.
struct ComparisonStatistics {
  void forEachField(auto &&visit) {
    visit("base", base);
    visit("head", head);
    visit("differing", differingCount);
    visit("no_longer_transformed", noLongerTransformedCount);
    visit("newly_transformed", newlyTransformedCount);
    visit("corpus_cases", corpusCaseCount);
  }

  /// Descriptions of the two compilers.
  std::string base;
  std::string head;
  /// The number of programs for which they produce different IR.
  uint64_t differingCount = 0;
  uint64_t noLongerTransformedCount = 0;
  uint64_t newlyTransformedCount = 0;
  uint64_t corpusCaseCount = 0;
};

/// What a run must have exercised to end with exit status 0.
struct Requirements {
  void forEachField(auto &&visit) {
    visit("min_judged", minJudged);
    visit("min_changed", minChanged);
    visit("cases", caseCount);
    visit("passes_to_run", passesToRun);
    visit("passes_to_change", passesToChange);
  }

  /// A fraction of the functions.
  double minJudged = 0.5;
  /// A number of programs, for each step under test and each of
  /// `passesToChange`.
  uint64_t minChanged = 1;
  std::set<std::string> passesToRun;
  std::set<std::string> passesToChange;
  /// The `--cases` of all shards together, or 0 if `--time` may end the
  /// campaign sooner.
  uint64_t caseCount = 0;
};

/// The results of a campaign so far. They do not depend on the order in which
/// the cases were added.
struct Summary {
  /// Counts a case, but does not add its failures to the findings.
  void addCase(uint64_t caseIndex, const CaseReport &report);
  /// Adds a failure to `list`. Returns its finding if the failure has become
  /// the representative, and null otherwise.
  Finding *addFailure(Findings &list, uint64_t caseIndex,
                      const Failure &failure) const;
  void addSkipReason(const SkipReason &reason);
  /// Adds the results of other shards.
  void merge(const Summary &other);

  uint64_t countNewFindings() const;
  uint64_t countJudgedPrograms() const;
  std::vector<uint64_t> getMissingShards() const;
  std::array<Findings *, 3> getFindingLists() {
    return {&findings, &fixed, &sharedFailures};
  }

  /// Marks the summary as the output of `redcheck merge`, which cannot be
  /// resumed.
  void markAsMerged();
  bool isMerged() const;

  void forEachField(auto &&visit) {
    visit("seed", seed);
    visit("versions", versions);
    visit("options", options);
    visit("requirements", requirements);
    visit("unjudged_files", unjudgedFiles);
    visit("seconds", seconds);
    visit("programs", programCount);
    visit("executions", executionCount);
    visit("changed", changedCount);
    visit("changed_by", changesByStep);
    visit("dropped_inputs", droppedInputCount);
    visit("functions", functionCount);
    visit("judged_functions", judgedFunctionCount);
    visit("program_ops", programSizes);
    visit("passes", passes);
    visit("features", features);
    visit("verdicts", verdicts);
    visit("targets", targets);
    visit("findings", findings);
    visit("not_judged", skipReasons);
    visit("comparison", comparison);
    visit("fixed", fixed);
    visit("both", sharedFailures);
    visit("shard_count", shardCount);
    visit("shards", shards);
    visit("unfinished_shards", unfinishedShards);
  }

  std::optional<uint64_t> seed;
  std::map<std::string, std::string> versions;
  /// The command-line options that determine the cases and their results.
  std::map<std::string, std::string> options;
  Requirements requirements;
  /// For `redcheck check`, the files of which no function was judged.
  std::vector<std::string> unjudgedFiles;
  double seconds = 0;
  uint64_t programCount = 0;
  uint64_t executionCount = 0;
  /// The number of programs that any step under test changed, and that each one
  /// did.
  uint64_t changedCount = 0;
  std::map<std::string, uint64_t> changesByStep;
  uint64_t droppedInputCount = 0;
  uint64_t functionCount = 0;
  uint64_t judgedFunctionCount = 0;
  /// A histogram of op counts, with keys such as "016-031".
  std::map<std::string, uint64_t> programSizes;
  std::map<std::string, PassSummary> passes;
  std::map<std::string, uint64_t> features;
  std::map<Verdict, uint64_t> verdicts;
  std::map<Target, TargetSummary> targets;
  /// In a comparison, these are the regressions.
  Findings findings;
  SkipReasons skipReasons;
  std::optional<ComparisonStatistics> comparison;
  /// The failures that only the base has, and those that both compilers have.
  Findings fixed;
  Findings sharedFailures;
  /// The number of shards of the campaign, and the ones that this summary has.
  uint64_t shardCount = 1;
  std::vector<uint64_t> shards;
  std::vector<uint64_t> unfinishedShards;
};

} // namespace redcheck::results

#endif
