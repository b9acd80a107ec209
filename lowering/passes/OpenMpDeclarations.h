#ifndef REDCHECK_LOWERING_PASSES_OPENMPDECLARATIONS_H
#define REDCHECK_LOWERING_PASSES_OPENMPDECLARATIONS_H

#include "lowering/passes/Reductions.h"

#include "mlir/Dialect/OpenMP/OpenMPDialect.h"
#include "mlir/IR/SymbolTable.h"

namespace redcheck::lowering {

/// These functions allocate and access an accumulator: a scalar or memref that
/// is stored behind a pointer as a value of an LLVM dialect type, as OpenMP
/// requires.
mlir::Value buildAccumulatorSlot(Builder &b, mlir::Type type);
mlir::Value loadAccumulator(Builder &b, mlir::Value slot, mlir::Type type);
void storeAccumulator(Builder &b, mlir::Value value, mlir::Value slot);

/// Creates the `omp.declare_reduction` ops of a module, one for each distinct
/// reduction.
class OpenMpDeclarations {
public:
  explicit OpenMpDeclarations(mlir::ModuleOp module)
      : module(module), symbolTable(module) {}

  /// Returns the symbol of the declaration for `kind` and `type`. If `type` is
  /// a memref, it must have the identity layout and `isByRef` must be set.
  mlir::SymbolRefAttr getOrCreateDeclaration(const ReductionKind &kind,
                                             mlir::Type type, bool isByRef);

private:
  mlir::ModuleOp module;
  mlir::SymbolTable symbolTable;
  llvm::DenseMap<std::tuple<const ReductionKind *, mlir::Type, unsigned>,
                 mlir::SymbolRefAttr>
      declarationCache;
};

} // namespace redcheck::lowering

#endif
