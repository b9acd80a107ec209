#include "lowering/passes/Reductions.h"
#include "oracle/Executable.h"
#include "shrinker/ProgramEditor.h"
#include "shrinker/Steps.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace redcheck::shrinker {

static bool replaceWithArgument(ShrinkCandidate &candidate, Operation *op,
                                unsigned variant) {
  constexpr int64_t kMaxElements = 1 << 16;
  func::FuncOp function = candidate.getUncalledParent(op);
  if (variant || !function || op->getNumResults() != 1 || op->use_empty())
    return false;
  Type type = op->getResult(0).getType();
  auto memref = dyn_cast<MemRefType>(type);
  std::optional<ScalarType> scalarType =
      lowering::getScalarType(memref ? memref.getElementType() : type);
  Attribute constant;
  if (!scalarType ||
      (memref &&
       (!memref.hasStaticShape() || memref.getNumElements() > kMaxElements)) ||
      (matchPattern(op, m_Constant(&constant)) && type.isIndex()))
    return false;
  Buffer input = makeCountingBuffer(
      *scalarType, memref ? memref.getShape().vec() : std::vector<int64_t>(),
      function.getNumArguments() + 1);
  if (constant)
    input = expectedToStdOptional(oracle::convertAttributeToBuffer(constant))
                .value_or(input);
  if (InputSet *inputs = candidate.getInputs(function))
    inputs->push_back(std::move(input));
  (void)function.insertArgument(function.getNumArguments(), type, nullptr,
                                op->getLoc());
  replaceAndErase(op, function.getArguments().back());
  return true;
}

/// Replaces a result by a new function argument. The input is the value of a
/// constant, and small integers for any other op.
bool replaceWithArguments(Shrinker &shrinker) {
  return applyEdit(shrinker, replaceWithArgument);
}

/// After an out-of-bounds access, replaces loads by arguments, so that an extra
/// iteration gives a wrong result instead of undefined behaviour.
bool replaceLoadsWithArguments(Shrinker &shrinker) {
  auto replaceLoad = [](ShrinkCandidate &candidate, Operation *op,
                        unsigned variant) {
    return hasSingleEffect<MemoryEffects::Read>(op) &&
           replaceWithArgument(candidate, op, variant);
  };
  return shrinker.getDiagnostic().kind == FailureKind::OutOfBounds &&
         applyEdit(shrinker, replaceLoad);
}

} // namespace redcheck::shrinker
