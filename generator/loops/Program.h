#ifndef REDCHECK_GENERATOR_LOOPS_PROGRAM_H
#define REDCHECK_GENERATOR_LOOPS_PROGRAM_H

#include "core/ReductionKind.h"
#include "generator/SourceLanguage.h"

#include <optional>
#include <variant>
#include <vector>

/// The AST of the loop language, a small imperative language. `normalize` makes
/// any AST valid and well defined, so the generator and the shrinker need not
/// preserve any invariant. The emitter turns variables into loop-carried
/// values.
namespace redcheck::generator {

/// An index into `Program::symbols`, `Program::variables` or `Program::arrays`.
using Id = uint8_t;

/// A function argument of type index. Its value in every input set is between
/// `low` and `high`, inclusive.
struct Symbol {
  /// The value in the first input set.
  int64_t defaultValue = 2;
  int64_t low = 2;
  int64_t high = 2;

  bool operator==(const Symbol &) const = default;
};

/// A multiple of symbol `id`, or of the induction variable of the loop at depth
/// `id`.
struct Term {
  Id id = 0;
  int64_t factor = 1;
  bool isSymbol = false;

  bool operator==(const Term &) const = default;
};

/// The sum of `offset` and `terms`, optionally followed by a division or
/// modulo.
struct IndexExpr {
  enum class DivisionKind : uint8_t { None, Mod, FloorDiv, CeilDiv };

  int64_t offset = 0;
  std::vector<Term> terms;
  DivisionKind divisionKind = DivisionKind::None;
  int64_t divisor = 2;
  /// If set, this symbol replaces `divisor`.
  std::optional<Id> divisorSymbol;
  /// If true, a use outside an affine op is computed with `affine.apply`
  /// instead of `arith` ops.
  bool usesAffineApply = false;

  static IndexExpr makeInductionVariable(size_t depth) {
    return {0, {{Id(depth)}}};
  }
  static IndexExpr makeSymbol(Id id) { return {0, {{id, 1, true}}}; }
  bool isConstant() const { return terms.empty(); }
  /// Returns true if a term is the induction variable of a loop at `minDepth`
  /// or deeper.
  bool usesInductionVariables(size_t minDepth = 0) const;
  bool operator==(const IndexExpr &) const = default;
};

struct Variable {
  enum class InitKind : uint8_t {
    Argument,
    Constant,
    /// The variable is live from an assignment to the end of the enclosing
    /// block.
    Local
  };
  ScalarType type = ScalarType::I32;
  InitKind initKind = InitKind::Argument;

  bool operator==(const Variable &) const = default;
};

/// A memref. Its sizes are computed from its accesses; see `Extents`.
struct Array {
  enum class Storage : uint8_t {
    Argument,
    /// Allocated and filled at the start of the function.
    Temporary,
    /// A single element on the stack, live from its first use to the end of the
    /// enclosing block.
    Scratch,
    /// A `memref.cast` of `base` to a dynamic shape.
    Cast,
    /// A `memref.subview` of `base` with offsets of 1 and strides of 1.
    OffsetSubview,
    /// A `memref.subview` of `base` with offsets of 1 and strides of 2.
    StridedSubview,
  };
  ScalarType type = ScalarType::I32;
  size_t rank = 1;
  Storage storage = Storage::Argument;
  Id base = 0;
  bool hasDynamicShape = false;
  /// The number of elements after the last accessed one, in each dimension.
  int64_t padding = 0;

  bool isView() const { return storage >= Storage::Cast; }
  bool operator==(const Array &) const = default;
};

/// A variable, or an element of an array.
struct LValue {
  Id id = 0;
  bool isInMemory = false;
  std::vector<IndexExpr> subscripts;
  /// If true, the access uses the memref or vector dialect even where an affine
  /// op is legal.
  bool avoidsAffine = false;
  /// If greater than 1, the access is a vector access.
  int64_t laneCount = 1;

