#include "generator/SourceProgram.h"

#include "core/Text.h"
#include "generator/MainFunction.h"

#include <algorithm>

namespace redcheck::generator {

void minimize(
    SourceProgramPtr program,
    const std::function<bool(const SourceProgramPtr &, size_t)> &accept,
    const std::function<bool()> &isDone) {
  // Shrinks that replace a loop form or a combiner can form a cycle, so never
  // return to an earlier program.
  std::vector<SourceProgramPtr> visited = {program};
  auto isVisited = [&](const SourceProgram &candidate) {
    return std::ranges::any_of(visited, [&](const SourceProgramPtr &earlier) {
      return earlier->isEqual(candidate);
    });
  };
  size_t index = 0;
  size_t lastAcceptedIndex = 0;
  bool hasWrappedAround = false;
  while (!isDone() && (!hasWrappedAround || index < lastAcceptedIndex)) {
    SourceProgramPtr candidate = program->getShrink(index);
    if (!candidate) {
      if (hasWrappedAround)
        return;
      hasWrappedAround = true;
      index = 0;
    } else if (!isVisited(*candidate) && accept(candidate, index)) {
      program = visited.emplace_back(std::move(candidate));
      lastAcceptedIndex = index;
      hasWrappedAround = false;
    } else {
      ++index;
    }
  }
}

std::string emitStandalone(const SourceProgram &program,
                           const InputSet &inputs) {
  Call call{kFunctionName, program.getParameterTypes(),
            program.getResultTypes(), inputs};
  for (size_t index = 0; index < call.parameters.size(); ++index)
    if (call.parameters[index].isMemRef)
      call.printedArguments.push_back(index);
  return concat(program.emit(), "\n", emitMain(call));
}

} // namespace redcheck::generator
