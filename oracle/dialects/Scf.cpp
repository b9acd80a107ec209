#include "machine/Comparisons.h"
#include "oracle/Combiners.h"
#include "oracle/Loops.h"
#include "oracle/OpTable.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace redcheck::oracle {

static void translateScfFor(Translator &translator, scf::ForOp op) {
  translateSequentialLoop(translator, op,
                          {translator.getReg(op.getLowerBound()),
                           translator.getReg(op.getUpperBound()),
                           translator.getReg(op.getStep())},
                          op.getUnsignedCmp() ? machine::kUnsigned : 0);
}

static SmallVector<LoopRange> getLoopRanges(Translator &translator,
                                            const auto &lowerBounds,
                                            const auto &upperBounds,
                                            const auto &steps) {
  SmallVector<LoopRange> ranges;
  for (auto [lower, upper, step] :
       llvm::zip_equal(lowerBounds, upperBounds, steps))
    ranges.push_back({translator.getReg(lower), translator.getReg(upper),
                      translator.getReg(step)});
  return ranges;
}

static void translateScfParallel(Translator &translator, scf::ParallelOp op) {
  translator.assignValues(op.getResults(), op.getInitVals());
  auto ranges = getLoopRanges(translator, op.getLowerBound(),
                              op.getUpperBound(), op.getStep());
  translateParallelLoop(translator, op, ranges, [&](ValueRange operands) {
    for (auto [result, operand, combiner] :
         llvm::zip_equal(op.getResults(), operands,
                         op.getBody()->getTerminator()->getRegions()))
      translator.copy(translator.getReg(result),
                      emitUnorderedCombine(translator, combiner.front(),
                                           translator.getReg(result),
                                           translator.getReg(operand)),
                      translator.countRegisters(result.getType()));
  });
  for (auto [result, combiner] : llvm::zip_equal(
           op.getResults(), op.getBody()->getTerminator()->getRegions()))
    markResultAsSum(translator, combiner.getArgument(0), result);
}

static void translateForall(Translator &translator, scf::ForallOp op) {
  if (op.getNumResults())
    translator.throwUnsupported(
        "shared outputs are tensors, which are not supported");
  auto ranges = getLoopRanges(translator, op.getMixedLowerBound(),
                              op.getMixedUpperBound(), op.getMixedStep());
  translateParallelLoop(translator, op, ranges, [](ValueRange) {});
}

static void translateScfIf(Translator &translator, scf::IfOp op) {
  translateConditional(translator, op, translator.getReg(op.getCondition()));
}

static void translateWhile(Translator &translator, scf::WhileOp op) {
  auto headerLabel = translator.createLabel();
  translator.assignValues(op.getBeforeArguments(), op.getInits());
  translator.bind(headerLabel);
  unsigned previousLoopCount = translator.loopCount;
  OperandRange conditionOperands =
      translator.translateBlockBody(*op.getBeforeBody());
  translator.emitIf(translator.getReg(conditionOperands.front()), [&] {
    translator.assignValues(op.getAfterArguments(),
                            conditionOperands.drop_front());
    translator.assignValues(op.getBeforeArguments(),
                            translator.translateBlockBody(*op.getAfterBody()));
    translator.recordLoop(previousLoopCount);
    translator.jumpTo(headerLabel);
  });
  translator.assignValues(op.getResults(), conditionOperands.drop_front());
  for (auto [iterArg, result] :
       llvm::zip_equal(op.getAfterArguments(), op.getResults()))
    markResultAsSum(translator, iterArg, result);
}

static void translateIndexSwitch(Translator &translator,
                                 scf::IndexSwitchOp op) {
  auto exitLabel = translator.createLabel();
  Op compareEqual = machine::getIntegerComparison("eq", ScalarType::Index);
  for (auto [value, region] :
       llvm::zip_equal(op.getCases(), op.getCaseRegions()))
    translator.emitIf(translator.emit(compareEqual,
                                      translator.getReg(op.getArg()),
                                      translator.getConstant(value)),
                      [&] {
                        translator.translateRegion(region, op.getResults());
                        translator.jumpTo(exitLabel);
                      });
  translator.translateRegion(op.getDefaultRegion(), op.getResults());
  translator.bind(exitLabel);
}

static void translateExecuteRegion(Translator &translator,
                                   scf::ExecuteRegionOp op) {
  translator.translateRegion(op.getRegion(), op.getResults());
}

void addScfOps(OpTable &table) {
  table.add(translateScfFor);
  table.add(translateScfParallel);
  table.add(translateForall);
  table.add(translateScfIf);
  table.add(translateWhile);
  table.add(translateIndexSwitch);
  table.add(translateExecuteRegion);
}

} // namespace redcheck::oracle
