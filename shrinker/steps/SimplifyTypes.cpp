#include "lowering/passes/Reductions.h"
#include "shrinker/ProgramEditor.h"
#include "shrinker/Steps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace redcheck::shrinker {

/// Returns the scalar types in the type of `function`, except i1, i32 and
/// index.
static SetVector<Type> collectReplaceableTypes(func::FuncOp function) {
  SetVector<Type> types;
  AttrTypeWalker walker;
  walker.addWalk([&](Type type) {
    if (lowering::getScalarType(type) && type.isIntOrFloat() &&
        !type.isInteger(1) && !type.isInteger(32))
      types.insert(type);
  });
  walker.walk(function.getFunctionType());
  return types;
}

static void replaceType(func::FuncOp function, Type oldType, Type newType) {
  function.walk([&](Operation *op) {
    if (op->getNumResults() != 1 || op->getResult(0).getType() != oldType)
      return;
    ImplicitLocOpBuilder builder(function.getLoc(), op);
    if (auto constant = dyn_cast<arith::ConstantOp>(op))
      constant.setValueAttr(builder.getOneAttr(newType));
    else if (isa<arith::AddFOp>(op) && !isa<FloatType>(newType))
      replaceAndErase(op, arith::AddIOp::create(builder, op->getOperand(0),
                                                op->getOperand(1))
                              .getResult());
  });
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](Type type) {
    return type == oldType ? std::optional(newType) : std::nullopt;
  });
  // The types of other attributes, such as a step, are not value types.
  replacer.addReplacement([](Attribute attribute) {
    return std::pair(attribute, isa<TypeAttr, DictionaryAttr>(attribute)
                                    ? WalkResult::advance()
                                    : WalkResult::skip());
  });
  replacer.recursivelyReplaceElementsIn(function, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}

static void convertInputs(InputSet &inputs, ScalarType oldType,
                          ScalarType newType, bool keepValues) {
  for (auto [position, input] : llvm::enumerate(inputs)) {
    if (input.type != oldType)
      continue;
    Buffer converted = makeCountingBuffer(newType, input.shape, position + 1);
    for (size_t index = 0; keepValues && index < converted.size(); ++index)
      converted.set(index, signExtend(input.get(index), getBitWidth(oldType)));
    converted.sharedOffset = input.sharedOffset;
    converted.layout = input.layout;
    input = std::move(converted);
  }
}

/// Each type has two variants. The first uses i32 with new input values. The
/// second uses f32 for a float, and keeps the values of an integer, since the
/// new ones may hide the failure.
static bool simplifyType(ShrinkCandidate &candidate, Operation *op,
                         unsigned variant) {
  func::FuncOp function = candidate.asUncalledFunction(op);
  if (!function)
    return false;
  SetVector<Type> types = collectReplaceableTypes(function);
  if (variant >= 2 * types.size())
    return false;
  Builder builder(op->getContext());
  Type oldType = types[variant / 2];
  bool isSecondVariant = variant % 2;
  Type newType = isSecondVariant && isa<FloatType>(oldType)
                     ? Type(builder.getF32Type())
                     : builder.getI32Type();
  replaceType(function, oldType, newType);
  if (InputSet *inputs = candidate.getInputs(function))
    convertInputs(*inputs, *lowering::getScalarType(oldType),
                  *lowering::getScalarType(newType),
                  isSecondVariant && oldType.isInteger());
  return true;
}

/// Replaces a scalar type by i32 or f32 throughout a function.
bool simplifyTypes(Shrinker &shrinker) {
  return applyEdit(shrinker, simplifyType, ChangeKind::Substitution);
}

} // namespace redcheck::shrinker
