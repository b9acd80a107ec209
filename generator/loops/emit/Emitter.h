#ifndef REDCHECK_GENERATOR_LOOPS_EMIT_EMITTER_H
#define REDCHECK_GENERATOR_LOOPS_EMIT_EMITTER_H

#include "generator/Syntax.h"
#include "generator/loops/Ranges.h"

#include <map>

namespace redcheck::generator {

/// Prints a normalized program as MLIR. An `emit` method that returns a string
/// returns the SSA name of its result. A `format` method returns a fragment of
/// an op, and may emit ops that compute its operands.
class Emitter {
public:
  explicit Emitter(const Program &program)
      : program(program), extents(Extents::compute(program)),
        ranges(program.symbols) {}

  /// Returns the text of the function and of the private functions that it
  /// calls.
  std::string emitProgram();

private:
  /// The current SSA name of each variable and array, indexed by ID. The name
  /// is empty if the variable or array is not in scope.
  struct Bindings {
    StringList variables;
    StringList arrays;
  };
  /// The variables that an op with regions yields, and their types.
  struct CarriedVariables {
    std::vector<Id> ids;
    StringList types;
  };
  /// The loops that form the dimensions of one loop op, outermost first.
  using Dimensions = std::vector<const Loop *>;

  // Function.cpp
  template <typename... Pieces>
  void emitLine(const Pieces &...pieces) {
    text.append(2 * indent, ' ');
    (appendPiece(text, pieces), ...);
    text += '\n';
  }
  std::string createValueName() { return concat("%", valueCount++); }
  /// Emits an op with one result, whose text is the concatenation of `pieces`.
  template <typename... Pieces>
  std::string emitOp(const Pieces &...pieces) {
    std::string name = createValueName();
    emitLine(name, " = ", pieces...);
    return name;
  }
  std::string emitConstant(ScalarType type, uint64_t bits);
  std::string emitNumber(ScalarType type, int64_t value) {
    return emitConstant(type, encodeNumber(type, value));
  }
  std::string formatMemRefType(Id array) const;
  void emitArrayDefinitions();
  void emitFill(Id array);

  // Indices.cpp
  /// Returns `indexExpr` in affine syntax. If `dims` and `symbols` are given,
  /// adds the operands to them and refers to each by position, as in "d0".
  std::string formatAffineExpr(const IndexExpr &indexExpr,
                               StringList *dims = nullptr,
                               StringList *symbols = nullptr);
  /// Returns an affine map of `results` with its operands. If `kind` is "set",
  /// returns an integer set that applies `relation` to each of `results`.
  std::string formatAffineMapOrSet(const std::vector<IndexExpr> &results,
                                   std::string_view kind = "map",
                                   std::string_view relation = "");
  std::string emitInductionVariableAsIndex(size_t depth);
  std::string emitIndex(const IndexExpr &indexExpr);
  std::string emitBound(const Bound &bound, bool isUpper);
  /// Returns the offset that implements `InductionVariable::Bias` for `loop`.
  uint64_t computeBias(const Loop &loop) const;

  // Values.cpp
  std::string emitCast(const std::string &value, ScalarType sourceType,
                       ScalarType targetType);
  std::string emitCombiner(const ReductionKind &kind, ScalarType type,
                           const std::string &lhs, const std::string &rhs);
  std::string emitComparison(std::string_view predicate, ScalarType type,
                             const std::string &lhs, const std::string &rhs);
  std::vector<IndexExpr> getShiftedSubscripts(const LValue &lvalue);
  /// Returns the operand of a load or store, such as "%m0[%i] : memref<4xi32>",
  /// and the prefix of the op name, such as "affine.vector_".
  std::pair<std::string, std::string> formatAccess(const LValue &lvalue);
  std::string emitRead(const LValue &lvalue);
  void emitWrite(const LValue &lvalue, const std::string &value);
  std::string emitValue(const Value &value, ScalarType type);
  std::string emitDivision(const Value &value, const std::string &dividend,
                           ScalarType type);
  std::string emitSelect(const Update &update, const std::string &accumulator,
                         const std::string &value);
  void emitCall(const Update &update, const std::string &value);
  void emitUpdate(const Update &update);

  // Kernels.cpp
  std::string emitCollective(const Value &value, const std::string &operand,
                             ScalarType type);
  void emitLaunch(const Dimensions &dimensions, const Block &body);

  // Control.cpp
  CarriedVariables getCarriedVariables(const Statement &statement) const;
  StringList lookupValues(const CarriedVariables &carried) const;
  void bindValues(const CarriedVariables &carried, const StringList &values);
  /// Emits `block` as the body of a region in which the induction variables of
  /// `dimensions` are in scope. Returns the values of `carried` at its end.
  StringList emitRegion(const Block &block, const CarriedVariables &carried,
                        const Dimensions &dimensions = {});
  void emitYield(std::string_view op, const StringList &values,
                 const StringList &types);
  std::string getInductionVariableName(size_t depthOffset = 0) const;
  std::string emitScfForBound(const Loop &loop, const Bound &bound,
                              bool isUpper, uint64_t bias);
  std::string formatAffineBound(const Bound &bound, bool isUpper);
  void emitForLoop(const Statement &statement);
  void emitWhileLoop(const Statement &statement);
  std::string formatParallelHeader(const Dimensions &dimensions);
  void emitParallelLoop(const Statement &statement);
  std::string emitCondition(const Branch &branch);
  void emitBranch(const Statement &statement);
  void emitBlock(const Block &block);

  const Program &program;
  Extents extents;
  RangeAnalysis ranges;
  Bindings bindings;
  std::string text;
  size_t indent = 1;
  unsigned valueCount = 0;
  std::string hoistedConstants;
  std::map<std::pair<ScalarType, uint64_t>, std::string> constants;
  /// The definitions of the private functions, keyed by name.
  std::map<std::string, std::string> helperFunctions;
  /// The workgroup attributions of the current kernel.
  StringList workgroupBuffers;
  /// The loop depth of the thread dimension of the current kernel.
  size_t threadDepth = 0;
  /// For each variable that the current parallel loop reduces, its update and
  /// the SSA name of the reduced value.
  std::map<Id, std::pair<const Update *, std::string>> pendingReductions;
  /// The loops that the loop schedule refers to.
  std::vector<const Statement *> scheduledLoops;
};

} // namespace redcheck::generator

#endif
