#ifndef REDCHECK_RUNNERS_PTX_TRANSLATOR_H
#define REDCHECK_RUNNERS_PTX_TRANSLATOR_H

#include "machine/Assembler.h"
#include "runners/ptx/Syntax.h"

#include "llvm/ADT/StringMap.h"

namespace redcheck::runners::ptx {

using machine::Op;
using machine::Reg;

/// A kernel translated to VM code. The PTX source text must outlive it.
struct Kernel {
  struct Parameter {
    Reg reg;
    unsigned width;
  };
  machine::Program program;
  std::vector<Parameter> parameters;
};

/// Translates the kernel `entry` of `module`. Returns an error that names the
/// first instruction that the emulator does not support.
llvm::Expected<Kernel> translateKernel(const Module &module,
                                       const Entry &entry);

/// A type suffix, such as `.s32`. Untyped bits count as unsigned.
struct Type {
  ScalarType scalar;
  bool isSigned = false;

  /// Returns the flags that give a step hardware semantics for this type.
  machine::Flags getFlags() const {
    return machine::kHardwareSemantics | (isSigned ? 0 : machine::kUnsigned);
  }
  Op makeOp(machine::Step *step) const { return {step, scalar, 0, getFlags()}; }
  unsigned getWidth() const { return getBitWidth(scalar); }
};

inline constexpr Type kPredicate{ScalarType::I1};
inline constexpr Type kU32{ScalarType::I32};
inline constexpr Type kS32{ScalarType::I32, true};
inline constexpr Type kU64{ScalarType::I64};

/// Translates the statements of one kernel. The rule for an instruction
/// consumes the qualifiers that it implements. If any qualifier remains, the
/// instruction is reported as unsupported.
class Translator : public machine::Assembler {
public:
  using Rule = std::function<void(Translator &)>;
  using RuleTable = llvm::StringMap<Rule>;

  Kernel translateKernel(const Module &module, const Entry &entry) &&;

  /// Aborts the translation with an error that names the current instruction
  /// and `feature`.
  [[noreturn]] void reportUnsupported(
      const llvm::Twine &feature = "this form of the instruction") const;

  /// Consumes `qualifier`. Returns false if the instruction does not have it.
  bool consumeQualifier(llvm::StringRef qualifier);
  /// Consumes and returns the first of `choices` that is present, or returns an
  /// empty string.
  llvm::StringRef consumeOneOf(std::initializer_list<llvm::StringRef> choices);
  /// Consumes and returns the first remaining type suffix.
  Type consumeType();

  size_t getOperandCount() const { return statement->operands.size(); }
  const Operand &getOperand(size_t index) const;
  /// Returns a register that holds the plain operand `index`, read as `type`.
  Reg readSource(size_t index, Type type);
  Reg readSource(llvm::StringRef name, Type type, bool isNegated = false);
  /// Returns the destination register `name`, which must have the width of
  /// `type`.
  Reg getDestination(llvm::StringRef name, Type type);
  Reg getDestination(Type type);
  /// Writes `value` to the register `name`, extending it if the register is
  /// wider than `type`.
  void writeDestination(llvm::StringRef name, Reg value, Type type);
  /// Returns the declared bit width of `name`, or 0 if it is not a register.
  unsigned getRegisterWidth(llvm::StringRef name) const;
  bool isRegisterRead(llvm::StringRef name) const {
    return referenceCounts.lookup(name) > 1;
  }
  /// Returns the register of the kernel parameter that `address` refers to.
  Reg getParameter(const Operand &address);
  Label getLabel(llvm::StringRef name);

private:
  void declareVariable(const Variable &variable);
  void translateInstruction();
  std::optional<Reg> readSpecialRegister(llvm::StringRef name);
  std::optional<Reg> parseLiteral(llvm::StringRef text, Type type,
                                  bool isNegated);
  Reg getOrCreateRegister(llvm::StringRef name);

  const Statement *statement = nullptr;
  llvm::SmallVector<llvm::StringRef, 6> qualifiers;
  /// Maps a register name, or the prefix of a parameterized name, to its width.
  llvm::StringMap<unsigned> registerWidths;
  llvm::StringMap<Reg> registers;
  llvm::StringMap<Reg> parameters;
  /// The registers that hold the addresses of arrays.
  llvm::StringMap<Reg> arrayAddresses;
  llvm::StringMap<Label> labels;
  /// The number of times that each name occurs as an operand.
  llvm::StringMap<unsigned> referenceCounts;
};

void addArithmeticRules(Translator::RuleTable &rules);
void addBitRules(Translator::RuleTable &rules);
void addControlRules(Translator::RuleTable &rules);
void addDataRules(Translator::RuleTable &rules);

} // namespace redcheck::runners::ptx

#endif
