#ifndef REDCHECK_LOWERING_STAGES_H
#define REDCHECK_LOWERING_STAGES_H

#include "llvm/Support/Error.h"

#include <array>

namespace redcheck::lowering {

/// The steps of a target's reference lowering, in order.
enum class Stage : uint8_t {
  Parallelize,
  Map,
  Outline,
  Expand,
  Convert,
  Codegen
};

inline constexpr auto kStageNames = std::to_array<std::string_view>(
    {"parallelize", "map", "outline", "expand", "convert", "codegen"});

constexpr std::string_view stringifyStage(Stage stage) {
  return kStageNames[static_cast<size_t>(stage)];
}

llvm::Expected<Stage> parseStage(llvm::StringRef name);

} // namespace redcheck::lowering

#endif
