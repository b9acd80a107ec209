#ifndef REDCHECK_RESULTS_STATUS_H
#define REDCHECK_RESULTS_STATUS_H

#include "core/ExitStatus.h"
#include "results/Summary.h"

namespace redcheck::results {

/// The outcome of a run as a whole. It depends only on the summary, so a
/// campaign, its merged shards and every report format agree on it.
struct CampaignStatus {
  ExitStatus exitStatus = kExitSuccess;
  /// The requirements that were not met. A finding takes precedence over them
  /// in `exitStatus`.
  std::vector<std::string> shortfalls;
};

CampaignStatus getStatus(const Summary &summary);

} // namespace redcheck::results

#endif
