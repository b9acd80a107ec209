#ifndef REDCHECK_RUNNERS_PTX_SYNTAX_H
#define REDCHECK_RUNNERS_PTX_SYNTAX_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <vector>

/// The syntax tree of PTX. Every StringRef points into the source text.
namespace redcheck::runners::ptx {

struct Operand {
  enum class Form : uint8_t { Plain, Address, Vector, Pair };
  Form form = Form::Plain;
  /// The registers, symbols or literals. `{a, b}` and `a|b` have several.
  llvm::SmallVector<llvm::StringRef, 2> parts;
  /// The displacement of `[a+8]`.
  int64_t offset = 0;
  /// True if the operand has the prefix `!` or `-`.
  bool isNegated = false;
};

/// A register, a parameter, or an array in some state space.
struct Variable {
  llvm::StringRef space;
  llvm::StringRef type;
  llvm::StringRef name;
  /// The size of `name[8]`; 0 for `name[]` and 1 for a scalar.
  uint64_t elementCount = 1;
  /// True for a parameterized name: `name<8>` declares name0 to name7.
  bool isParameterized = false;
};

struct Statement {
  enum class Kind : uint8_t { Instruction, Label, Declaration };
  Kind kind = Kind::Instruction;
  uint32_t line = 0;
  /// The mnemonic with its qualifiers, or the label.
  llvm::StringRef name;
  std::optional<Operand> guard;
  llvm::SmallVector<Operand, 3> operands;
  Variable variable;
};

/// A kernel, declared with `.entry`.
struct Entry {
  llvm::StringRef name;
  std::vector<Variable> parameters;
  /// The maximum number of threads per block, from `.maxntid`; 0 if unlimited.
  int64_t maxThreads = 0;
  std::vector<Statement> body;
};

struct Module {
  std::vector<Variable> variables;
  std::vector<Entry> entries;
};

/// Parses `source`, skipping functions that are not kernels. The translator
/// reports a call to one as unsupported.
llvm::Expected<Module> parseModule(llvm::StringRef source);

} // namespace redcheck::runners::ptx

#endif
