#ifndef REDCHECK_CAMPAIGN_COMPILERCOMPARISON_H
#define REDCHECK_CAMPAIGN_COMPILERCOMPARISON_H

#include "campaign/Campaign.h"

namespace redcheck::campaign {

/// Runs the cases of a campaign on two compilers, or with two pipelines, and
/// classifies the failures as regressions, fixes and shared failures.
///
/// Shrinking through an external compiler is slow, so the failures are first
/// grouped by verdict, pass and cause key, and only the smallest few of each
/// group are shrunk.
struct CompilerComparison {
  enum class Side : uint8_t { Base, Head };

  llvm::Error run(results::Summary &summary) const;

  /// Provides the cases of the head. `onReport` is called only for regressions,
  /// and `onRepresentative` is not called.
  Campaign campaign;
  harness::Toolchain &base;
  harness::Toolchain &head;
  /// If set, it replaces the pipeline of each case on the base.
  std::optional<lowering::Pipeline> basePipeline;
  /// Called for each finding, with the side on which it fails.
  std::function<llvm::Error(results::Finding &, const Failure &, Side)>
      onFinding;
  /// Called several times a second during shrinking. Returning false ends it.
  std::function<bool()> shouldKeepShrinking;
};

} // namespace redcheck::campaign

#endif
