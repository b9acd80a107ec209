#include "shrinker/ShrinkCandidate.h"

#include "mlir/IR/Iterators.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;

namespace redcheck::shrinker {

func::FuncOp ShrinkCandidate::asUncalledFunction(Operation *op) const {
  auto function = dyn_cast_or_null<func::FuncOp>(op);
  return function && !function.isExternal() &&
                 SymbolTable::symbolKnownUseEmpty(function, module)
             ? function
             : nullptr;
}

func::FuncOp ShrinkCandidate::getUncalledParent(Operation *op) const {
  return asUncalledFunction(
      op->getParentWithTrait<OpTrait::IsIsolatedFromAbove>());
}

InputSet *ShrinkCandidate::getInputs(func::FuncOp function) const {
  return function.getName() == entry ? inputs : nullptr;
}

bool ShrinkCandidate::removeUnusedArgument(Operation *op,
                                           unsigned variant) const {
  func::FuncOp function = asUncalledFunction(op);
  if (!function)
    return false;
  for (unsigned index = 0; index < function.getNumArguments(); ++index)
    if (function.getArgument(index).use_empty() && variant-- == 0) {
      if (InputSet *arguments = getInputs(function))
        arguments->erase(arguments->begin() + index);
      return succeeded(function.eraseArgument(index));
    }
  return false;
}

bool ShrinkCandidate::removeDeadCode() {
  bool isChanged = false;
  module.walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    if (op != module && !op->hasTrait<OpTrait::IsTerminator>() &&
        isOpTriviallyDead(op)) {
      op->erase();
      isChanged = true;
      return;
    }
    while (removeUnusedArgument(op, 0))
      isChanged = true;
  });
  return isChanged;
}

Buffer makeCountingBuffer(ScalarType type, std::vector<int64_t> shape,
                          size_t firstValue) {
  Buffer buffer = Buffer::createZeroed(type, std::move(shape));
  for (size_t index = 0; index < buffer.size(); ++index)
    buffer.set(index, encodeNumber(type, int64_t(firstValue + index)));
  return buffer;
}

void replaceAndErase(Operation *op, ValueRange values) {
  op->replaceAllUsesWith(values);
  op->erase();
}

} // namespace redcheck::shrinker
