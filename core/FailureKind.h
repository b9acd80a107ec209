#ifndef REDCHECK_CORE_FAILUREKIND_H
#define REDCHECK_CORE_FAILUREKIND_H

#include <array>
#include <cstdint>
#include <string_view>

namespace redcheck {

/// The cause of a fault or of a verdict other than `Verdict::Pass`.
enum class FailureKind : uint8_t {
#define FAILURE_KIND(Name, name) Name,
#include "core/FailureKinds.def"
};

inline constexpr auto kFailureKindNames = std::to_array<std::string_view>({
#define FAILURE_KIND(Name, name) name,
#include "core/FailureKinds.def"
});

constexpr std::string_view stringifyFailureKind(FailureKind kind) {
  return kFailureKindNames[static_cast<size_t>(kind)];
}

constexpr bool isUndefinedBehaviour(FailureKind kind) {
  return kind == FailureKind::OutOfBounds ||
         kind == FailureKind::UndefinedBehaviour;
}

constexpr bool isInvalidLaunch(FailureKind kind) {
  return kind >= FailureKind::InvalidBlockSize &&
         kind <= FailureKind::KernelAbiMismatch;
}

/// True if the target cannot be judged on one input set, but may be on others.
constexpr bool isInputSpecific(FailureKind kind) {
  return kind >= FailureKind::DeviceLoopLimit &&
         kind <= FailureKind::NarrowIndex;
}

} // namespace redcheck

#endif
