#ifndef REDCHECK_CAMPAIGN_CASESOURCE_H
#define REDCHECK_CAMPAIGN_CASESOURCE_H

#include "campaign/PassPool.h"
#include "testcase/TestCase.h"

namespace redcheck::campaign {

/// Generates the cases of a campaign. Each is a pure function of the seed, its
/// index and the attempt.
struct CaseSource {
  /// The first attempt whose program is not skipped as unchanged is the case.
  /// After a few attempts, `skipIfUnchanged` is no longer set.
  CheckRequest generateCase(uint64_t caseIndex, unsigned attempt) const;

  uint64_t seed = 0;
  TestConfig config;
  PassPool pool;
  /// Each case takes its passes from `pool` instead of `config`.
  bool samplesPasses = false;
  /// The number of consecutive cases that share one sampled pipeline.
  uint64_t casesPerPipeline = 1;
  generator::FeatureOverrides features;
};

} // namespace redcheck::campaign

#endif
