#include "lowering/Stages.h"

#include "core/Error.h"

#include "llvm/ADT/StringExtras.h"

namespace redcheck::lowering {

llvm::Expected<Stage> parseStage(llvm::StringRef name) {
  const auto *found = std::ranges::find(kStageNames, std::string_view(name));
  if (found == kStageNames.end())
    return createError("there is no stage '{0}'; the stages are {1}", name,
                       llvm::join(kStageNames, ", "));
  return static_cast<Stage>(found - kStageNames.begin());
}

} // namespace redcheck::lowering
