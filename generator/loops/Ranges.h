#ifndef REDCHECK_GENERATOR_LOOPS_RANGES_H
#define REDCHECK_GENERATOR_LOOPS_RANGES_H

#include "generator/loops/Program.h"

#include <span>

namespace redcheck::generator {

/// A closed interval of integers.
struct Interval {
  int64_t low = 0;
  int64_t high = 0;

  bool empty() const { return high < low; }
};

/// Computes the ranges of index expressions at a point in a loop nest.
class RangeAnalysis {
public:
  explicit RangeAnalysis(std::span<const Symbol> symbols) : symbols(symbols) {}

  Interval getRange(const IndexExpr &indexExpr) const;
  Interval getLowerBoundRange(const Loop &loop) const;
  Interval getUpperBoundRange(const Loop &loop) const;
  /// Returns an empty interval if `loop` never executes.
  Interval getInductionVariableRange(const Loop &loop) const;
  /// Returns the range of all values that the loop op computes with: its
  /// bounds, and the induction variable after the last increment.
  Interval getControlRange(const Loop &loop) const;

  void enterLoop(const Loop &loop);
  void exitLoop() { loops.pop_back(); }
  size_t getDepth() const { return loops.size(); }
  const Loop &getLoop(size_t depth) const { return *loops[depth].loop; }

  /// Returns true if `indexExpr` is a valid operand of an affine op here.
  bool isAffine(const IndexExpr &indexExpr) const;
  /// Returns true if the range of `indexExpr` is positive, or if it is the
  /// upper bound of an enclosing loop whose lower bound is non-negative.
  bool isPositive(const IndexExpr &indexExpr) const;

private:
  struct EnclosingLoop {
    const Loop *loop;
    Interval inductionRange;
  };

  std::span<const Symbol> symbols;
  std::vector<EnclosingLoop> loops;
};

/// The required sizes of the arrays of a program, indexed by array ID and
/// dimension.
struct Extents {
  /// Computes extents that are sufficient for every input set.
  static Extents compute(const Program &program);
  /// Returns the sizes for one input set, in which each of `symbols` has a
  /// single value. An array that is never accessed has no elements apart from
  /// its padding.
  std::vector<std::vector<int64_t>>
  computeSizes(const Program &program, std::span<const Symbol> symbols) const;

  /// The offsets that are added to the subscripts to make them non-negative.
  std::vector<std::vector<int64_t>> shifts;
  std::vector<std::vector<int64_t>> sizes;
  /// An upper bound on the number of executed statements.
  double maxStatementCount = 0;
};

} // namespace redcheck::generator

#endif
