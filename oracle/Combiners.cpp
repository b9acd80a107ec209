#include "oracle/Combiners.h"

#include "machine/ControlOps.h"
#include "machine/FloatOps.h"
#include "machine/IntegerOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/Support/SaveAndRestore.h"

#include <cmath>

namespace redcheck::oracle {

using namespace machine;
namespace arith = mlir::arith;

namespace {

struct CombinerInfo {
  /// The spellings as an arith op, an atomic kind, and a vector or gpu
  /// reduction kind.
  std::array<llvm::StringRef, 3> names;
  bool isFloat;
  Step *run;
  Flags flags;
  uint64_t (*getIdentity)(ScalarType);
};

} // namespace

static uint64_t encodeZero(ScalarType) { return 0; }
static uint64_t encodeOne(ScalarType type) { return encodeNumber(type, 1); }
static uint64_t encodeAllOnes(ScalarType type) {
  return getBitMask(getBitWidth(type));
}
static uint64_t encodeSignBit(ScalarType type) {
  return getSignBit(getBitWidth(type));
}
static uint64_t encodeSignedMax(ScalarType type) {
  return encodeSignBit(type) - 1;
}
static uint64_t encodeInfinity(ScalarType type) {
  return encodeFloat(type, INFINITY);
}
static uint64_t encodeNegativeInfinity(ScalarType type) {
  return encodeFloat(type, -INFINITY);
}
static uint64_t encodeNaN(ScalarType type) { return encodeFloat(type, NAN); }

static const auto kCombiners = std::to_array<CombinerInfo>({
    {{"addi", "addi", "add"}, false, addInt, 0, encodeZero},
    {{"muli", "muli", "mul"}, false, mulInt, 0, encodeOne},
    {{"minsi", "mins", "minsi"}, false, minInt, 0, encodeSignedMax},
    {{"maxsi", "maxs", "maxsi"}, false, maxInt, 0, encodeSignBit},
    {{"minui", "minu", "minui"}, false, minInt, kUnsigned, encodeAllOnes},
    {{"maxui", "maxu", "maxui"}, false, maxInt, kUnsigned, encodeZero},
    {{"andi", "andi", "and"}, false, andInt, 0, encodeAllOnes},
    {{"ori", "ori", "or"}, false, orInt, 0, encodeZero},
    {{"xori", "xori", "xor"}, false, xorInt, 0, encodeZero},
    {{"addf", "addf", "add"}, true, addFloat, kReorderable, encodeSignBit},
    {{"mulf", "mulf", "mul"}, true, mulFloat, kReorderable, encodeOne},
    {{"minimumf"}, true, minimumFloat, 0, encodeInfinity},
    {{"maximumf"}, true, maximumFloat, 0, encodeNegativeInfinity},
    {{"minnumf"}, true, minNumFloat, 0, encodeNaN},
    {{"maxnumf"}, true, maxNumFloat, 0, encodeNaN},
});

static std::optional<NamedCombiner> findCombinerByKind(llvm::StringRef kind,
                                                       ScalarType type) {
  for (auto [index, info] : llvm::enumerate(kCombiners))
    if (info.isFloat == isFloat(type) && llvm::is_contained(info.names, kind))
      return NamedCombiner{{info.run, type, 0, info.flags},
                           info.getIdentity(type),
                           Combiner(kFirstCommutingCombiner + index)};
  return std::nullopt;
}

NamedCombiner NamedCombiner::lookupKind(const Translator &translator,
                                        llvm::StringRef kind, ScalarType type) {
  std::optional<NamedCombiner> combiner = findCombinerByKind(kind, type);
  if (!combiner)
    translator.throwUnsupported("unsupported reduction kind '" + kind +
                                "' for type " + stringifyScalarType(type));
  return *combiner;
}

/// Returns the op in `block` that defines the yielded value, or null.
static mlir::Operation *getYieldedOp(mlir::Block &block) {
  mlir::Operation *op = block.getTerminator()->getOperand(0).getDefiningOp();
  return op && op->getBlock() == &block ? op : nullptr;
}

static std::optional<NamedCombiner>
matchNamedCombiner(const Translator &translator, mlir::Operation *op) {
  if (!op || !llvm::isa<arith::ArithDialect>(op->getDialect()))
    return std::nullopt;
  // With nsw or nuw, one evaluation order may overflow where another does not.
  auto overflowOp =
      llvm::dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
  if (overflowOp &&
      (overflowOp.hasNoSignedWrap() || overflowOp.hasNoUnsignedWrap()))
    return std::nullopt;
  return findCombinerByKind(op->getName().stripDialect(),
                            translator.getScalarType(op->getResult(0)));
}

static bool containsBothArguments(mlir::ValueRange values, mlir::Block &block) {
  return llvm::is_contained(values, block.getArgument(0)) &&
         llvm::is_contained(values, block.getArgument(1));
}

/// Returns true if `op` selects one of the two arguments of `block` by
/// comparing them.
static bool isCompareAndSelect(mlir::Operation *op, mlir::Block &block) {
  auto select = llvm::dyn_cast_or_null<arith::SelectOp>(op);
  mlir::Operation *comparison =
      select ? select.getCondition().getDefiningOp() : nullptr;
  return llvm::isa_and_nonnull<arith::CmpIOp, arith::CmpFOp>(comparison) &&
         containsBothArguments(comparison->getOperands(), block) &&
         containsBothArguments(select->getOperands().drop_front(), block);
}

static Reg emitCombinerBody(Translator &translator, mlir::Block &combiner,
                            Reg lhs, Reg rhs) {
  llvm::SaveAndRestore combinerScope(translator.isInCombiner, true);
  translator.defineAlias(combiner.getArgument(0), lhs);
  translator.defineAlias(combiner.getArgument(1), rhs);
  return translator.getReg(translator.translateBlockBody(combiner).front());
}

Reg emitUnorderedCombine(Translator &translator, mlir::Block &combiner, Reg lhs,
                         Reg rhs) {
  mlir::Type type = combiner.getArgument(0).getType();
  if (llvm::isa<mlir::BaseMemRefType>(type) ||
      !combiner.getParent()->hasOneBlock())
    translator.throwUnsupported(
        "combiners with memref arguments or multiple blocks are not supported");
  Reg result = emitCombinerBody(translator, combiner, lhs, rhs);
  mlir::Operation *op = getYieldedOp(combiner);
  if (matchNamedCombiner(translator, op) &&
      containsBothArguments(op->getOperands(), combiner))
    return result;
  // If a compare-and-select gives the same result with swapped operands, it saw
  // no NaN and no tie between different bit patterns, so it is a minimum or a
  // maximum.
  bool isSelect = isCompareAndSelect(op, combiner);
  Reg swappedResult =
      isSelect ? emitCombinerBody(translator, combiner, rhs, lhs) : 0;
  size_t laneCount = translator.countRegisters(type);
  Reg flaggedResult = translator.createRegisters(laneCount);
  for (size_t lane : llvm::seq(laneCount))
    if (isSelect)
      translator.emitTo(flaggedResult + lane, {markIndefiniteUnlessEqual},
                        result + lane, swappedResult + lane);
    else
      translator.emitTo(flaggedResult + lane,
                        {.run = addValueFlags, .aux = kIndefinite},
                        result + lane);
  return flaggedResult;
}

Combiner getAtomicId(const Translator &translator, mlir::Block &body) {
  mlir::Operation *op = getYieldedOp(body);
  std::optional<NamedCombiner> combiner = matchNamedCombiner(translator, op);
  mlir::Value currentValue = body.getArgument(0);
  if (combiner && currentValue.hasOneUse() && *currentValue.user_begin() == op)
    return combiner->atomicId;
  return kNonCommutingCombiner;
}

} // namespace redcheck::oracle
