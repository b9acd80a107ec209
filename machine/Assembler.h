#ifndef REDCHECK_MACHINE_ASSEMBLER_H
#define REDCHECK_MACHINE_ASSEMBLER_H

#include "machine/Program.h"

#include <unordered_map>

namespace redcheck::machine {

/// Builds a `Program`. Front ends use it to translate their ops to
/// instructions.
class Assembler {
public:
  struct Label {
    uint32_t id = 0;
  };

  Assembler();

  /// Creates `count` consecutive registers that hold poison, and returns the
  /// first.
  Reg createRegisters(size_t count = 1);
  /// Returns a shared, read-only register that holds `bits`.
  Reg getConstant(uint64_t bits);
  /// Sets the initial value of `reg`, which no instruction may write.
  void initialize(Reg reg, uint64_t bits);
  size_t getRegisterCount() const { return program.registers.size(); }
  size_t getInstructionCount() const { return program.code.size(); }

  /// The source location attached to subsequently emitted instructions.
  SourceLocation location;

  void emitTo(Reg dst, Op op, Reg a = 0, Reg b = 0, Reg c = 0);
  /// Emits `op` with a new destination register, and returns that register.
  Reg emit(Op op, Reg a = 0, Reg b = 0, Reg c = 0);
  /// Emits an instruction that has no result.
  void emitWithoutResult(Op op, Reg a = 0, Reg b = 0, Reg c = 0) {
    emitTo(0, op, a, b, c);
  }
  void copy(Reg dst, Reg source, size_t count = 1);
  /// Emits a parallel copy: all `sources` are read before any of `dsts` is
  /// written.
  void emitParallelCopy(std::span<const Reg> dsts,
                        std::span<const Reg> sources);
  void emitNative(NativeFunction function);

  Label createLabel();
  void bind(Label label);
  /// Emits an instruction whose `imm` becomes the distance to `target`.
  void emitJump(Label target, Op op, Reg a = 0, Reg b = 0, Reg c = 0,
                Reg dst = 0);
  void jumpTo(Label target);

  /// Emits a conditional that runs the code emitted by `body` if `condition` is
  /// true.
  void emitIf(Reg condition, const std::function<void()> &body,
              Flags flags = 0);
  /// Emits a loop that runs the code emitted by `body` for each index in [0,
  /// `count`), in the order given by the thread schedule.
  void forEachScheduled(Reg count, Flags flags,
                        const std::function<void(Reg index)> &body);

  /// Resolves jumps and returns the program. Every referenced label must be
  /// bound.
  Program finish() &&;

private:
  Program program;
  std::unordered_map<uint64_t, Reg> constants;
  std::vector<int32_t> labelPositions;
  std::vector<int32_t> jumpPositions;
};

} // namespace redcheck::machine

#endif
