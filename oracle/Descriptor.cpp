#include "oracle/Descriptor.h"

#include "machine/Enclosure.h"
#include "machine/MemoryOps.h"

#include "llvm/Support/MathExtras.h"

#include <numeric>

namespace redcheck::oracle {

using machine::View;

std::optional<View> Descriptor::readView(const machine::Value *regs,
                                         const machine::Thread &thread) const {
  if (!thread.checkDependence(thread.pc, regs[getOriginReg()].valueFlags,
                              "a memref"))
    return std::nullopt;
  View view{type, regs[getBaseReg()].bits, regs[getOriginReg()].bits, {}, {}};
  for (size_t dim = 0; dim < regs[getRankReg()].bits; ++dim) {
    view.sizes.push_back(int64_t(regs[getSizeReg(dim)].bits));
    view.strides.push_back(int64_t(regs[getStrideReg(dim)].bits));
  }
  return view;
}

void Descriptor::writeView(machine::Value *regs, const View &view) const {
  regs[getBaseReg()].set(view.base);
  regs[getOriginReg()].set(view.origin);
  regs[getRankReg()].set(view.sizes.size());
  for (size_t dim = 0; dim < view.sizes.size(); ++dim) {
    regs[getSizeReg(dim)].set(view.sizes[dim]);
    regs[getStrideReg(dim)].set(view.strides[dim]);
  }
}

View createView(machine::Address address, ScalarType type,
                MemRefLayout layout) {
  return {type, address, address + uint64_t(layout.offset) * getByteWidth(type),
          std::move(layout.sizes), std::move(layout.strides)};
}

bool forEachAddress(const View &view,
                    llvm::function_ref<bool(machine::Address)> visit) {
  if (llvm::is_contained(view.sizes, 0))
    return true;
  std::vector<int64_t> subscripts(view.sizes.size());
  uint64_t elementSize = getByteWidth(view.type);
  for (machine::Address address = view.origin; visit(address);) {
    size_t dim = subscripts.size();
    for (; dim > 0 && subscripts[dim - 1] + 1 == view.sizes[dim - 1]; --dim)
      address -= elementSize * std::exchange(subscripts[dim - 1], 0) *
                 view.strides[dim - 1];
    if (dim == 0)
      return true;
    ++subscripts[dim - 1];
    address += elementSize * view.strides[dim - 1];
  }
  return false;
}

void setElement(Buffer &buffer, size_t index, const machine::Value &value) {
  buffer.set(index, value.bits);
  if (value.valueFlags || value.chain != machine::Chain::None)
    buffer.annotate(index, value.valueFlags,
                    machine::getRadius(value, buffer.type));
}

/// Returns true if `view` covers all of `allocation` in row-major order, no
/// element has value flags or a float chain, and race detection is inactive.
static bool canCopyRawBytes(const machine::Execution &execution,
                            const machine::Allocation &allocation,
                            const View &view) {
  return machine::getAddressOffset(view.origin) == 0 &&
         allocation.chains.empty() && !execution.raceDetector.isActive() &&
         view.strides == getRowMajorStrides(view.sizes) &&
         allocation.bytes.size() ==
             uint64_t(getElementCount(view.sizes)) * getByteWidth(view.type) &&
         std::reduce(allocation.elementFlags.begin(),
                     allocation.elementFlags.end(), ValueFlags(),
                     std::bit_or<>()) == 0;
}

std::optional<Buffer> readBuffer(machine::Thread &thread, const View &view) {
  const machine::Allocation *allocation =
      thread.execution->memory.getAllocation(view.origin);
  if (allocation && canCopyRawBytes(*thread.execution, *allocation, view))
    return Buffer{view.type, view.sizes, allocation->bytes, {}, {}};
  uint64_t byteCount = getByteWidth(view.type);
  for (int64_t size : view.sizes)
    byteCount = llvm::SaturatingMultiply<uint64_t>(byteCount, size);
  if (byteCount > machine::kMemoryLimit) {
    thread.failAtCurrentPc("the size of the view exceeds the memory limit",
                           FailureKind::ResourceLimit);
    return std::nullopt;
  }
  Buffer buffer = Buffer::createZeroed(view.type, view.sizes);
  size_t index = 0;
  bool succeeded = forEachAddress(view, [&](machine::Address address) {
    std::optional<machine::Value> value = loadValue(thread, address, view.type);
    if (value)
      setElement(buffer, index++, *value);
    return value.has_value();
  });
  return succeeded ? std::optional(std::move(buffer)) : std::nullopt;
}

std::optional<std::vector<int64_t>> readIndices(const machine::Value *regs,
                                                const machine::Thread &thread,
                                                llvm::ArrayRef<Reg> indices) {
  std::vector<int64_t> values;
  for (Reg indexReg : indices) {
    if (!thread.checkDependence(thread.pc, regs[indexReg].valueFlags,
                                "a size or an offset"))
      return std::nullopt;
    values.push_back(int64_t(regs[indexReg].bits));
  }
  return values;
}

} // namespace redcheck::oracle
