#include "generator/loops/emit/Emitter.h"

#include <algorithm>

namespace redcheck::generator {

using enum ScalarType;

static std::string getSymbolName(Id id) { return concat("%n", int(id)); }

std::string Emitter::emitInductionVariableAsIndex(size_t depth) {
  const Loop &loop = ranges.getLoop(depth);
  std::string name = {'%', getInductionVariableLetter(depth)};
  ScalarType type = loop.inductionVariable.type;
  if (uint64_t bias = computeBias(loop))
    name = emitOp("arith.subi ", name, ", ", emitConstant(type, bias), " : ",
                  stringifyScalarType(type));
  if (type == Index)
    return name;
  return emitOp(ranges.getControlRange(loop).low < 0 ? "arith.index_cast "
                                                     : "arith.index_castui ",
                name, " : ", stringifyScalarType(type), " to index");
}

uint64_t Emitter::computeBias(const Loop &loop) const {
  using Bias = InductionVariable::Bias;
  const InductionVariable &inductionVariable = loop.inductionVariable;
  if (inductionVariable.bias == Bias::None)
    return 0;
  Interval controlRange = ranges.getControlRange(loop);
  uint64_t sign = getSignBit(getBitWidth(inductionVariable.type));
  uint64_t minValue = inductionVariable.isUnsigned ? 0 : sign;
  uint64_t bias =
      inductionVariable.bias == Bias::NearMax ? minValue - 1 - controlRange.high
      : inductionVariable.bias == Bias::NearMin ? minValue - controlRange.low
                                                : sign - 1 - controlRange.low;
  return bias & getBitMask(getBitWidth(inductionVariable.type));
}

std::string Emitter::formatAffineExpr(const IndexExpr &indexExpr,
                                      StringList *dims, StringList *symbols) {
  auto formatOperand = [](std::string value, StringList *operands,
                          bool isSymbol) {
    if (!operands)
      return isSymbol ? concat("symbol(", value, ")") : value;
    auto found = std::ranges::find(*operands, value);
    size_t position = found - operands->begin();
    if (found == operands->end())
      operands->push_back(std::move(value));
    return concat(isSymbol ? "s" : "d", position);
  };
  StringList summands;
  for (const Term &term : indexExpr.terms)
    summands.push_back(concat(
        term.isSymbol
            ? formatOperand(getSymbolName(term.id), symbols, true)
            : formatOperand(emitInductionVariableAsIndex(term.id), dims, false),
        term.factor == 1 ? "" : concat(" * ", term.factor)));
  if (indexExpr.offset || summands.empty())
    summands.push_back(concat(indexExpr.offset));
  std::string sum = join(summands, " + ");
  if (indexExpr.divisionKind == IndexExpr::DivisionKind::None)
    return sum;
  return concat("(", sum, ")",
                std::array{"", " mod ", " floordiv ",
                           " ceildiv "}[size_t(indexExpr.divisionKind)],
                indexExpr.divisorSymbol
                    ? formatOperand(getSymbolName(*indexExpr.divisorSymbol),
                                    symbols, true)
                    : concat(indexExpr.divisor));
}

std::string Emitter::formatAffineMapOrSet(const std::vector<IndexExpr> &results,
                                          std::string_view kind,
                                          std::string_view relation) {
  StringList dims;
  StringList symbols;
  StringList exprs;
  for (const IndexExpr &indexExpr : results)
    exprs.push_back(
        concat(formatAffineExpr(indexExpr, &dims, &symbols), relation));
  auto formatIdentifiers = [](const char *prefix, size_t count) {
    StringList names;
    while (names.size() < count)
      names.push_back(concat(prefix, names.size()));
    return join(names);
  };
  return concat("affine_", kind, "<(", formatIdentifiers("d", dims.size()),
                ")[", formatIdentifiers("s", symbols.size()),
                relation.empty() ? "] -> (" : "] : (", join(exprs), ")>(",
                join(dims), ")[", join(symbols), "]");
}

std::string Emitter::emitIndex(const IndexExpr &indexExpr) {
  if (indexExpr.isConstant())
    return emitNumber(Index, indexExpr.offset);
  if (indexExpr.usesAffineApply ||
      indexExpr.divisionKind != IndexExpr::DivisionKind::None)
    return emitOp("affine.apply ", formatAffineMapOrSet({indexExpr}));
  std::string sum;
  for (const Term &term : indexExpr.terms) {
    std::string summand = term.isSymbol ? getSymbolName(term.id)
                                        : emitInductionVariableAsIndex(term.id);
    if (term.factor != 1)
      summand = emitOp("arith.muli ", summand, ", ",
                       emitNumber(Index, term.factor), " : index");
    sum = sum.empty() ? summand
                      : emitOp("arith.addi ", sum, ", ", summand, " : index");
  }
  return indexExpr.offset
             ? emitOp("arith.addi ", sum, ", ",
                      emitNumber(Index, indexExpr.offset), " : index")
             : sum;
}

std::string Emitter::emitBound(const Bound &bound, bool isUpper) {
  if (!bound.limit)
    return emitIndex(bound.value);
  if (bound.limit->usesAffineApply || bound.limit->isConstant())
    return emitOp(isUpper ? "affine.min " : "affine.max ",
                  formatAffineMapOrSet({bound.value, *bound.limit}));
  std::string value = emitIndex(bound.value);
  return emitOp(isUpper ? "arith.minsi " : "arith.maxsi ", value, ", ",
                emitIndex(*bound.limit), " : index");
}

} // namespace redcheck::generator
