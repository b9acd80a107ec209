#ifndef REDCHECK_SHRINKER_SHRINKER_H
#define REDCHECK_SHRINKER_SHRINKER_H

#include "shrinker/InterestingnessTest.h"

#include "mlir/IR/MLIRContext.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace redcheck::shrinker {

/// Holds the smallest interesting case so far. The functions in Steps.h propose
/// smaller ones.
class Shrinker {
public:
  /// `initial` must be interesting and have at most one input set. The shrinker
  /// stops testing once the costs add up to `budget`.
  Shrinker(TestCase initial, InterestingnessTest &test, size_t budget,
           mlir::MLIRContext &context)
      : best(std::move(initial)), test(test), budget(budget), context(context) {
  }

  /// Adopts `candidate` and returns true if it is interesting.
  bool tryCandidate(TestCase candidate,
                    ChangeKind change = ChangeKind::Removal) {
    if (isBudgetExhausted())
      return false;
    auto [isInteresting, cost] = test.evaluate(candidate, change);
    budget -= std::min(budget, cost);
    if (isInteresting)
      best = std::move(candidate);
    return isInteresting;
  }

  /// Applies `change` to a copy of the best case, and tries the copy if
  /// `change` returns true.
  bool tryChange(llvm::function_ref<bool(TestCase &)> change) {
    TestCase candidate = best;
    return change(candidate) && tryCandidate(std::move(candidate));
  }

  bool isBudgetExhausted() const { return budget == 0; }
  const TestCase &getBest() const { return best; }
  const Diagnostic &getDiagnostic() const { return test.getDiagnostic(); }
  mlir::MLIRContext &getContext() const { return context; }

private:
  TestCase best;
  InterestingnessTest &test;
  size_t budget;
  mlir::MLIRContext &context;
};

} // namespace redcheck::shrinker

#endif
