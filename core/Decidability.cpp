#include "core/Decidability.h"

#include "core/Text.h"

#include <algorithm>
#include <cmath>

namespace redcheck {

/// An enclosure is too wide if its radius exceeds this fraction of the largest
/// inexact element of its buffer.
static constexpr double kMaxRelativeRadius = 0.25;

double getMaxDetectableTermCount(const ExecutionStatistics &statistics) {
  return std::exp2(statistics.inexactSumPrecision / 2.0 - 2);
}

bool hasUndetectableSumTerms(const ExecutionStatistics &statistics) {
  return statistics.inexactSumTerms > getMaxDetectableTermCount(statistics);
}

static bool hasFiniteValue(const Buffer &output) {
  for (size_t index = 0; index < output.size(); ++index)
    if (!isFloat(output.type) ||
        std::isfinite(decodeFloat(output.type, output.get(index))))
      return true;
  return false;
}

/// Returns the reason why a wrong value in `output` could go undetected, or an
/// empty string if there is none.
static std::string explainUndecided(const Buffer &output,
                                    bool acceptsAnyRadius) {
  if (output.elementFlags.empty() && output.radii.empty())
    return "";
  double maxMagnitude = 0;
  size_t widestIndex = 0;
  size_t poisonCount = 0;
  for (size_t index = 0; index < output.size(); ++index) {
    if (output.getValueFlags(index) & kPoison) {
      ++poisonCount;
    } else if (output.getValueFlags(index) & kIndefinite) {
      return output.formatSubscripts(index) +
             " may have any value, under some legal order, rounding or "
             "fastmath rewrite";
    } else if (output.getRadius(index) > 0) {
      maxMagnitude = std::max(
          maxMagnitude, std::fabs(decodeFloat(output.type, output.get(index))));
      widestIndex = output.getRadius(index) > output.getRadius(widestIndex)
                        ? index
                        : widestIndex;
    }
  }
  if (poisonCount == output.size())
    return " is poison";
  if (acceptsAnyRadius ||
      output.getRadius(widestIndex) <= kMaxRelativeRadius * maxMagnitude)
    return "";
  return concat(output.formatSubscripts(widestIndex), " is only known to be ",
                output.formatEnclosure(widestIndex));
}

void Decidability::addOutput(const std::string &name, const Buffer &output,
                             bool acceptsAnyRadius) {
  if (output.size() == 0)
    return;
  std::string reason = explainUndecided(output, acceptsAnyRadius);
  if (reason.empty() && options.needsFiniteValue && !hasFiniteValue(output))
    reason = " is NaN or infinite";
  auto [entry, isNew] = reasons.try_emplace(name, reason);
  if (reason.empty())
    entry->second.clear();
}

void Decidability::addRun(const Outcome &reference) {
  bool acceptsAnyRadius = options.acceptsCancellation &&
                          reference.statistics.inexactSumTerms &&
                          !hasUndetectableSumTerms(reference.statistics);
  for (size_t index = 0; index < reference.results.size(); ++index)
    addOutput(concat("result ", index), reference.results[index],
              acceptsAnyRadius);
  for (size_t index = 0; index < reference.arguments.size(); ++index)
    addOutput(concat("argument ", index), reference.arguments[index],
              acceptsAnyRadius);
  for (size_t index = 0; index < reference.prints.size(); ++index)
    addOutput(concat("print ", index), reference.prints[index].value,
              acceptsAnyRadius);
  for (const auto &[name, contents] : reference.globals)
    // A global without an initializer is poison until some function writes it.
    if (contents.elementFlags.empty() ||
        !std::ranges::all_of(contents.elementFlags, [](ValueFlags valueFlags) {
          return valueFlags & kPoison;
        }))
      addOutput("@" + name, contents, acceptsAnyRadius);
}

std::optional<std::string> Decidability::findUndecidedOutput() const {
  for (const auto &[name, reason] : reasons)
    if (!reason.empty())
      return name + reason;
  return std::nullopt;
}

} // namespace redcheck
