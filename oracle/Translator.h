#ifndef REDCHECK_ORACLE_TRANSLATOR_H
#define REDCHECK_ORACLE_TRANSLATOR_H

#include "core/Signature.h"
#include "machine/Assembler.h"
#include "machine/Execution.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/MapVector.h"

#include <map>

namespace redcheck::oracle {

// The `machine` namespace declares these names too, so select the MLIR types.
using mlir::Block;
using mlir::Value;

using machine::Op;
using machine::Reg;
using Regs = llvm::SmallVector<Reg, 4>;

struct TranslateOptions {
  /// If true, every kernel is passed to the run's launcher, even if it could be
  /// interpreted.
  bool useExternalKernels = false;
  /// If true, the program faults where a 32-bit index would give a different
  /// result from a 64-bit index.
  bool requireNarrowIndex = false;
  /// If true, the program records in `ExecutionStatistics::executedLoops` which
  /// innermost loops run.
  bool shouldRecordLoops = false;
};

/// The exception that aborts a translation. It is always caught inside the
/// oracle.
struct UnsupportedError {
  std::string message;
};

/// A buffer that each run allocates before it starts.
struct Global {
  Reg address;
  ScalarType type;
  std::vector<int64_t> shape;
  std::optional<Buffer> contents;
  machine::Storage storage;
  std::string name;
};

/// Translates MLIR to VM code. A scalar occupies one register, a vector one
/// register per lane, and a memref a descriptor (see Descriptor.h).
class Translator : public machine::Assembler {
public:
  explicit Translator(const TranslateOptions &options) : options(options) {}

  /// Throws an `UnsupportedError` with `message`, prefixed by the current op
  /// and its location.
  [[noreturn]] void throwUnsupported(const llvm::Twine &message) const;

  /// Returns the scalar type of `type`, or of its elements.
  ScalarType getScalarType(mlir::Type type) const;
  ScalarType getScalarType(mlir::Value value) const {
    return getScalarType(value.getType());
  }
  /// Returns the number of registers that a value of `type` occupies.
  size_t countRegisters(mlir::Type type) const;
  /// Converts a scalar, vector or memref type to a `ValueType`.
  ValueType getValueType(mlir::Type type) const;

  /// Returns the first register of `value`.
  Reg getReg(mlir::Value value);
  Reg getReg(mlir::OpFoldResult index);
  template <typename Range>
  Regs getRegs(const Range &values) {
    Regs result;
    for (auto value : values)
      result.push_back(getReg(value));
    return result;
  }
  /// Allocates registers for `value` and returns the first.
  Reg defineValue(mlir::Value value);
  /// Maps `value` to the existing registers that start at `source`.
  void defineAlias(mlir::Value value, Reg source);
  /// Defines `value` as the concatenation of the registers `sources`.
  void defineFromRegs(mlir::Value value, llvm::ArrayRef<Reg> sources);
  /// Emits a parallel copy of `sources` to `targets`.
  void assignValues(mlir::ValueRange targets, mlir::ValueRange sources);
  /// Defines each lane of `result` by applying `op` to the same lane of each
  /// operand. Scalar operands are broadcast.
  void emitElementwise(mlir::Value result, Op op, mlir::ValueRange operands);
  /// Like the above, but `emitLane` emits the code for each lane.
  void emitElementwise(mlir::Value result, mlir::ValueRange operands,
                       llvm::function_ref<Reg(const Regs &)> emitLane);
  void defineConstant(mlir::Value result, mlir::Attribute attribute);
  Buffer convertConstant(mlir::Attribute constant) const;

  /// Emits a check that faults with `message` and `kind` if `condition` is
  /// false.
  void emitAssert(Reg condition, std::string message,
                  FailureKind kind = FailureKind::UndefinedBehaviour);

  /// Translates the ops of `block` except the terminator, and returns the
  /// operands of the terminator.
  mlir::OperandRange translateBlockBody(mlir::Block &block);
  /// Translates a region with any number of blocks, and assigns the values that
  /// it yields to `results`.
  void translateRegion(mlir::Region &region, mlir::ValueRange results = {});
  /// Emits a branch with `operands` to `target`, a block of the current region.
  void emitBranch(mlir::Block *target, mlir::ValueRange operands);
  /// Calls `emitBody`, then emits the code that frees the stack allocations of
  /// `region`.
  void emitStackScope(mlir::Region &region,
                      llvm::function_ref<void()> emitBody);

  /// Emits a call to `function`, whose arguments must already be assigned, and
  /// returns the first register of each result. The first call translates the
  /// function, and `emitPrologue` emits its initial instructions.
  Regs emitCall(
      mlir::FunctionOpInterface function,
      llvm::function_ref<void()> emitPrologue = [] {});
  /// Emits a return from the current function.
  void emitReturn(mlir::ValueRange results);

  /// Returns true if `function` has been translated, as the entry or as a
  /// callee.
  bool isTranslated(mlir::Operation *function) const {
    return functions.contains(function);
  }

  /// Emits the code that records an iteration of a loop, if
  /// `options.shouldRecordLoops` is set and the loop is innermost.
  /// `previousLoopCount` is the value of `loopCount` before its body was
  /// translated.
  void recordLoop(unsigned previousLoopCount);

  /// Calls `emitBody` to emit a kernel, which the host thread jumps over.
  /// Returns the index of its first instruction.
  size_t emitKernel(llvm::function_ref<void()> emitBody);
  /// Emits the address of the workgroup array identified by `key`.
  Reg emitWorkgroupArray(const void *key, ScalarType type, Reg elementCount);

  const TranslateOptions options;
  mlir::SymbolTableCollection symbols;
  llvm::MapVector<mlir::Operation *, Global> globals;
  /// The registers that hold the addresses of SPIR-V buffers, by binding.
  std::map<unsigned, Reg> bindings;
  /// The number of innermost loops that `recordLoop` has seen.
  unsigned loopCount = 0;
  /// True if some SPIR-V barrier does not order every storage class.
  bool tracksFences = false;
  bool isInKernel = false;
  /// True inside a combiner, whose float ops may be reordered.
  bool isInCombiner = false;
  /// The mask of the enclosing `vector.mask`, if any.
  mlir::Value activeMask;
  bool dependsOnSubgroupSize = false;

private:
  struct Function {
    Label entry;
    Label exit;
    Reg returnAddress = 0;
    Regs results;
    bool isTranslated = false;
  };

  void translateOp(mlir::Operation *op);
  void checkNarrowIndex(mlir::Operation *op);
  void appendRegisters(llvm::SmallVectorImpl<Reg> &result, Reg firstReg,
                       mlir::Type type) const;

  llvm::DenseMap<mlir::Value, Reg> valueRegs;
  /// Values that were assigned registers before their definition was
  /// translated.
  llvm::DenseSet<mlir::Value> forwardReferences;
  llvm::DenseMap<mlir::Block *, Label> blockLabels;
  std::map<mlir::Operation *, Function> functions;
  Function *currentFunction = nullptr;
  llvm::DenseMap<const void *, int32_t> workgroupSlots;
  unsigned nestingDepth = 0;
};

} // namespace redcheck::oracle

#endif
