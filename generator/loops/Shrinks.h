#ifndef REDCHECK_GENERATOR_LOOPS_SHRINKS_H
#define REDCHECK_GENERATOR_LOOPS_SHRINKS_H

#include "core/Buffer.h"
#include "generator/loops/Program.h"

namespace redcheck::generator {

/// Returns `program` with the shrink at `shrinkIndex` applied, or nullopt if
/// the index is past the last shrink. Lower indices remove more. The result may
/// equal `program`.
std::optional<Program> applyShrink(Program program, size_t shrinkIndex);

/// Returns `program` with its symbols fixed to their values in `inputs`, and
/// with the data style of that input set, whose index is `inputSetIndex`.
Program specializeToInputs(Program program, const InputSet &inputs,
                           size_t inputSetIndex);

} // namespace redcheck::generator

#endif
