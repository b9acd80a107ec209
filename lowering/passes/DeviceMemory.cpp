#include "lowering/passes/DeviceMemory.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace redcheck::lowering {

DeviceArray::DeviceArray(Builder &b, Type type, int64_t size)
    : type(type),
      deviceBuffer(
          gpu::AllocOp::create(b, MemRefType::get({size}, getStorageType(type)),
                               Type(), ValueRange(), ValueRange(), ValueRange())
              .getMemref()) {}

Value DeviceArray::buildLoad(Builder &b, Value index) const {
  return convertFromStorageType(
      b, memref::LoadOp::create(b, deviceBuffer, index), type);
}

void DeviceArray::buildStore(Builder &b, Value value, Value index) const {
  memref::StoreOp::create(b, convertToStorageType(b, value), deviceBuffer,
                          index);
}

void DeviceArray::buildFree(Builder &b) const {
  gpu::DeallocOp::create(b, Type(), ValueRange(), deviceBuffer);
}

DeviceAccumulator::DeviceAccumulator(Builder &b, Value init)
    : DeviceArray(b, init.getType(), 1),
      hostBuffer(memref::AllocOp::create(
          b, cast<MemRefType>(deviceBuffer.getType()))) {
  Value zero = buildIndex(b, 0);
  memref::StoreOp::create(b, convertToStorageType(b, init), hostBuffer, zero);
  gpu::MemcpyOp::create(b, Type(), ValueRange(), deviceBuffer, hostBuffer);
}

void DeviceAccumulator::buildNonAtomicUpdate(Builder &b,
                                             const Combiner &combiner,
                                             Value partialResult) const {
  Value zero = buildIndex(b, 0);
  buildStore(b, combiner.buildCombination(b, buildLoad(b, zero), partialResult),
             zero);
}

void DeviceAccumulator::buildAtomicUpdate(Builder &b, const ReductionKind &kind,
                                          Value partialResult,
                                          bool allowNativeAtomic) const {
  Value zero = buildIndex(b, 0);
  // Zero extension to the storage type preserves unsigned order, but not signed
  // order.
  bool losesSign = kind.op.ends_with("si") && !type.isIndex() &&
                   type != getStorageType(type);
  if (auto nativeKind = arith::symbolizeAtomicRMWKind(kind.atomicKind);
      nativeKind && allowNativeAtomic && !losesSign) {
    memref::AtomicRMWOp::create(b, *nativeKind,
                                convertToStorageType(b, partialResult),
                                deviceBuffer, zero);
    return;
  }
  auto update = memref::GenericAtomicRMWOp::create(b, deviceBuffer, zero);
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointToStart(&update.getAtomicBody().front());
  Value current = convertFromStorageType(b, update.getCurrentValue(), type);
  memref::AtomicYieldOp::create(
      b,
      convertToStorageType(b, buildCombine(b, kind, current, partialResult)));
}

Value DeviceAccumulator::buildReadAndFree(Builder &b) const {
  gpu::MemcpyOp::create(b, Type(), ValueRange(), hostBuffer, deviceBuffer);
  Value result = convertFromStorageType(
      b, memref::LoadOp::create(b, hostBuffer, buildIndex(b, 0)), type);
  buildFree(b);
  memref::DeallocOp::create(b, hostBuffer);
  return result;
}

} // namespace redcheck::lowering
