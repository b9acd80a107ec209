#ifndef REDCHECK_GENERATOR_SOURCELANGUAGE_H
#define REDCHECK_GENERATOR_SOURCELANGUAGE_H

#include "generator/Features.h"
#include "generator/SourceProgram.h"

#include <rapidcheck/Gen.h>

namespace redcheck::generator {

/// The number of input sets that `SourceProgram::makeInputs` returns.
inline constexpr size_t kInputSetCount = 4;

struct GeneratorOptions {
  FeatureOverrides features;
  /// Attach a schedule for `redcheck-apply-schedule` to the program.
  bool withLoopSchedule = false;
};

/// A program and the other random choices of one test case.
struct GeneratedProgram {
  SourceProgramPtr program;
  Features features;
  /// The argument for `SourceProgram::makeInputs`.
  uint64_t dataSeed = 0;
  /// The options of the passes that map loops to a GPU and to OpenMP.
  std::string gpuOptions;
  std::string openMpOptions;
};

/// Returns the RapidCheck generator of one source language. Its values depend
/// only on the `rc::Random` that it is called with.
using SourceLanguage = rc::Gen<GeneratedProgram>(const GeneratorOptions &);

/// Returns `value` with the shrinks of its program, which are computed lazily.
rc::Shrinkable<GeneratedProgram> makeShrinkable(GeneratedProgram value);

} // namespace redcheck::generator

#endif
