#ifndef REDCHECK_ORACLE_DIALECTS_SPIRVFENCES_H
#define REDCHECK_ORACLE_DIALECTS_SPIRVFENCES_H

#include "oracle/Translator.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"

/// Implements the memory semantics of SPIR-V barriers: a barrier orders only
/// the storage classes that its semantics name.
namespace redcheck::oracle {

/// Returns true if `module` has a control barrier that leaves a storage class
/// unordered.
bool hasPartialBarrier(mlir::spirv::ModuleOp module);

/// Emits the fences of a `spirv.ControlBarrier` or `spirv.MemoryBarrier`, with
/// the code that `emitWait` emits between the release and the acquire.
void emitFences(Translator &translator, mlir::Operation *barrier,
                llvm::function_ref<void()> emitWait);

/// Returns `value`, or poison if the access at `pointer` + `byteOffset` is not
/// ordered after another thread's store. `step` is `checkLoadOrdering` or
/// `checkStoreOrdering`.
Reg emitOrderingCheck(Translator &translator, machine::Step *step,
                      Value pointer, int32_t byteOffset, Reg value);

} // namespace redcheck::oracle

#endif