  bool operator==(const LValue &) const = default;
};

/// A collective operation of the threads of a kernel.
enum class CollectiveKind : uint8_t {
  AllReduce,
  AllReduceRegion,
  SubgroupReduce,
  ClusteredReduce,
  /// Passes a value to a neighboring thread through workgroup memory.
  Exchange,
  ShuffleXor,
  ShuffleUp,
  ShuffleDown,
  ShuffleIdx,
};

/// An expression. It has no type of its own and is evaluated in the type that
/// its user requires.
struct Value {
  enum class Kind : uint8_t {
    Read,
    Constant,
    Index,
    /// Applies `combiner` to two operands.
    Binary,
    /// Divides the operand by `indexExpr`, under a guard unless the divisor is
    /// known to be positive. `immediate` selects the division op.
    Division,
    /// Applies `collectiveKind` to the operand. `immediate` determines the
    /// cluster size or the offset.
    Collective,
  };
  Kind kind = Kind::Read;
  LValue lvalue;
  IndexExpr indexExpr;
  int64_t immediate = 0;
  const ReductionKind *combiner = nullptr;
  CollectiveKind collectiveKind = CollectiveKind::AllReduce;
  std::vector<Value> operands;

  static Value makeRead(LValue lvalue) { return {.lvalue = std::move(lvalue)}; }
  static Value makeConstant(int64_t immediate) {
    return {.kind = Kind::Constant, .immediate = immediate};
  }
  static Value makeIndex(IndexExpr indexExpr) {
    return {.kind = Kind::Index, .indexExpr = std::move(indexExpr)};
  }
  bool operator==(const Value &) const = default;
};

enum class UpdateKind : uint8_t {
  Combine,
  Assign,
  /// A minimum or maximum, computed with a comparison and a select.
  Select,
  /// An order-dependent update: `3 * target + value`, with a factor of -1 for
  /// floats.
  Recurrence,
  Subtract,
  Atomic,
  /// A call of a private function that applies the combiner and performs any
  /// memory access.
  Call,
};

/// A statement that assigns `value` to `target` or accumulates it there.
struct Update {
  LValue target;
  Value value;
  UpdateKind kind = UpdateKind::Combine;
  const ReductionKind *combiner = nullptr;
  /// If true, the accumulator is the right operand.
  bool hasSwappedOperands = false;
  /// For `Select`, a variable that receives the innermost induction variable
  /// when `value` is selected, as in an argmax.
  std::optional<Id> indexVariable;
  /// For `Assign`, allows an `affine.parallel` to express the update as an
  /// "assign" reduction.
  bool isAssignReduction = false;

  bool operator==(const Update &) const = default;
};

/// A statement that exchanges the values of two variables.
struct Swap {
  Id first = 0;
  Id second = 0;

  bool operator==(const Swap &) const = default;
};

enum class LoopForm : uint8_t {
  AffineFor,
  ScfFor,
  ScfWhile,
  AffineParallel,
  ScfParallel,
  ScfForall,
  /// The thread dimension of a `gpu.launch`, or its block dimension if the loop
  /// has an inner dimension.
  Launch,
};

constexpr bool isAffine(LoopForm form) {
  return form == LoopForm::AffineFor || form == LoopForm::AffineParallel;
}
constexpr bool isParallel(LoopForm form) {
  return form >= LoopForm::AffineParallel;
}

struct Bound {
  IndexExpr value;
  /// If set, a lower bound is the maximum of `value` and `limit`, and an upper
  /// bound is their minimum.
  std::optional<IndexExpr> limit;

  bool operator==(const Bound &) const = default;
};

/// The induction variable of an `scf.for`.
struct InductionVariable {
  /// The part of the type's range into which the iteration range is shifted.
  enum class Bias : uint8_t { None, NearMax, NearMin, AcrossSign };
  ScalarType type = ScalarType::Index;
  bool isUnsigned = false;
  Bias bias = Bias::None;

