#include "oracle/dialects/SpirvFences.h"

#include "machine/FenceOps.h"

using namespace mlir;

namespace redcheck::oracle {

using machine::StorageClass;
using enum spirv::MemorySemantics;

static constexpr std::array kStorageClasses = {StorageClass::Buffer,
                                               StorageClass::Workgroup};

/// Returns true if `barrier` has the semantics `direction` (`Acquire` or
/// `Release`) on `storageClass` for all participating threads.
static bool hasFence(Operation *barrier, StorageClass storageClass,
                     spirv::MemorySemantics direction) {
  auto semantics =
      barrier->getAttrOfType<spirv::MemorySemanticsAttr>("memory_semantics")
          .getValue();
  auto memoryScope =
      barrier->getAttrOfType<spirv::ScopeAttr>("memory_scope").getValue();
  auto controlBarrier = dyn_cast<spirv::ControlBarrierOp>(barrier);
  bool isScopeTooNarrow =
      memoryScope == spirv::Scope::Invocation ||
      (memoryScope == spirv::Scope::Subgroup && controlBarrier &&
       controlBarrier.getExecutionScope() != spirv::Scope::Subgroup);
  return !isScopeTooNarrow &&
         bitEnumContainsAny(semantics, direction | AcquireRelease |
                                           SequentiallyConsistent) &&
         bitEnumContainsAny(semantics, storageClass == StorageClass::Buffer
                                           ? UniformMemory
                                           : WorkgroupMemory);
}

bool hasPartialBarrier(spirv::ModuleOp module) {
  bool isPartial = false;
  module.walk([&](spirv::ControlBarrierOp barrier) {
    for (StorageClass storageClass : kStorageClasses)
      isPartial |= !hasFence(barrier, storageClass, Release) ||
                   !hasFence(barrier, storageClass, Acquire);
  });
  return isPartial;
}

void emitFences(Translator &translator, Operation *barrier,
                function_ref<void()> emitWait) {
  auto emitFence = [&](machine::Step *step, spirv::MemorySemantics direction) {
    for (StorageClass storageClass : kStorageClasses)
      if (translator.tracksFences && hasFence(barrier, storageClass, direction))
        translator.emitWithoutResult(
            {.run = step, .aux = uint8_t(storageClass)});
  };
  emitFence(machine::releaseFence, Release);
  emitWait();
  emitFence(machine::acquireFence, Acquire);
}

Reg emitOrderingCheck(Translator &translator, machine::Step *step,
                      Value pointer, int32_t byteOffset, Reg value) {
  spirv::StorageClass storage =
      cast<spirv::PointerType>(pointer.getType()).getStorageClass();
  if (!translator.tracksFences || storage == spirv::StorageClass::Function ||
      storage == spirv::StorageClass::Private)
    return value;
  StorageClass storageClass = storage == spirv::StorageClass::Workgroup
                                  ? StorageClass::Workgroup
                                  : StorageClass::Buffer;
  return translator.emit(
      {.run = step, .aux = uint8_t(storageClass), .imm = byteOffset},
      translator.getReg(pointer), value);
}

} // namespace redcheck::oracle
