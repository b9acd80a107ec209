#include "campaign/BundleCampaign.h"

namespace redcheck::campaign {

static harness::RecordReply recordCase(const Campaign &campaign,
                                       uint64_t caseIndex,
                                       harness::Sandbox &sandbox) {
  return retryUntilChanged(0, [&](unsigned attempt) {
    harness::RecordReply reply =
        sandbox.record(campaign.getCase(caseIndex, attempt));
    return reply.result.isUnchanged ? std::nullopt
                                    : std::optional(std::move(reply));
  });
}

llvm::Expected<std::vector<std::string>>
recordCases(const Campaign &campaign, harness::Toolchain &toolchain,
            results::Summary &summary) {
  Workload workload = campaign.makeWorkload(summary);
  workload.createHandler = [&] {
    return [&, sandbox = std::make_shared<harness::Sandbox>(toolchain,
                                                            campaign.timeout)](
               llvm::ArrayRef<uint64_t> caseIndices, JobReporter reporter) {
      for (uint64_t caseIndex : caseIndices)
        reporter.sendResult(
            serializeMessage(recordCase(campaign, caseIndex, *sandbox)));
    };
  };
  std::map<uint64_t, std::string> packedCases;
  workload.onResult = [&](uint64_t caseIndex, const std::string &message) {
    auto reply = deserializeMessage<harness::RecordReply>(message);
    summary.addCase(caseIndex, {reply.result});
    if (!reply.packedCase.empty())
      packedCases[caseIndex] = std::move(reply.packedCase);
    return llvm::Error::success();
  };
  workload.onWorkerDeath = [&](uint64_t caseIndex, ProcessExit processExit) {
    summary.addCase(caseIndex, {{makeInternalError(processExit.format())}});
    return llvm::Error::success();
  };
  if (llvm::Error error = runWorkload(workload))
    return std::move(error);
  std::vector<std::string> cases;
  std::ranges::move(llvm::make_second_range(packedCases),
                    std::back_inserter(cases));
  return cases;
}

} // namespace redcheck::campaign
