#include "machine/Comparisons.h"
#include "machine/ControlOps.h"
#include "machine/FloatOps.h"
#include "machine/IntegerOps.h"
#include "oracle/Combiners.h"
#include "oracle/OpTable.h"
#include "oracle/RunnerUtils.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace redcheck::oracle {

using Position = SmallVector<int64_t>;

static ArrayRef<int64_t> getVectorShape(Value value) {
  auto vector = dyn_cast<VectorType>(value.getType());
  return vector ? vector.getShape() : ArrayRef<int64_t>();
}

static Reg getLaneReg(Translator &translator, Value vector,
                      ArrayRef<int64_t> position) {
  return translator.getReg(vector) +
         linearize(position, computeStrides(getVectorShape(vector)));
}

/// Defines each lane of `result` as the register that `getSource` returns for
/// its position.
static void defineLanes(Translator &translator, Value result,
                        function_ref<Reg(Position)> getSource) {
  Position strides = computeStrides(getVectorShape(result));
  Regs lanes;
  for (int64_t lane :
       llvm::seq<int64_t>(translator.countRegisters(result.getType())))
    lanes.push_back(getSource(delinearize(lane, strides)));
  translator.defineFromRegs(result, lanes);
}

static Regs getLaneRegs(Translator &translator, Value value) {
  Reg firstReg = translator.getReg(value);
  return llvm::to_vector<4>(llvm::seq<Reg>(
      firstReg, firstReg + translator.countRegisters(value.getType())));
}

static Reg emitIndexComparison(Translator &translator, StringRef predicate,
                               Reg lhs, Reg rhs) {
  return translator.emit(
      machine::getIntegerComparison(predicate, ScalarType::Index), lhs, rhs);
}

static Reg emitLogicalAnd(Translator &translator, Reg lhs, Reg rhs) {
  return translator.emit({machine::andInt, ScalarType::I1}, lhs, rhs);
}

static void translateBroadcast(Translator &translator, vector::BroadcastOp op) {
  ArrayRef<int64_t> shape = getVectorShape(op.getSource());
  defineLanes(translator, op, [&](Position position) {
    position.erase(position.begin(), position.end() - shape.size());
    for (auto [index, size] : llvm::zip_equal(position, shape))
      index %= size;
    return getLaneReg(translator, op.getSource(), position);
  });
}

static void translateFromElements(Translator &translator,
                                  vector::FromElementsOp op) {
  translator.defineFromRegs(op, translator.getRegs(op.getElements()));
}

static void translateToElements(Translator &translator,
                                vector::ToElementsOp op) {
  for (auto [lane, element] : llvm::enumerate(op.getElements()))
    translator.defineAlias(element, translator.getReg(op.getSource()) + lane);
}

static void translateStepOp(Translator &translator, vector::StepOp op) {
  defineLanes(translator, op, [&](Position position) {
    return translator.getConstant(position[0]);
  });
}

/// Calls `visit` for each element or subvector of `vector` that the possibly
/// dynamic `position` may select. It receives the first lane, and a register
/// that is true if `position` selects it.
static void forEachCandidate(Translator &translator, Value vector,
                             ArrayRef<OpFoldResult> position,
                             function_ref<void(int64_t, Reg)> visit) {
  Position strides = computeStrides(getVectorShape(vector));
  std::function<void(size_t, int64_t, Reg)> visitDimension =
      [&](size_t dim, int64_t lane, Reg isSelected) {
        if (dim == position.size())
          return visit(lane, isSelected);
        auto staticIndex = dyn_cast<Attribute>(position[dim]);
        for (int64_t index : llvm::seq(getVectorShape(vector)[dim]))
          if (!staticIndex)
            visitDimension(dim + 1, lane + index * strides[dim],
                           emitLogicalAnd(translator, isSelected,
                                          emitIndexComparison(
                                              translator, "eq",
                                              translator.getReg(position[dim]),
                                              translator.getConstant(index))));
          else if (cast<IntegerAttr>(staticIndex).getInt() == index)
            visitDimension(dim + 1, lane + index * strides[dim], isSelected);
      };
  visitDimension(0, 0, translator.getConstant(1));
}

/// An out-of-bounds position yields poison.
static void translateVectorExtract(Translator &translator,
                                   vector::ExtractOp op) {
  Regs lanes(translator.countRegisters(op.getType()),
             translator.createRegisters());
  forEachCandidate(translator, op.getSource(), op.getMixedPosition(),
                   [&](int64_t firstLane, Reg isSelected) {
                     for (auto [offset, lane] : llvm::enumerate(lanes))
                       lane =
                           translator.emit({machine::select}, isSelected,
                                           translator.getReg(op.getSource()) +
                                               firstLane + offset,
                                           lane);
                   });
  translator.defineFromRegs(op, lanes);
}

