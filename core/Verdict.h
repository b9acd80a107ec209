#ifndef REDCHECK_CORE_VERDICT_H
#define REDCHECK_CORE_VERDICT_H

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace redcheck {

/// Ordered by increasing severity. The verdict of a program is the most severe
/// one among its targets, so it passes only if it passes on every target.
enum class Verdict : uint8_t {
  Pass,
  Inconclusive,
  Unsupported,
  Rejected,
  Driver,
  InvalidIR,
  Hang,
  Crash,
  Miscompile,
  /// redcheck itself crashed.
  InternalError,
};

constexpr bool isFinding(Verdict verdict) { return verdict >= Verdict::Driver; }
/// Returns true if `verdict` is a pass or a finding other than an internal
/// error.
constexpr bool isJudged(Verdict verdict) {
  return verdict == Verdict::Pass ||
         (isFinding(verdict) && verdict != Verdict::InternalError);
}

/// Returns true for invalid IR, a hang or a crash. A use-after-free in a pass
/// may cause any of them.
constexpr bool isCompilerFailure(Verdict verdict) {
  return verdict >= Verdict::InvalidIR && verdict <= Verdict::Crash;
}

inline constexpr auto kVerdictNames = std::to_array<std::string_view>(
    {"pass", "inconclusive", "unsupported", "rejected", "driver", "invalid-ir",
     "hang", "crash", "miscompile", "internal-error"});

constexpr std::string_view stringifyVerdict(Verdict verdict) {
  return kVerdictNames[static_cast<size_t>(verdict)];
}

constexpr std::optional<Verdict> findVerdict(std::string_view name) {
  const auto *found = std::ranges::find(kVerdictNames, name);
  return found == kVerdictNames.end()
             ? std::nullopt
             : std::optional(Verdict(found - kVerdictNames.begin()));
}

} // namespace redcheck

#endif
