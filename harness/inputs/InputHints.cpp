#include "harness/inputs/InputHints.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Support/DebugStringHelper.h"

using namespace mlir;

namespace redcheck::harness {

static constexpr int64_t kMinLargeConstant = 256;

/// Returns true if `attribute` is an integer of at least `kMinLargeConstant`,
/// or an affine map that contains one.
static bool containsLargeConstant(Attribute attribute) {
  if (auto integer = dyn_cast<IntegerAttr>(attribute))
    return !integer.getType().isInteger(1) &&
           integer.getValue().sge(kMinLargeConstant);
  bool isLarge = false;
  if (auto map = dyn_cast<AffineMapAttr>(attribute))
    for (AffineExpr result : map.getValue().getResults())
      result.walk([&](AffineExpr expr) {
        auto constant = dyn_cast<AffineConstantExpr>(expr);
        isLarge |= constant && constant.getValue() >= kMinLargeConstant;
      });
  return isLarge;
}

/// Returns text that names the combiner of `op`: its attributes if it is a
/// reduction, its kind if it is an atomic, and otherwise its op name.
static std::string describeCombiner(Operation *op) {
  StringRef name = op->getName().stripDialect();
  if (auto parallel = dyn_cast<affine::AffineParallelOp>(op))
    return parallel.getReductions().empty() ? "" : "max mul";
  if (name.contains("reduc"))
    return debugString(op->getAttrDictionary());
  if (auto atomic = dyn_cast<memref::AtomicRMWOp>(op))
    return stringifyEnum(atomic.getKind()).str();
  return name.str();
}

static void addComparedConstants(Operation *comparison,
                                 std::set<double> &constants) {
  for (Value operand : comparison->getOperands()) {
    APInt integer;
    APFloat floatValue(0.0);
    if (matchPattern(operand, m_ConstantInt(&integer)) &&
        integer.isSignedIntN(53))
      for (int64_t offset : {-1, 0, 1})
        constants.insert(double(integer.getSExtValue() + offset));
    else if (matchPattern(operand, m_ConstantFloat(&floatValue)) &&
             !floatValue.isNaN() &&
             APFloat::isRepresentableBy(floatValue.getSemantics(),
                                        APFloat::IEEEdouble()))
      constants.insert(floatValue.convertToDouble());
  }
}

/// Adds the constant that `op` uses as a step, a divisor or a threshold.
static void addSizeConstants(Operation *op, std::set<int64_t> &constants) {
  constexpr int64_t kMinSize = 8;
  constexpr int64_t kMaxSize = 1 << 16;
  APInt value;
  if (auto loop = dyn_cast<affine::AffineForOp>(op))
    value = loop.getStep();
  else if (!isa<arith::ConstantIndexOp>(op) ||
           !matchPattern(op, m_ConstantInt(&value)))
    return;
  if (value.sge(kMinSize) && value.sle(kMaxSize))
    constants.insert(value.getSExtValue());
}

void InputHints::addModule(ModuleOp module) {
  module.walk([&](Operation *op) {
    launchesKernels |= isa<gpu::LaunchOp, gpu::LaunchFuncOp>(op);
    for (NamedAttribute attribute : op->getAttrDictionary())
      hasLargeConstant |= containsLargeConstant(attribute.getValue());
    addSizeConstants(op, sizeConstants);
    loadsIntegers |= isa<memref::LoadOp, affine::AffineLoadOp>(op) &&
                     op->getResult(0).getType().isIntOrIndex();
    if (isa<arith::CmpIOp, arith::CmpFOp>(op))
      addComparedConstants(op, comparedConstants);
    if (op->getNumResults() == 0 ||
        (!op->getNumRegions() &&
         llvm::all_of(op->getOperandTypes(), std::mem_fn(&Type::isIndex))))
      return;
    std::string description = describeCombiner(op);
    auto containsAny = [&](std::initializer_list<StringRef> keywords) {
      return llvm::any_of(keywords, [&](StringRef keyword) {
        return StringRef(description).contains(keyword);
      });
    };
    selectsElements |= containsAny({"min", "max", "cmp"});
    comparesData |= containsAny({"cmp", "isnan", "isinf", "isfinite"});
    hasExponential |= description == "exp" || description == "exp2";
    // A product that is only summed, as in a dot product, does not saturate.
    bool isElementwiseProduct =
        containsAny({"mul"}) && op->getNumOperands() == 2 &&
        llvm::all_of(op->getUsers(), [](Operation *user) {
          return user->getName().stripDialect().starts_with("add");
        });
    saturates |= (containsAny({"mul"}) && !isElementwiseProduct) ||
                 description == "andi" || description == "ori" ||
                 containsAny({"and>", " or>", "<or>"});
  });
}

} // namespace redcheck::harness