static void translateVectorInsert(Translator &translator, vector::InsertOp op) {
  Regs lanes = getLaneRegs(translator, op.getDest());
  Regs insertedLanes = getLaneRegs(translator, op.getValueToStore());
  Reg isInBounds = translator.getConstant(0);
  forEachCandidate(translator, op.getDest(), op.getMixedPosition(),
                   [&](int64_t firstLane, Reg isSelected) {
                     isInBounds =
                         translator.emit({machine::orInt, ScalarType::I1},
                                         isInBounds, isSelected);
                     for (auto [offset, lane] : llvm::enumerate(insertedLanes))
                       lanes[firstLane + offset] =
                           translator.emit({machine::select}, isSelected, lane,
                                           lanes[firstLane + offset]);
                   });
  Reg poison = translator.createRegisters();
  Reg dst = translator.defineValue(op);
  for (auto [offset, lane] : llvm::enumerate(lanes))
    translator.emitTo(dst + offset, {machine::select}, isInBounds, lane,
                      poison);
}

static void translateExtractSlice(Translator &translator,
                                  vector::ExtractStridedSliceOp op) {
  Position offsets = getI64SubArray(op.getOffsets());
  defineLanes(translator, op, [&](Position position) {
    for (auto [index, offset] : llvm::zip(position, offsets))
      index += offset;
    return getLaneReg(translator, op.getSource(), position);
  });
}

static void translateInsertSlice(Translator &translator,
                                 vector::InsertStridedSliceOp op) {
  Position offsets = getI64SubArray(op.getOffsets());
  ArrayRef<int64_t> shape = getVectorShape(op.getValueToStore());
  Position sizes(offsets.size() - shape.size(), 1);
  llvm::append_range(sizes, shape);
  defineLanes(translator, op, [&](const Position &position) {
    Position sourcePosition = position;
    for (auto [index, offset, size] :
         llvm::zip_equal(sourcePosition, offsets, sizes))
      if (index -= offset; index < 0 || index >= size)
        return getLaneReg(translator, op.getDest(), position);
    return getLaneReg(translator, op.getValueToStore(),
                      ArrayRef(sourcePosition).take_back(shape.size()));
  });
}

static void translateVectorTranspose(Translator &translator,
                                     vector::TransposeOp op) {
  Position inverse = invertPermutationVector(op.getPermutation());
  defineLanes(translator, op, [&](const Position &position) {
    return getLaneReg(translator, op.getVector(),
                      applyPermutation(position, inverse));
  });
}

static void translateVectorShuffle(Translator &translator,
                                   vector::ShuffleOp op) {
  Regs sourceLanes = getLaneRegs(translator, op.getV1());
  sourceLanes.append(getLaneRegs(translator, op.getV2()));
  Position strides = computeStrides(getVectorShape(op));
  defineLanes(translator, op, [&](Position position) {
    position[0] = op.getMask()[position[0]];
    return position[0] < 0 ? translator.createRegisters()
                           : sourceLanes[linearize(position, strides)];
  });
}

static void defineMask(Translator &translator, Value result,
                       const Regs &bounds) {
  defineLanes(translator, result, [&](Position position) {
    position.resize(bounds.size());
    Reg isSet = translator.getConstant(1);
    for (auto [index, bound] : llvm::zip_equal(position, bounds))
      isSet = emitLogicalAnd(translator, isSet,
                             emitIndexComparison(translator, "slt",
                                                 translator.getConstant(index),
                                                 bound));
    return isSet;
  });
}

static void translateCreateMask(Translator &translator,
                                vector::CreateMaskOp op) {
  defineMask(translator, op, translator.getRegs(op.getOperands()));
}

static void translateConstantMask(Translator &translator,
                                  vector::ConstantMaskOp op) {
  Regs bounds;
  for (int64_t bound : op.getMaskDimSizes())
    bounds.push_back(translator.getConstant(bound));
  defineMask(translator, op, bounds);
}

static void translateMask(Translator &translator, vector::MaskOp op) {
  Operation *maskedOp = op.getMaskableOp();
  if (op.hasPassthru() ||
      !isa_and_nonnull<vector::ReductionOp, vector::MultiDimReductionOp,
                       vector::TransferReadOp, vector::TransferWriteOp>(
          maskedOp))
    translator.throwUnsupported(
        "only transfers and reductions without a passthru can be masked");
  llvm::SaveAndRestore<Value> maskScope(translator.activeMask, op.getMask());
  translator.translateRegion(op.getMaskRegion(), op.getResults());
}

