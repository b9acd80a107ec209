#include "generator/loops/Ranges.h"

#include "generator/loops/Walk.h"

#include <algorithm>

namespace redcheck::generator {

static int64_t floorDivide(int64_t dividend, int64_t divisor) {
  return dividend / divisor - (dividend % divisor < 0);
}

Interval RangeAnalysis::getRange(const IndexExpr &indexExpr) const {
  auto getSymbolRange = [&](Id id) {
    return Interval{symbols[id].low, symbols[id].high};
  };
  Interval sum{indexExpr.offset, indexExpr.offset};
  for (const Term &term : indexExpr.terms) {
    Interval termRange =
        term.isSymbol ? getSymbolRange(term.id) : loops[term.id].inductionRange;
    sum.low +=
        std::min(termRange.low * term.factor, termRange.high * term.factor);
    sum.high +=
        std::max(termRange.low * term.factor, termRange.high * term.factor);
  }
  if (indexExpr.divisionKind == IndexExpr::DivisionKind::None)
    return sum;
  Interval divisorRange = indexExpr.divisorSymbol
                              ? getSymbolRange(*indexExpr.divisorSymbol)
                              : Interval{indexExpr.divisor, indexExpr.divisor};
  if (indexExpr.divisionKind == IndexExpr::DivisionKind::Mod)
    return {0, divisorRange.high - 1};
  auto divide = [&](int64_t dividend, int64_t divisor) {
    return indexExpr.divisionKind == IndexExpr::DivisionKind::CeilDiv
               ? -floorDivide(-dividend, divisor)
               : floorDivide(dividend, divisor);
  };
  return {std::min(divide(sum.low, divisorRange.low),
                   divide(sum.low, divisorRange.high)),
          std::max(divide(sum.high, divisorRange.low),
                   divide(sum.high, divisorRange.high))};
}

Interval RangeAnalysis::getLowerBoundRange(const Loop &loop) const {
  Interval value = getRange(loop.lower.value);
  Interval limit = loop.lower.limit ? getRange(*loop.lower.limit) : value;
  return {std::max(value.low, limit.low), std::max(value.high, limit.high)};
}

Interval RangeAnalysis::getUpperBoundRange(const Loop &loop) const {
  Interval value = getRange(loop.upper.value);
  Interval limit = loop.upper.limit ? getRange(*loop.upper.limit) : value;
  return {std::min(value.low, limit.low), std::min(value.high, limit.high)};
}

Interval RangeAnalysis::getInductionVariableRange(const Loop &loop) const {
  return {getLowerBoundRange(loop).low, getUpperBoundRange(loop).high - 1};
}

Interval RangeAnalysis::getControlRange(const Loop &loop) const {
  Interval lower = getLowerBoundRange(loop);
  Interval upper = getUpperBoundRange(loop);
  return {std::min(lower.low, upper.low),
          std::max(lower.high, upper.high + getRange(loop.step).high - 1)};
}

void RangeAnalysis::enterLoop(const Loop &loop) {
  Interval inductionRange = getInductionVariableRange(loop);
  loops.push_back({&loop,
                   {inductionRange.low,
                    std::max(inductionRange.low, inductionRange.high)}});
}

bool RangeAnalysis::isAffine(const IndexExpr &indexExpr) const {
  return std::ranges::all_of(indexExpr.terms, [&](const Term &term) {
    return term.isSymbol || generator::isAffine(getLoop(term.id).form);
  });
}

bool RangeAnalysis::isPositive(const IndexExpr &indexExpr) const {
  return getRange(indexExpr).low > 0 ||
         std::ranges::any_of(loops, [&](const EnclosingLoop &enclosing) {
           return enclosing.inductionRange.low >= 0 &&
                  enclosing.loop->upper.value == indexExpr;
         });
}

namespace {

/// Computes the range of the subscripts of each array.
class AccessCollector {
public:
  AccessCollector(const Program &program, std::span<const Symbol> symbols,
                  bool skipsEmptyLoops)
      : ranges(symbols), skipsEmptyLoops(skipsEmptyLoops) {
    for (const Array &array : program.arrays)
      accessRanges.emplace_back(array.rank, Interval{0, INT32_MIN});
    visitBlock(program.body, 1);
  }

