#include "machine/Comparisons.h"
#include "machine/ControlOps.h"
#include "machine/FloatOps.h"
#include "machine/IntegerOps.h"
#include "oracle/OpTable.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace redcheck::oracle {

using namespace machine;
namespace arith = mlir::arith;

static void translateArithConstant(Translator &translator,
                                   arith::ConstantOp op) {
  translator.defineConstant(op, op.getValue());
}

static void translateCmpI(Translator &translator, arith::CmpIOp op) {
  translateStep(translator, op,
                getIntegerComparison(stringifyEnum(op.getPredicate()),
                                     translator.getScalarType(op.getLhs())));
}

static void translateCmpF(Translator &translator, arith::CmpFOp op) {
  translateStep(translator, op,
                getFloatComparison(stringifyEnum(op.getPredicate()),
                                   translator.getScalarType(op.getLhs())));
}

static void translateAddExtended(Translator &translator,
                                 arith::AddUIExtendedOp op) {
  ScalarType type = translator.getScalarType(op.getLhs());
  translator.emitElementwise(op.getSum(), {addInt, type}, op.getOperands());
  translator.emitElementwise(op.getOverflow(),
                             getIntegerComparison("ult", type),
                             {op.getSum(), op.getLhs()});
}

template <typename OpType, Flags Signedness>
static void translateMulExtended(Translator &translator, OpType op) {
  ScalarType type = translator.getScalarType(op.getLhs());
  translator.emitElementwise(op.getLow(), {mulInt, type}, op.getOperands());
  translator.emitElementwise(op.getHigh(), {mulHighInt, type, 0, Signedness},
                             op.getOperands());
}

void addArithOps(OpTable &table) {
  table.add(translateArithConstant);
  table.add(translateCmpI);
  table.add(translateCmpF);
  table.add(translateAddExtended);
  table.add(translateMulExtended<arith::MulSIExtendedOp, 0>);
  table.add(translateMulExtended<arith::MulUIExtendedOp, kUnsigned>);
  table.addStep("arith.select", machine::select);

  table.addStep("arith.addi", addInt);
  table.addStep("arith.subi", subInt);
  table.addStep("arith.muli", mulInt);
  table.addStep("arith.divsi", divInt);
  table.addStep("arith.divui", divInt, kUnsigned);
  table.addStep("arith.ceildivsi", ceilDivInt);
  table.addStep("arith.ceildivui", ceilDivInt, kUnsigned);
  table.addStep("arith.floordivsi", floorDivInt);
  table.addStep("arith.remsi", remInt);
  table.addStep("arith.remui", remInt, kUnsigned);
  table.addStep("arith.andi", andInt);
  table.addStep("arith.ori", orInt);
  table.addStep("arith.xori", xorInt);
  table.addStep("arith.shli", shiftLeft);
  table.addStep("arith.shrsi", shiftRight);
  table.addStep("arith.shrui", shiftRight, kUnsigned);
  table.addStep("arith.minsi", minInt);
  table.addStep("arith.minui", minInt, kUnsigned);
  table.addStep("arith.maxsi", maxInt);
  table.addStep("arith.maxui", maxInt, kUnsigned);

  table.addStep("arith.addf", addFloat);
  table.addStep("arith.subf", subFloat);
  table.addStep("arith.mulf", mulFloat);
  table.addStep("arith.divf", divFloat);
  table.addFunction("arith.remf", "fmod");
  table.addStep("arith.negf", negFloat);
  table.addStep("arith.minimumf", minimumFloat);
  table.addStep("arith.maximumf", maximumFloat);
  table.addStep("arith.minnumf", minNumFloat);
  table.addStep("arith.maxnumf", maxNumFloat);

  table.addConversion("arith.extsi", resizeInt);
  table.addConversion("arith.extui", resizeInt, kUnsigned);
  table.addConversion("arith.trunci", resizeInt);
  table.addConversion("arith.index_cast", resizeInt);
  table.addConversion("arith.index_castui", resizeInt, kUnsigned);
  table.addConversion("arith.extf", floatToFloat);
  table.addConversion("arith.truncf", floatToFloat);
  table.addConversion("arith.sitofp", intToFloat);
  table.addConversion("arith.uitofp", intToFloat, kUnsigned);
  table.addConversion("arith.fptosi", floatToInt);
  table.addConversion("arith.fptoui", floatToInt, kUnsigned);
  table.addConversion("arith.bitcast", bitcast);
}

} // namespace redcheck::oracle
