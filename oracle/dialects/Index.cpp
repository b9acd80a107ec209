#include "machine/Comparisons.h"
#include "machine/IntegerOps.h"
#include "oracle/OpTable.h"

#include "mlir/Dialect/Index/IR/IndexOps.h"

namespace redcheck::oracle {

using namespace machine;

template <typename OpType>
static void translateIndexConstant(Translator &translator, OpType op) {
  translator.defineConstant(op, op.getValueAttr());
}

static void translateSizeOf(Translator &translator, mlir::index::SizeOfOp op) {
  if (translator.options.requireNarrowIndex)
    translator.throwUnsupported("the result depends on the index width");
  translator.defineAlias(
      op, translator.getConstant(getBitWidth(ScalarType::Index)));
}

static void translateCmp(Translator &translator, mlir::index::CmpOp op) {
  translateStep(
      translator, op,
      getIntegerComparison(stringifyEnum(op.getPred()), ScalarType::Index));
}

void addIndexOps(OpTable &table) {
  table.add(translateIndexConstant<mlir::index::ConstantOp>);
  table.add(translateIndexConstant<mlir::index::BoolConstantOp>);
  table.add(translateSizeOf);
  table.add(translateCmp);
  table.addStep("index.add", addInt);
  table.addStep("index.sub", subInt);
  table.addStep("index.mul", mulInt);
  table.addStep("index.divs", divInt);
  table.addStep("index.divu", divInt, kUnsigned);
  table.addStep("index.ceildivs", ceilDivInt);
  table.addStep("index.ceildivu", ceilDivInt, kUnsigned);
  table.addStep("index.floordivs", floorDivInt);
  table.addStep("index.rems", remInt);
  table.addStep("index.remu", remInt, kUnsigned);
  table.addStep("index.mins", minInt);
  table.addStep("index.minu", minInt, kUnsigned);
  table.addStep("index.maxs", maxInt);
  table.addStep("index.maxu", maxInt, kUnsigned);
  table.addStep("index.shl", shiftLeft);
  table.addStep("index.shrs", shiftRight);
  table.addStep("index.shru", shiftRight, kUnsigned);
  table.addStep("index.and", andInt);
  table.addStep("index.or", orInt);
  table.addStep("index.xor", xorInt);
  table.addConversion("index.casts", resizeInt);
  table.addConversion("index.castu", resizeInt, kUnsigned);
}

} // namespace redcheck::oracle
