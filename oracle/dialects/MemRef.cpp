#include "machine/Comparisons.h"
#include "machine/ControlOps.h"
#include "machine/FloatOps.h"
#include "machine/MemoryOps.h"
#include "oracle/Combiners.h"
#include "oracle/OpTable.h"
#include "oracle/dialects/MemRefAccess.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVAttributes.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace redcheck::oracle {

using machine::Storage;

/// Returns true if `memref` is in workgroup memory. Inside a kernel, both GPU
/// back ends treat memory space 3 as workgroup memory.
static bool isWorkgroupMemory(const Translator &translator, Value memref) {
  Attribute memorySpace =
      cast<BaseMemRefType>(memref.getType()).getMemorySpace();
  if (!translator.isInKernel || !memorySpace)
    return false;
  if (auto integer = dyn_cast<IntegerAttr>(memorySpace))
    return integer.getInt() == 3;
  if (auto storage = dyn_cast<spirv::StorageClassAttr>(memorySpace))
    return storage.getValue() == spirv::StorageClass::Workgroup;
  return gpu::GPUDialect::isWorkgroupMemoryAddressSpace(memorySpace);
}

template <typename OpType, Storage Kind>
static void translateAllocation(Translator &translator, OpType op) {
  if (!op.getSymbolOperands().empty())
    translator.throwUnsupported(
        "layouts with symbol operands are not supported");
  if (isWorkgroupMemory(translator, op))
    defineWorkgroupMemRef(translator, op, op.getOperation());
  else
    defineAllocation(translator, op, op.getDynamicSizes(), Kind);
}

static void translateMemRefDealloc(Translator &translator,
                                   memref::DeallocOp op) {
  if (!isWorkgroupMemory(translator, op.getMemref()))
    emitRelease(translator, op.getMemref(), Storage::Heap);
}

static void translateAllocaScope(Translator &translator,
                                 memref::AllocaScopeOp op) {
  translator.emitStackScope(op.getRegion(), [&] {
    translator.translateRegion(op.getRegion(), op.getResults());
  });
}

static void translateGetGlobal(Translator &translator, memref::GetGlobalOp op) {
  auto global = translator.symbols.lookupNearestSymbolFrom<memref::GlobalOp>(
      op, op.getNameAttr());
  if (isWorkgroupMemory(translator, op))
    return defineWorkgroupMemRef(translator, op, global.getOperation());
  defineMemRefFromAddress(translator, op,
                          declareGlobal(translator, global).address);
}

static void translateMemRefLoad(Translator &translator, memref::LoadOp op) {
  emitAlignmentCheck(translator, op, op.getMemRef(),
                     translator.getRegs(op.getIndices()));
  emitLoadElements(translator, op, op.getMemRef(),
                   translator.getRegs(op.getIndices()));
}

static void translateMemRefStore(Translator &translator, memref::StoreOp op) {
  emitAlignmentCheck(translator, op, op.getMemRef(),
                     translator.getRegs(op.getIndices()));
  emitStoreElements(translator, op.getValue(), op.getMemRef(),
                    translator.getRegs(op.getIndices()));
}

static void translateCopy(Translator &translator, memref::CopyOp op) {
  emitCopy(translator, op.getSource(), op.getTarget());
}

static void translateRank(Translator &translator, memref::RankOp op) {
  translator.defineAlias(op,
                         Descriptor(translator, op.getMemref()).getRankReg());
}

static void translateDim(Translator &translator, memref::DimOp op) {
  Descriptor source(translator, op.getSource());
  auto rankedType = dyn_cast<MemRefType>(op.getSource().getType());
  std::optional<int64_t> dim = op.getConstantIndex();
  if (rankedType && dim && uint64_t(*dim) < uint64_t(rankedType.getRank()))
    return translator.defineAlias(op, source.getSizeReg(*dim));
  Reg index = translator.getReg(op.getIndex());
  translator.emitAssert(
      translator.emit(machine::getIntegerComparison("ult", ScalarType::Index),
                      index, source.getRankReg()),
      "the dimension is out of range");
  translator.emitNative([=, dst = translator.defineValue(op)](
                            machine::Value *regs, machine::Thread &) {
    regs[dst] = regs[source.getSizeReg(regs[index].bits)];
    return true;
  });
}

template <typename OpType>
static void translateMemRefAtomic(Translator &translator, OpType op,
                                  machine::Combiner atomicId,
                                  function_ref<Reg(Reg oldValue)> emitUpdate) {
  Reg address = emitElementAddress(translator, op.getMemref(),
                                   translator.getRegs(op.getIndices()));
  translator.defineAlias(
      op, emitAtomic(translator, translator.getScalarType(op.getResult()),
                     address, atomicId, !op.use_empty(), emitUpdate));
}

static void translateAtomicRMW(Translator &translator, memref::AtomicRMWOp op) {
  Reg value = translator.getReg(op.getValue());
  if (op.getKind() == arith::AtomicRMWKind::assign)
    return translateMemRefAtomic(translator, op, machine::kNonCommutingCombiner,
                                 [&](Reg) { return value; });
  auto combiner =
      NamedCombiner::lookupKind(translator, stringifyEnum(op.getKind()),
                                translator.getScalarType(op.getValue()));
  translateMemRefAtomic(translator, op, combiner.atomicId, [&](Reg oldValue) {
    Reg result = translator.emit(combiner.op, oldValue, value);
    // The PTX instruction for an f32 atomic add flushes subnormals, and LLVM
    // selects it anyway.
    if (op.getKind() == arith::AtomicRMWKind::addf && op.getType().isF32())
      for (Reg operandOrResult : {oldValue, value, result})
        translator.emitTo(
            result,
            {machine::applyFastMath, ScalarType::F32, machine::kAllowFlushing},
            operandOrResult);
    return result;
  });
}

static void translateGenericAtomic(Translator &translator,
                                   memref::GenericAtomicRMWOp op) {
  Block &body = op.getAtomicBody().front();
  translateMemRefAtomic(
      translator, op, getAtomicId(translator, body), [&](Reg oldValue) {
        llvm::SaveAndRestore combinerScope(translator.isInCombiner, true);
        translator.defineAlias(op.getCurrentValue(), oldValue);
        return translator.getReg(translator.translateBlockBody(body).front());
      });
}

void addMemRefOps(OpTable &table) {
  table.add(translateAllocation<memref::AllocOp, Storage::Heap>);
  table.add(translateAllocation<memref::AllocaOp, Storage::Stack>);
  table.add(translateMemRefDealloc);
  table.add(translateAllocaScope);
  table.add(translateGetGlobal);
  table.add(translateMemRefLoad);
  table.add(translateMemRefStore);
  table.add(translateCopy);
  table.add(translateRank);
  table.add(translateDim);
  table.add(translateAtomicRMW);
  table.add(translateGenericAtomic);
  table.addIgnored("memref.prefetch");
}

} // namespace redcheck::oracle
