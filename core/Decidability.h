#ifndef REDCHECK_CORE_DECIDABILITY_H
#define REDCHECK_CORE_DECIDABILITY_H

#include "core/Outcome.h"

namespace redcheck {

/// Accumulates, over the reference runs of one function, whether each output
/// (a result, an argument, a global or a print) was ever determined precisely
/// enough for a comparison to fail.
class Decidability {
public:
  struct Options {
    /// If true, an output whose elements are all NaN or infinite is undecided,
    /// because it does not reveal a wrong term.
    bool needsFiniteValue = false;
    /// If true, a wide enclosure is accepted when the sums of the run are so
    /// short that its width can only be due to cancellation.
    bool acceptsCancellation = false;
  };

  explicit Decidability(Options options) : options(options) {}
  /// Adds a run that tracked float enclosures and did not fault.
  void addRun(const Outcome &reference);

  /// Returns the name of an output that no run determined, followed by the
  /// reason, or `std::nullopt` if there is no such output.
  std::optional<std::string> findUndecidedOutput() const;

private:
  void addOutput(const std::string &name, const Buffer &output,
                 bool acceptsAnyRadius);

  Options options;

  /// Maps each output name to the reason why it is undecided. The reason is
  /// empty once a run has determined the output.
  std::map<std::string, std::string> reasons;
};

/// Returns true if the enclosure of some float sum of the run is wider than the
/// average term of that sum, so that a missing term could go undetected.
bool hasUndetectableSumTerms(const ExecutionStatistics &statistics);
/// Returns the maximum number of terms for which `hasUndetectableSumTerms` is
/// false, at the precision recorded in `statistics`.
double getMaxDetectableTermCount(const ExecutionStatistics &statistics);

} // namespace redcheck

#endif