/// Reduces the lanes of `source` into the lanes of `result`, along the
/// dimensions that are set in `reductionMask`.
static void emitVectorReduction(Translator &translator, Value result,
                                Value source, Value initialValue,
                                vector::CombiningKind kind,
                                ArrayRef<bool> reductionMask) {
  auto combiner = NamedCombiner::lookupKind(translator, stringifyEnum(kind),
                                            translator.getScalarType(source));
  Reg identity = translator.getConstant(combiner.identity);
  Regs accumulators =
      initialValue ? getLaneRegs(translator, initialValue) : Regs{identity};
  Position sourceStrides = computeStrides(getVectorShape(source));
  Position resultStrides = computeStrides(getVectorShape(result));
  for (auto [index, lane] : llvm::enumerate(getLaneRegs(translator, source))) {
    Position resultPosition;
    for (auto [coordinate, isReduced] :
         llvm::zip(delinearize(int64_t(index), sourceStrides), reductionMask))
      if (!isReduced)
        resultPosition.push_back(coordinate);
    Reg &accumulator = accumulators[linearize(resultPosition, resultStrides)];
    accumulator = translator.emit(
        combiner.op, accumulator,
        translator.activeMask
            ? translator.emit({machine::select},
                              translator.getReg(translator.activeMask) + index,
                              lane, identity)
            : lane);
  }
  translator.defineFromRegs(result, accumulators);
}

static void translateVectorReduction(Translator &translator,
                                     vector::ReductionOp op) {
  emitVectorReduction(translator, op, op.getVector(), op.getAcc(), op.getKind(),
                      {true});
  // The other fast-math flags permit nothing beyond what the rules for float
  // chains already allow.
  if (bitEnumContainsAny(op.getFastmath(), arith::FastMathFlags::nnan |
                                               arith::FastMathFlags::ninf |
                                               arith::FastMathFlags::nsz))
    translator.throwUnsupported("the fast-math flags nnan, ninf and nsz are "
                                "not supported on a reduction");
}

static void translateMultiReduction(Translator &translator,
                                    vector::MultiDimReductionOp op) {
  emitVectorReduction(translator, op, op.getSource(), op.getAcc(), op.getKind(),
                      op.getReductionMask());
}

static void emitPrintVector(Translator &translator, Reg &lane,
                            ArrayRef<int64_t> shape, Type elementType) {
  if (shape.empty())
    return emitPrintScalar(
        translator, lane++, translator.getScalarType(elementType),
        elementType.isIndex() || elementType.isUnsignedInteger() ||
            elementType.isInteger(1));
  for (int64_t index : llvm::seq(shape.front())) {
    emitPrintText(translator, index ? ", " : "( ");
    emitPrintVector(translator, lane, shape.drop_front(), elementType);
  }
  emitPrintText(translator, " )");
}

static void translatePrint(Translator &translator, vector::PrintOp op) {
  if (Value source = op.getSource()) {
    Reg lane = translator.getReg(source);
    Position shape(getVectorShape(source));
    if (isa<VectorType>(source.getType()) && shape.empty())
      shape = {1};
    emitPrintVector(translator, lane, shape, getElementTypeOrSelf(source));
  }
  if (std::optional<StringRef> literal = op.getStringLiteral())
    return emitPrintText(translator, literal->str());
  using enum vector::PrintPunctuation;
  for (auto [punctuation, text] :
       {std::pair(NewLine, "\n"), std::pair(Comma, ", "), std::pair(Open, "( "),
        std::pair(Close, " )")})
    if (op.getPunctuation() == punctuation)
      emitPrintText(translator, text);
}

void addVectorOps(OpTable &table) {
  table.add(translateBroadcast);
  table.add(translateFromElements);
  table.add(translateToElements);
  table.add(translateStepOp);
  table.add(translateVectorExtract);
  table.add(translateVectorInsert);
  table.add(translateExtractSlice);
  table.add(translateInsertSlice);
  table.add(translateVectorTranspose);
  table.add(translateVectorShuffle);
  table.add(translateCreateMask);
  table.add(translateConstantMask);
  table.add(translateMask);
  table.add(translateVectorReduction);
  table.add(translateMultiReduction);
  table.add(translatePrint);
  table.addIdentity("vector.shape_cast");
  table.addConversion("vector.bitcast", machine::bitcast);
  table.addStep("vector.fma", machine::fmaFloat);
}

} // namespace redcheck::oracle