  /// The subscript ranges by array ID and dimension. `low` is never positive.
  std::vector<std::vector<Interval>> accessRanges;
  double maxStatementCount = 0;

private:
  void recordAccess(const LValue &lvalue) {
    for (size_t dim = 0; dim < lvalue.subscripts.size(); ++dim) {
      Interval range = ranges.getRange(lvalue.subscripts[dim]);
      range.high +=
          dim + 1 == lvalue.subscripts.size() ? lvalue.laneCount - 1 : 0;
      Interval &merged = accessRanges[lvalue.id][dim];
      merged = {std::min(merged.low, range.low),
                std::max(merged.high, range.high)};
    }
  }

  void visitBlock(const Block &block, double executionCount) {
    for (const Statement &statement : block) {
      maxStatementCount += executionCount;
      const Loop *loop = statement.getIf<Loop>();
      if (!loop) {
        std::visit(
            [&](const auto &node) {
              walk(node, [&](const LValue &lvalue) { recordAccess(lvalue); });
            },
            statement.node);
        visitBlock(statement.body, executionCount);
        visitBlock(statement.elseBody, executionCount);
        continue;
      }
      Interval inductionRange = ranges.getInductionVariableRange(*loop);
      if (inductionRange.empty() && skipsEmptyLoops)
        continue;
      int64_t tripCount = ((inductionRange.high - inductionRange.low) /
                           ranges.getRange(loop->step).low) +
                          1;
      ranges.enterLoop(*loop);
      visitBlock(statement.body,
                 executionCount * double(std::max<int64_t>(tripCount, 0)));
      ranges.exitLoop();
    }
  }

  RangeAnalysis ranges;
  bool skipsEmptyLoops;
};

} // namespace

static std::vector<std::vector<int64_t>>
computeArraySizes(const Program &program, const AccessCollector &collector,
                  const std::vector<std::vector<int64_t>> &shifts,
                  int64_t minSize) {
  std::vector<std::vector<int64_t>> sizes = shifts;
  for (size_t id = 0; id < sizes.size(); ++id)
    for (size_t dim = 0; dim < sizes[id].size(); ++dim)
      sizes[id][dim] =
          std::max(shifts[id][dim] + collector.accessRanges[id][dim].high + 1,
                   minSize) +
          program.arrays[id].padding;
  for (size_t id = 0; id < sizes.size(); ++id) {
    const Array &view = program.arrays[id];
    for (size_t dim = 0; view.isView() && dim < view.rank; ++dim) {
      int64_t requiredSize =
          view.storage == Array::Storage::StridedSubview  ? 2 * sizes[id][dim]
          : view.storage == Array::Storage::OffsetSubview ? sizes[id][dim] + 1
                                                          : sizes[id][dim];
      sizes[view.base][dim] = std::max(sizes[view.base][dim], requiredSize);
    }
  }
  return sizes;
}

Extents Extents::compute(const Program &program) {
  AccessCollector collector(program, program.symbols,
                            /*skipsEmptyLoops=*/false);
  Extents extents{.maxStatementCount = collector.maxStatementCount};
  for (const std::vector<Interval> &dims : collector.accessRanges) {
    std::vector<int64_t> &shifts = extents.shifts.emplace_back();
    for (const Interval &dim : dims)
      shifts.push_back(-dim.low);
  }
  extents.sizes = computeArraySizes(program, collector, extents.shifts, 1);
  return extents;
}

std::vector<std::vector<int64_t>>
Extents::computeSizes(const Program &program,
                      std::span<const Symbol> symbols) const {
  return computeArraySizes(
      program, AccessCollector(program, symbols, /*skipsEmptyLoops=*/true),
      shifts, 0);
}

} // namespace redcheck::generator
