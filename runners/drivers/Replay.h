#ifndef REDCHECK_RUNNERS_DRIVERS_REPLAY_H
#define REDCHECK_RUNNERS_DRIVERS_REPLAY_H

#include "runners/bundle/Bundle.h"
#include "runners/drivers/Driver.h"

#include <functional>

namespace redcheck::runners {

/// The result of replaying one case on a device.
struct ReplayResult {
  enum class Status : uint8_t { Match, Unsupported, Mismatch, NoDevice };
  Status status = Status::Match;
  /// The device description if `status` is `Match`, and otherwise the error
  /// message.
  std::string message;

  void serialize(auto &archive) { archive(status, message); }
};

/// Runs each case of `bundle` that has a trace for `target`, and calls
/// `reportResult` with its index and result. If the driver fails, crashes or
/// exceeds `timeoutSeconds` in a launch, only that case fails. No result is
/// reported after `NoDevice`.
void replayCases(
    const Bundle &bundle, Target target,
    const std::function<OpenDriverResult()> &openDriver,
    unsigned timeoutSeconds,
    const std::function<void(size_t, const ReplayResult &)> &reportResult);

} // namespace redcheck::runners

#endif
