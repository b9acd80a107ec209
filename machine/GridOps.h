#ifndef REDCHECK_MACHINE_GRIDOPS_H
#define REDCHECK_MACHINE_GRIDOPS_H

#include "machine/Program.h"

/// Steps that are valid only in a GPU thread.
namespace redcheck::machine {

enum class Coordinate : uint8_t {
  ThreadId,
  BlockId,
  BlockSize,
  GridSize,
  GlobalId,
  /// The remaining coordinates have no dimension.
  LinearThreadId,
  ThreadCount,
  LaneId,
  SubgroupId,
  SubgroupSize,
  SubgroupCount,
  /// The number of lanes in this subgroup. The last subgroup of a block may be
  /// partial.
  LaneCount,
  DynamicSharedBytes,
};

/// dst = a coordinate of the thread, in dimension `dim` if it has any.
Op readCoordinate(Coordinate coordinate, unsigned dim = 0);

/// dst = the address of workgroup array `imm`, which has a elements of `type`.
Step getWorkgroupArray;

/// Contributes the value a and blocks until every thread of the block arrives.
Step syncBlock;
/// dst = the value that thread a contributed to the last `syncBlock`.
Step fetchFromThread;

/// Contributes the value a and blocks until the lanes in the mask b arrive. The
/// mask must include the current lane.
Step syncLanes;
/// dst = the value that lane a contributed to the last `syncLanes`, or poison
/// if it did not participate.
Step fetchFromLane;
/// dst = whether lane a participated in the last `syncLanes`.
Step testLaneParticipation;

} // namespace redcheck::machine

#endif