  bool operator==(const InductionVariable &) const = default;
};

struct Loop {
  LoopForm form = LoopForm::ScfFor;
  Bound lower;
  Bound upper;
  IndexExpr step = {1};
  /// If true, the loop is a further dimension of the enclosing parallel loop.
  bool isInnerDimension = false;
  InductionVariable inductionVariable;

  bool operator==(const Loop &) const = default;
};

struct Branch {
  enum class Form : uint8_t { ScfIf, AffineIf, Switch, ExecuteRegion };
  Form form = Form::ScfIf;
  /// The condition is `indexExpr >= 0`, or `indexExpr == 0` if `isEquality`.
  IndexExpr indexExpr;
  bool isEquality = false;
  /// If set, the branch is instead taken if this value is positive.
  std::optional<LValue> testedValue;

  bool operator==(const Branch &) const = default;
};

struct Statement;
using Block = std::vector<Statement>;

struct Statement {
  std::variant<Update, Swap, Loop, Branch> node;
  Block body;
  /// The else block of a branch.
  Block elseBody;

  template <typename Node>
  Node *getIf() {
    return std::get_if<Node>(&node);
  }
  template <typename Node>
  const Node *getIf() const {
    return std::get_if<Node>(&node);
  }
  /// Returns the nested loop that is the next dimension of this loop, or null.
  const Statement *getNextDimension() const;
  bool operator==(const Statement &) const = default;
};

/// One transformation of a loop schedule. All field values are well formed.
struct LoopScheduleStep {
  enum class Kind : uint8_t { Block, Permute, UnrollAndJam, Unroll, Parallel };
  Kind kind = Kind::Block;
  /// Selects the loop or, for `Permute`, the permutation.
  uint8_t selector = 0;
  int64_t size = 2;

  auto operator<=>(const LoopScheduleStep &) const = default;
};

/// The kind of values in an input set.
enum class DataStyle : uint8_t {
  Extremes,
  SpecialFloats,
  Subnormals,
  InexactFloats,
  /// Small values. Most float reductions over them are exact in every order.
  Default,
};

struct Program {
  std::vector<Symbol> symbols;
  std::vector<Variable> variables;
  std::vector<Array> arrays;
  Block body;
  /// If true, constants are emitted at their uses instead of at the start of
  /// the function.
  bool hasLocalConstants = false;
  /// The transformations to apply to the loops of `getScheduledLoops`.
  std::vector<LoopScheduleStep> loopSchedule;
  std::array<DataStyle, kInputSetCount> dataStyles = {
      DataStyle::Default, DataStyle::Default, DataStyle::Default,
      DataStyle::Default};

  ScalarType getType(const LValue &lvalue) const {
    return lvalue.isInMemory ? arrays[lvalue.id].type
                             : variables[lvalue.id].type;
  }
  /// Returns the base of array `id` if it is a view, and `id` otherwise.
  Id getBaseArray(Id id) const {
    return arrays[id].isView() ? arrays[id].base : id;
  }
  bool operator==(const Program &) const = default;
};

/// Makes `program` valid, in bounds and free of data races, resets the unused
/// fields, and renumbers symbols, variables and arrays in order of first use.
void normalize(Program &program);

/// Returns the integer or float counterpart of `kind` that applies to `type`.
const ReductionKind *adaptKindToType(const ReductionKind *kind,
                                     ScalarType type);
inline const ReductionKind *getSumKind() {
  return &getReductionKinds().front();
}
inline bool isExtremum(const ReductionKind &kind) {
  return kind.gpuKind.starts_with('m') && kind.gpuKind != "mul";
}

/// Returns the variables that `block` assigns, in ascending order.
std::vector<Id> collectAssignedVariables(const Block &block);

constexpr char getInductionVariableLetter(size_t depth) {
  return char('i' + depth);
}

} // namespace redcheck::generator

#endif
