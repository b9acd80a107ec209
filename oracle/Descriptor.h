#ifndef REDCHECK_ORACLE_DESCRIPTOR_H
#define REDCHECK_ORACLE_DESCRIPTOR_H

#include "machine/Launcher.h"
#include "oracle/Translator.h"

namespace redcheck::oracle {

/// The registers that represent a memref: its base address, the address of its
/// first element, its rank, then a size and a stride for each dimension.
struct Descriptor {
  Descriptor(Reg firstReg, ScalarType type) : firstReg(firstReg), type(type) {}
  Descriptor(Translator &translator, mlir::Value memref)
      : Descriptor(translator.getReg(memref),
                   translator.getScalarType(memref)) {}

  static size_t countRegisters(int64_t rank) { return 3 + 2 * rank; }
  Reg getBaseReg() const { return firstReg; }
  Reg getOriginReg() const { return firstReg + 1; }
  Reg getRankReg() const { return firstReg + 2; }
  Reg getSizeReg(size_t dim) const { return firstReg + 3 + 2 * dim; }
  Reg getStrideReg(size_t dim) const { return getSizeReg(dim) + 1; }

  /// Returns the view in `regs`. Faults and returns nullopt if the memref is
  /// poison.
  std::optional<machine::View> readView(const machine::Value *regs,
                                        const machine::Thread &thread) const;
  void writeView(machine::Value *regs, const machine::View &view) const;

  Reg firstReg;
  ScalarType type;
};

/// Returns the view with `layout` of the allocation at `address`.
machine::View createView(machine::Address address, ScalarType type,
                         MemRefLayout layout);

/// Calls `visit` with the address of each element in row-major order. Stops and
/// returns false when `visit` returns false.
bool forEachAddress(const machine::View &view,
                    llvm::function_ref<bool(machine::Address)> visit);

/// Reads the elements of `view` with their value flags and error radii. Returns
/// nullopt after a fault.
std::optional<Buffer> readBuffer(machine::Thread &thread,
                                 const machine::View &view);
void setElement(Buffer &buffer, size_t index, const machine::Value &value);

/// Reads the registers `indices`. Faults and returns nullopt if one is poison.
std::optional<std::vector<int64_t>> readIndices(const machine::Value *regs,
                                                const machine::Thread &thread,
                                                llvm::ArrayRef<Reg> indices);

} // namespace redcheck::oracle

#endif
