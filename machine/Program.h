#ifndef REDCHECK_MACHINE_PROGRAM_H
#define REDCHECK_MACHINE_PROGRAM_H

#include "machine/Value.h"

#include <functional>

namespace redcheck::machine {

struct Instruction;
struct Thread;

/// The index of a register. Register 0 holds the constant zero.
using Reg = uint32_t;

/// An instruction handler. It executes the instruction at `pc` and returns the
/// next one, or null if the thread blocks, exits or faults.
using Step = const Instruction *(const Instruction *pc, Value *regs,
                                 Thread &thread);

using Flags = uint16_t;
inline constexpr Flags kNoSignedWrap = 1 << 0;
inline constexpr Flags kNoUnsignedWrap = 1 << 1;
inline constexpr Flags kExact = 1 << 2;
inline constexpr Flags kUnsigned = 1 << 3;
/// Selects hardware semantics: poison is an unknown bit pattern, so using it
/// never faults.
inline constexpr Flags kHardwareSemantics = 1 << 4;
/// The IR allows this float op to be reassociated, even under strict rules.
inline constexpr Flags kReorderable = 1 << 5;
/// The address must be a multiple of the access size.
inline constexpr Flags kAligned = 1 << 6;
/// Iterations run in schedule order, but are not checked for races.
inline constexpr Flags kNoRaceDetection = 1 << 7;

/// A bitmask of the relations for which a comparison predicate is true.
using Relation = uint8_t;
inline constexpr Relation kLess = 1;
inline constexpr Relation kEqual = 2;
inline constexpr Relation kGreater = 4;
inline constexpr Relation kUnordered = 8;

/// An operation without its register operands. Each step documents how it
/// interprets `aux` and `imm`.
struct Op {
  Step *run = nullptr;
  ScalarType type = ScalarType::I64;
  uint8_t aux = 0;
  Flags flags = 0;
  int32_t imm = 0;
};

struct Instruction : Op {
  Reg dst = 0;
  Reg a = 0;
  Reg b = 0;
  Reg c = 0;
};

/// The name and position of the source op of an instruction. The string must
/// outlive the program.
struct SourceLocation {
  std::string_view opName;
  uint32_t line = 0;
  uint32_t column = 0;

  std::string format() const;
};

/// A callback for an operation that is too rare to have its own step. Returns
/// false after a fault.
using NativeFunction = std::function<bool(Value *regs, Thread &thread)>;

/// Code that is compiled once and run on many inputs.
struct Program {
  std::vector<Instruction> code;
  std::vector<SourceLocation> locations;
  std::vector<NativeFunction> natives;
  /// The initial value of each register: a constant, or else poison.
  std::vector<Value> registers;
};

} // namespace redcheck::machine

#endif
