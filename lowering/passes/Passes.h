#ifndef REDCHECK_LOWERING_PASSES_PASSES_H
#define REDCHECK_LOWERING_PASSES_PASSES_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace redcheck::lowering {

/// How the thread blocks of a kernel combine their partial results of a
/// reduction.
enum class Strategy : uint8_t { Atomic, CompareAndSwap, SecondKernel };

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "lowering/passes/Passes.h.inc"

} // namespace redcheck::lowering

#endif
