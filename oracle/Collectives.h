#ifndef REDCHECK_ORACLE_COLLECTIVES_H
#define REDCHECK_ORACLE_COLLECTIVES_H

#include "oracle/Translator.h"

/// Collective operations of a block or a subgroup, shared by all GPU dialects.
namespace redcheck::oracle {

using CombineFn = llvm::function_ref<Reg(Reg lhs, Reg rhs)>;

/// Emits a reduction of `value` over the block. Every thread gets the result.
Reg emitBlockReduction(Translator &translator, Reg value, CombineFn combine);

/// A group of `size` lanes whose IDs differ by multiples of `stride`.
struct Cluster {
  /// The number of lanes, or 0 for the whole subgroup.
  uint32_t size = 0;
  uint32_t stride = 1;
};

/// Emits a reduction of `value` over the lanes of the thread's cluster that
/// have not exited.
Reg emitSubgroupReduction(Translator &translator, Reg value, Cluster cluster,
                          CombineFn combine);

enum class ShuffleMode : uint8_t { Xor, Up, Down, Index };

/// Emits the ID of the lane that a shuffle reads. A negative ID wraps around to
/// a large unsigned value.
Reg emitShuffleSourceLane(Translator &translator, ShuffleMode mode, Reg offset);

/// Emits a shuffle: publishes `value` to the lanes in `mask`, and returns the
/// value that `sourceLane` published.
Reg emitShuffle(Translator &translator, Reg value, Reg mask, Reg sourceLane);

} // namespace redcheck::oracle

#endif
