#include "oracle/invariants/StaticRules.h"

#include "oracle/OpTable.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;

namespace redcheck::oracle {

static bool hasNonPositiveDivisor(Operation *op) {
  bool isFound = false;
  auto checkExprs = [&](ArrayRef<AffineExpr> exprs) {
    for (AffineExpr expr : exprs)
      expr.walk([&](AffineExpr subExpr) {
        auto binary = dyn_cast<AffineBinaryOpExpr>(subExpr);
        auto divisor =
            binary ? dyn_cast<AffineConstantExpr>(binary.getRHS()) : nullptr;
        isFound |= divisor && divisor.getValue() <= 0 &&
                   subExpr.getKind() != AffineExprKind::Add &&
                   subExpr.getKind() != AffineExprKind::Mul;
      });
  };
  for (NamedAttribute attribute : op->getAttrDictionary()) {
    if (auto map = dyn_cast<AffineMapAttr>(attribute.getValue()))
      checkExprs(map.getValue().getResults());
    if (auto set = dyn_cast<IntegerSetAttr>(attribute.getValue()))
      checkExprs(set.getValue().getConstraints());
  }
  return isFound;
}

static bool hasNonPositiveStep(Operation *op) {
  auto loop = dyn_cast<scf::ForOp>(op);
  std::optional<APInt> step = loop ? loop.getConstantStep() : std::nullopt;
  return step &&
         (loop.getUnsignedCmp() ? step->isZero() : step->isNonPositive());
}

static bool hasKnownSizeMismatch(Operation *op) {
  auto launch = dyn_cast<gpu::LaunchFuncOp>(op);
  auto kernel = launch ? SymbolTable::lookupNearestSymbolFrom<gpu::GPUFuncOp>(
                             op, launch.getKernel())
                       : nullptr;
  auto sizesDiffer = [](std::optional<ArrayRef<int32_t>> knownSizes,
                        gpu::KernelDim3 launchSizes) {
    return knownSizes &&
           llvm::any_of(
               llvm::zip(*knownSizes, std::array{launchSizes.x, launchSizes.y,
                                                 launchSizes.z}),
               [](auto pair) {
                 auto [size, value] = pair;
                 return getConstantIntValue(value).value_or(size) != size;
               });
  };
  return kernel && (sizesDiffer(kernel.getKnownBlockSize(),
                                launch.getBlockSizeOperandValues()) ||
                    sizesDiffer(kernel.getKnownGridSize(),
                                launch.getGridSizeOperandValues()));
}

std::optional<std::string> findViolatedRule(ModuleOp module) {
  std::optional<std::string> violatedRule;
  module.walk([&](Operation *op) {
    for (auto [isViolated, rule] :
         {std::pair(&hasNonPositiveDivisor,
                    "an affine divisor must be positive"),
          {&hasNonPositiveStep, "a step must be positive"},
          {&hasKnownSizeMismatch,
           "a launch must have its kernel's known sizes"}})
      if (isViolated(op))
        violatedRule = rule;
  });
  return violatedRule;
}

Operation *findUnknownOp(ModuleOp module) {
  Operation *unknownOp = nullptr;
  module.walk([&](Operation *op) {
    if (op->hasTrait<OpTrait::IsTerminator>() ||
        isa<SymbolOpInterface, ModuleOp>(op) || OpTable::get().findRule(op))
      return WalkResult::advance();
    unknownOp = op;
    return WalkResult::interrupt();
  });
  return unknownOp;
}

} // namespace redcheck::oracle
