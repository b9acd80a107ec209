#ifndef REDCHECK_CORE_TARGETINFO_H
#define REDCHECK_CORE_TARGETINFO_H

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace redcheck {

enum class Target : uint8_t {
#define TARGET(Name, ...) Name,
#include "core/Targets.def"
};

/// How the code of a target is executed.
enum class TargetKind : uint8_t { Interpreter, Gpu, Jit };

struct TargetInfo {
  Target target;
  std::string_view name;
  TargetKind kind;
  /// The reference lowering runs reductions in parallel.
  bool isParallel = false;
  /// The back end obeys the `optimize` option of a case.
  bool hasOptimizationLevels = false;
};

inline constexpr auto kTargets = std::to_array<TargetInfo>({
#define TARGET(Name, Spelling, Kind, ...)                                      \
  {.target = Target::Name,                                                     \
   .name = (Spelling),                                                         \
   .kind = TargetKind::Kind,                                                   \
   __VA_ARGS__},
#include "core/Targets.def"
});

constexpr const TargetInfo &getTargetInfo(Target target) {
  return kTargets[static_cast<size_t>(target)];
}
constexpr std::string_view stringifyTarget(Target target) {
  return getTargetInfo(target).name;
}
constexpr bool isGpu(Target target) {
  return getTargetInfo(target).kind == TargetKind::Gpu;
}
constexpr bool isJit(Target target) {
  return getTargetInfo(target).kind == TargetKind::Jit;
}

constexpr std::optional<Target> findTarget(std::string_view name) {
  for (const TargetInfo &info : kTargets)
    if (info.name == name)
      return info.target;
  return std::nullopt;
}

} // namespace redcheck

#endif
