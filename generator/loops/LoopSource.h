#ifndef REDCHECK_GENERATOR_LOOPS_LOOPSOURCE_H
#define REDCHECK_GENERATOR_LOOPS_LOOPSOURCE_H

#include "generator/SourceLanguage.h"

namespace redcheck::generator {

/// The `SourceLanguage` of scalar loop nests in the affine, scf and gpu
/// dialects.
rc::Gen<GeneratedProgram> genLoopProgram(const GeneratorOptions &options);

} // namespace redcheck::generator

#endif
