#include "generator/loops/LoopSchedule.h"

#include "core/SplitMix.h"
#include "generator/Syntax.h"

#include <algorithm>

namespace redcheck::generator {

static std::string quoteName(const std::string &name) {
  return concat("\"", name, "\"");
}

/// Returns a random permutation of `loops`. The parts of a blocked loop, whose
/// names start with the same letter, keep their relative order.
static StringList shuffleLoops(StringList loops, uint64_t seed) {
  SplitMix random(seed);
  StringList order;
  while (!loops.empty()) {
    auto next = std::ranges::find(loops, random.nextElement(loops).front(),
                                  [](auto &name) { return name.front(); });
    order.push_back(*next);
    loops.erase(next);
  }
  return order;
}

std::vector<const Statement *> getScheduledLoops(const Program &program) {
  std::vector<const Statement *> loops;
  for (const Block *block = &program.body;; block = &loops.back()->body) {
    auto first = std::ranges::find_if(*block, [](const Statement &statement) {
      return statement.getIf<Loop>();
    });
    if (first == block->end())
      return loops;
    loops.push_back(&*first);
  }
}

std::string emitLoopSchedule(const Program &program) {
  using enum LoopScheduleStep::Kind;
  StringList loops;
  for (size_t depth = getScheduledLoops(program).size(); loops.size() < depth;)
    loops.emplace_back(1, getInductionVariableLetter(loops.size()));
  StringList steps;
  for (const LoopScheduleStep &step : program.loopSchedule) {
    auto loop = loops.begin() + step.selector % loops.size();
    // Copy the name, since blocking renames the loop.
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization)
    std::string name = *loop;
    if (step.kind == Block) {
      *loop = name + "i";
      loops.insert(loop, name + "o");
      steps.push_back(concat(
          "{block = ", quoteName(name), ", size = ", step.size, ", into = [",
          quoteName(name + "o"), ", ", quoteName(name + "i"), "]}"));
    } else if (step.kind == Permute) {
      loops = shuffleLoops(loops, step.selector);
      steps.push_back(concat("{permute = [\"", join(loops, "\", \""), "\"]}"));
    } else if (step.kind == Parallel) {
      steps.push_back(concat("{parallel = ", quoteName(name), "}"));
    } else {
      steps.push_back(
          concat(step.kind == Unroll ? "{unroll = " : "{unroll_and_jam = ",
                 quoteName(name), ", factor = ", step.size, "}"));
    }
  }
  return concat("[", join(steps), "]");
}

} // namespace redcheck::generator
