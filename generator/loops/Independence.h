#ifndef REDCHECK_GENERATOR_LOOPS_INDEPENDENCE_H
#define REDCHECK_GENERATOR_LOOPS_INDEPENDENCE_H

#include "generator/loops/Program.h"

#include <bitset>

namespace redcheck::generator {

/// The variables and arrays that are live at a program point, indexed by ID.
struct Scope {
  std::bitset<256> variables;
  std::bitset<256> arrays;
};

/// Returns true if the iterations of `loop`, which is at `depth`, may run in
/// parallel and its form can express its reductions. `outerScope` is the scope
/// before the loop.
bool canRunInParallel(const Program &program, const Statement &loop,
                      size_t depth, const Scope &outerScope);

/// Returns the name that `affine.parallel` and `memref.atomic_rmw` use for the
/// operation of `update`.
std::string_view getAtomicKindName(const Update &update);

} // namespace redcheck::generator

#endif
