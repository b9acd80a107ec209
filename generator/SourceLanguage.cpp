#include "generator/SourceLanguage.h"

#include <rapidcheck.h>

namespace redcheck::generator {

/// Returns the lazy sequence of the shrinks that differ from `value`.
static rc::Seq<GeneratedProgram> enumerateShrinks(GeneratedProgram value) {
  auto getNextShrink =
      [value = std::move(value),
       index = size_t(0)]() mutable -> rc::Maybe<GeneratedProgram> {
    while (SourceProgramPtr program = value.program->getShrink(index++)) {
      if (program->isEqual(*value.program))
        continue;
      GeneratedProgram shrink = value;
      shrink.program = std::move(program);
      return shrink;
    }
    return rc::Nothing;
  };
  return rc::Seq<GeneratedProgram>(std::move(getNextShrink));
}

rc::Shrinkable<GeneratedProgram> makeShrinkable(GeneratedProgram value) {
  return rc::shrinkable::shrinkRecur(std::move(value), &enumerateShrinks);
}

} // namespace redcheck::generator
