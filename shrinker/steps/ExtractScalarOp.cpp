#include "lowering/passes/Reductions.h"
#include "shrinker/ProgramEditor.h"
#include "shrinker/Steps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;

namespace redcheck::shrinker {

static bool isScalarArithOp(Operation *op) {
  auto isScalar = [](Type type) {
    return lowering::getScalarType(type).has_value();
  };
  return isa_and_present<arith::ArithDialect>(op->getDialect()) &&
         op->getNumOperands() &&
         llvm::all_of(op->getOperandTypes(), isScalar) &&
         llvm::all_of(op->getResultTypes(), isScalar);
}

/// Prints a function that applies a copy of `op` to its arguments. Returns an
/// empty string if the copy is invalid with the given types.
static std::string printWrapperFunction(Operation *op, StringRef name,
                                        TypeRange operandTypes,
                                        TypeRange resultTypes) {
  lowering::OwnedModule module = ModuleOp::create(op->getLoc());
  auto builder =
      ImplicitLocOpBuilder::atBlockBegin(op->getLoc(), module->getBody());
  auto function = func::FuncOp::create(
      builder, name, builder.getFunctionType(operandTypes, resultTypes));
  builder.setInsertionPointToStart(function.addEntryBlock());
  Operation *copy = builder.create(op->getLoc(), op->getName().getIdentifier(),
                                   function.getArguments(), resultTypes,
                                   op->getAttrDictionary().getValue());
  func::ReturnOp::create(builder, copy->getResults());
  lowering::FirstErrorHandler handler(op->getContext());
  return succeeded(verify(*module)) ? lowering::printBody(*module) : "";
}

/// Tries `op` alone, with `indexType` in the place of index. Its first operand
/// is `firstValue`, and the others are 5.
static bool tryIsolatedOp(Shrinker &shrinker, Operation *op, Type indexType,
                          int64_t firstValue) {
  auto replaceIndex = [&](TypeRange types) {
    return llvm::map_to_vector(
        types, [&](Type type) { return type.isIndex() ? indexType : type; });
  };
  SmallVector<Type> operandTypes = replaceIndex(op->getOperandTypes());
  return shrinker.tryChange([&](TestCase &candidate) {
    candidate.source = printWrapperFunction(op, candidate.entry, operandTypes,
                                            replaceIndex(op->getResultTypes()));
    candidate.schedule.reset();
    InputSet inputs;
    for (Type type : operandTypes) {
      ScalarType scalarType = *lowering::getScalarType(type);
      inputs.push_back(Buffer::createScalar(
          scalarType,
          encodeNumber(scalarType, inputs.empty() ? firstValue : 5)));
    }
    candidate.inputs = {inputs};
    return !candidate.source.empty();
  });
}

/// Tries each scalar op as a function of its own, so that a bug in one op gets
/// the same signature wherever the op was.
bool extractScalarOp(Shrinker &shrinker) {
  const TestCase &best = shrinker.getBest();
  if (!ProgramEditor::canEdit(shrinker) ||
      !shrinker.getDiagnostic().inputSetIndex || best.entry.empty() ||
      best.config.isLowered())
    return false;
  Builder builder(&shrinker.getContext());
  lowering::OwnedModule module =
      cantFail(lowering::parseModule(best.source, "", shrinker.getContext()));
  WalkResult result = module->walk([&](Operation *op) {
    if (!isScalarArithOp(op))
      return WalkResult::advance();
    for (Type indexType :
         std::array<Type, 2>{builder.getI32Type(), builder.getIndexType()})
      for (int64_t firstValue : {3, -3})
        if (tryIsolatedOp(shrinker, op, indexType, firstValue))
          return WalkResult::interrupt();
    return WalkResult::advance();
  });
  return result.wasInterrupted();
}

} // namespace redcheck::shrinker
