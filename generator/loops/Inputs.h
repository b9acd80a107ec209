#ifndef REDCHECK_GENERATOR_LOOPS_INPUTS_H
#define REDCHECK_GENERATOR_LOOPS_INPUTS_H

#include "core/Buffer.h"
#include "generator/loops/Program.h"

namespace redcheck::generator {

/// The trip counts of a long loop: small values, and values around the sizes of
/// subgroups, warps and blocks.
inline constexpr auto kBoundarySizes = std::to_array<int64_t>(
    {2,  3,  4,  5,  7,  8,  9,  15,  16,  17,  31,  32,  33,  31,   32,  33,
     63, 64, 65, 63, 64, 65, 96, 127, 128, 129, 255, 256, 257, 1024, 1025});

/// Returns `kInputSetCount` input sets on which `program` is well defined. In
/// the first, each symbol has its default value. The last tends to make loops
/// empty.
std::vector<InputSet> makeInputs(const Program &program, uint64_t seed);

/// Returns input sets that are generated like the first set of `makeInputs`,
/// from a fixed seed.
std::vector<InputSet> makeShrinkInputs(const Program &program);

/// Returns the initial value of a variable with `InitKind::Constant`. Unless
/// its type is i1, the value is not the identity of its combiner.
uint64_t getConstantInitValue(const Program &program, Id variable);

} // namespace redcheck::generator

#endif
