#include "oracle/dialects/ControlFlow.h"

#include "machine/Comparisons.h"
#include "machine/ControlOps.h"

#include "oracle/OpTable.h"
#include "oracle/RunnerUtils.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;

namespace redcheck::oracle {

void translateCall(Translator &translator, Operation *op) {
  auto call = cast<CallOpInterface>(op);
  auto callee = dyn_cast_or_null<FunctionOpInterface>(
      call.resolveCallableInTable(&translator.symbols));
  if (!callee)
    translator.throwUnsupported("the callee is not a function");
  if (callee.isExternal())
    return translateRuntimeCall(translator, op, callee.getName());
  translator.assignValues(callee.getArguments(), call.getArgOperands());
  Regs resultRegs = translator.emitCall(callee);
  for (auto [result, source] : llvm::zip_equal(op->getResults(), resultRegs))
    translator.copy(translator.defineValue(result), source,
                    translator.countRegisters(result.getType()));
}

void translateReturn(Translator &translator, Operation *op) {
  translator.emitReturn(op->getOperands());
}

static void emitBranchToSuccessor(Translator &translator, Operation *op,
                                  unsigned index) {
  translator.emitBranch(op->getSuccessor(index),
                        cast<BranchOpInterface>(op)
                            .getSuccessorOperands(index)
                            .getForwardedOperands());
}

void translateBranch(Translator &translator, Operation *op) {
  emitBranchToSuccessor(translator, op, 0);
}

void translateConditionalBranch(Translator &translator, Operation *op) {
  // In SPIR-V an undefined value is an arbitrary value, so branching on it does
  // not fault.
  bool isConcrete = op->getName().getDialectNamespace() == "spirv";
  translator.emitIf(
      translator.getReg(op->getOperand(0)),
      [&] { emitBranchToSuccessor(translator, op, 0); },
      isConcrete ? machine::kHardwareSemantics : 0);
  emitBranchToSuccessor(translator, op, 1);
}

static void translateSwitch(Translator &translator, cf::SwitchOp op) {
  Op compareEqual = machine::getIntegerComparison(
      "eq", translator.getScalarType(op.getFlag()));
  if (std::optional<DenseIntElementsAttr> cases = op.getCaseValues())
    for (auto [index, value] : llvm::enumerate(cases->getValues<APInt>()))
      translator.emitIf(
          translator.emit(compareEqual, translator.getReg(op.getFlag()),
                          translator.getConstant(value.getZExtValue())),
          [&] { emitBranchToSuccessor(translator, op, index + 1); });
  emitBranchToSuccessor(translator, op, 0);
}

static void translateAssert(Translator &translator, cf::AssertOp op) {
  translator.emitAssert(translator.getReg(op.getArg()),
                        "assertion failed: " + op.getMsg().str());
}

static void translatePoison(Translator &translator, ub::PoisonOp op) {
  translator.defineValue(op);
}

void translateUnreachable(Translator &translator, Operation *) {
  translator.emitWithoutResult({machine::unreachable});
}

void addControlFlowOps(OpTable &table) {
  table.add("func.call", translateCall);
  table.add("func.return", translateReturn);
  table.add("cf.br", translateBranch);
  table.add("cf.cond_br", translateConditionalBranch);
  table.add(translateSwitch);
  table.add(translateAssert);
  table.add(translatePoison);
  // OpenMP reduction declarations use this op for their identities.
  table.add("llvm.mlir.constant", [](Translator &translator, Operation *op) {
    translator.defineConstant(op->getResult(0), op->getAttr("value"));
  });
  table.add("ub.unreachable", translateUnreachable);
}

} // namespace redcheck::oracle
