#ifndef REDCHECK_MACHINE_GRID_H
#define REDCHECK_MACHINE_GRID_H

#include "machine/Execution.h"
#include "machine/FenceOps.h"

namespace redcheck::machine {

/// The maximum number of threads in a block. No GPU supports more.
inline constexpr int64_t kMaxBlockThreads = 1 << 16;

struct GridShape {
  Dim3 grid = {1, 1, 1};
  Dim3 block = {1, 1, 1};
  uint64_t dynamicSharedBytes = 0;
};

/// The state shared by the threads of the running block.
struct Block {
  GridShape shape;
  Dim3 id = {};
  std::vector<Thread> threads;
  /// The address of each workgroup array, or 0 if it is not allocated yet.
  std::vector<Address> workgroupArrays;
  FenceState fences;
};

/// Runs a kernel from `entry` on every thread of the grid, each with a copy of
/// `registers`. Returns false after a fault.
///
/// Blocks run sequentially, and each subgroup runs until it reaches a block
/// barrier or exits before the next one starts. Of all legal orders, this is
/// the most likely to expose a missing barrier.
bool runGrid(Execution &execution, const Program &program,
             const Instruction *entry, const Value *registers,
             const GridShape &shape);

} // namespace redcheck::machine

#endif
