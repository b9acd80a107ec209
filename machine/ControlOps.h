#ifndef REDCHECK_MACHINE_CONTROLOPS_H
#define REDCHECK_MACHINE_CONTROLOPS_H

#include "machine/Program.h"

/// Steps for data movement and control flow. The target of a jump is `imm`
/// instructions after the jump.
namespace redcheck::machine {

Step move;
/// dst = a ? b : c.
Step select;
/// dst = a, with the value flags in `aux` added.
Step addValueFlags;
/// dst = a, marked indefinite unless b has the same bits.
Step markIndefiniteUnlessEqual;

Step jump;
Step jumpIf;
Step jumpUnless;
/// Stores the return address in dst, then jumps.
Step call;
/// Jumps to the return address a, which a `call` stored.
Step returnFromCall;
Step callNative;
Step exitThread;
/// Reports undefined behaviour.
Step unreachable;

/// Jumps if the loop from a to b with step c has no iterations. The step must
/// be positive.
Step enterLoop;
/// dst += c, then jumps if dst < b. Overflow is undefined behaviour.
Step repeatLoop;
/// dst = the trip count of the loop from a to b with step c.
Step computeTripCount;
/// Records that the innermost loop with index `imm` ran an iteration.
Step recordLoop;

/// The number of consecutive registers that hold the state of a scheduled loop.
inline constexpr unsigned kScheduledLoopRegisters = 3;
/// Begins a loop over the indices in [0, a) in schedule order. Its state is
/// stored in the registers starting at dst.
Step beginScheduledLoop;
/// If the loop with state a and trip count b has another iteration, stores its
/// index in dst and jumps.
Step advanceScheduledLoop;

} // namespace redcheck::machine

#endif
