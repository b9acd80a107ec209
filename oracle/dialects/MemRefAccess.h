#ifndef REDCHECK_ORACLE_DIALECTS_MEMREFACCESS_H
#define REDCHECK_ORACLE_DIALECTS_MEMREFACCESS_H

#include "oracle/Descriptor.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

/// Helpers that create, free and access memrefs, shared by all dialects.
namespace redcheck::oracle {

/// Computes a view at run time from the values of index registers. Returns
/// nullopt after a fault.
using ViewBuilder = std::function<std::optional<machine::View>(
    const machine::Value *regs, machine::Thread &thread,
    std::span<const int64_t> indices)>;

/// Defines the memref `result` as the view that `buildView` computes from the
/// values of `indices`. It is undefined behaviour if the view does not match
/// the type of `result`.
void defineView(Translator &translator, mlir::Value result, Regs indices,
                ViewBuilder buildView);

/// Defines `result` as a memref with the layout of its type, whose memory
/// starts at the address in the register `address`.
void defineMemRefFromAddress(Translator &translator, mlir::Value result,
                             Reg address, Regs dynamicSizes = {});
/// Defines `result` as a new allocation in `storage` with the layout of its
/// type.
void defineAllocation(Translator &translator, mlir::Value result,
                      mlir::ValueRange dynamicSizes, machine::Storage storage);
/// Defines `result` as the workgroup array identified by `key`.
void defineWorkgroupMemRef(Translator &translator, mlir::Value result,
                           const void *key);
void emitRelease(Translator &translator, mlir::Value memref,
                 machine::Storage storage);
void emitCopy(Translator &translator, mlir::Value source, mlir::Value target);
void emitFill(Translator &translator, mlir::Value value, mlir::Value target);

/// Emits the address of an element, with a bounds check of each subscript.
Reg emitElementAddress(Translator &translator, mlir::Value memref,
                       llvm::ArrayRef<Reg> subscripts);
/// Emits a check that reports undefined behaviour if the address that `op`
/// accesses at `subscripts` violates its `alignment` attribute.
void emitAlignmentCheck(Translator &translator, mlir::Operation *op,
                        mlir::Value memref, llvm::ArrayRef<Reg> subscripts);

/// Returns the entry for `global` in `translator.globals`, adding it on the
/// first call.
const Global &declareGlobal(Translator &translator,
                            mlir::memref::GlobalOp global);

/// Emits the subscripts of `lane` in a vector of `type` that starts at `start`
/// and spans the trailing dimensions of a memref.
Regs emitLaneSubscripts(Translator &translator, Regs start, mlir::Type type,
                        int64_t lane);
/// Emits a load or a store of a scalar, or of a vector that spans the trailing
/// dimensions.
void emitLoadElements(Translator &translator, mlir::Value result,
                      mlir::Value memref, const Regs &subscripts);
void emitStoreElements(Translator &translator, mlir::Value value,
                       mlir::Value memref, const Regs &subscripts);

} // namespace redcheck::oracle

#endif
