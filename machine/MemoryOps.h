#ifndef REDCHECK_MACHINE_MEMORYOPS_H
#define REDCHECK_MACHINE_MEMORYOPS_H

#include "machine/Assembler.h"
#include "machine/RaceDetector.h"

#include <optional>

namespace redcheck::machine {

/// dst = the value of `type` at address a + `offset`.
Op load(ScalarType type, int32_t offset = 0, Flags flags = 0);
/// Stores b, a value of `type`, at address a + `offset`.
Op store(ScalarType type, int32_t offset = 0, Flags flags = 0);

/// Emits an atomic read-modify-write of the element at `address`, and returns
/// its old value. `update` emits the code that computes the new value. This is
/// an ordinary load and store, since no other thread runs between the two.
Reg emitAtomic(Assembler &code, ScalarType type, Reg address, Combiner combiner,
               bool isResultUsed,
               const std::function<Reg(Reg oldValue)> &update, Flags flags = 0);

/// dst = a + b * stride * `imm`, where registers c and c + 1 hold a size and a
/// stride. The subscript b, of `type`, must be less than the size.
Step applySubscript;
/// dst = whether the subscript b into the memref at address a is below the size
/// c. Sets `mayTrapOnTarget` if it is not.
Step testSubscript;
/// Reports undefined behaviour unless the address a is a multiple of `imm`.
Step checkAlignment;

/// dst = the address of a new stack allocation of a elements of `type`.
Step allocateStack;
/// dst = the current stack depth.
Step markStack;
/// Frees the stack allocations made since the `markStack` that returned a.
Step releaseStack;

/// Load and store for native functions. They return `std::nullopt` or false
/// after a fault.
std::optional<Value> loadValue(Thread &thread, Address address,
                               ScalarType type);
bool storeValue(Thread &thread, Address address, ScalarType type,
                const Value &value);

} // namespace redcheck::machine

#endif
