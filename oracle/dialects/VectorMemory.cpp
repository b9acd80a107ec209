#include "machine/Comparisons.h"
#include "machine/IntegerOps.h"
#include "machine/MemoryOps.h"
#include "oracle/OpTable.h"
#include "oracle/dialects/MemRefAccess.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace redcheck::oracle {

/// Emits the access to one lane, given the address of its element.
using LaneAccessFn = function_ref<void(int64_t lane, Reg address)>;

/// Emits `emitAccess` for each lane of the transfer `op` that is in bounds and
/// not masked off.
static void forEachTransferLane(Translator &translator,
                                VectorTransferOpInterface op,
                                LaneAccessFn emitAccess) {
  Descriptor memref(translator, op.getBase());
  AffineMap map = op.getPermutationMap();
  ArrayRef<int64_t> shape = op.getVectorType().getShape();
  SmallVector<int64_t> strides = computeStrides(shape);
  Value mask = op.getMask() ? op.getMask() : translator.activeMask;
  for (int64_t lane :
       llvm::seq<int64_t>(translator.countRegisters(op.getVectorType()))) {
    Regs subscripts = translator.getRegs(op.getIndices());
    Reg isActive = translator.getConstant(1);
    auto addCondition = [&](Reg condition) {
      isActive = translator.emit({machine::andInt, ScalarType::I1}, isActive,
                                 condition);
    };
    // The mask's dimensions are those of the transfer, in the order of the
    // memref's dimensions.
    std::map<unsigned, std::pair<int64_t, int64_t>> maskPosition;
    for (auto [dim, offset] : llvm::enumerate(delinearize(lane, strides))) {
      auto dimExpr = dyn_cast<AffineDimExpr>(map.getResult(dim));
      if (!dimExpr)
        continue;
      unsigned memrefDim = dimExpr.getPosition();
      maskPosition[memrefDim] = {offset, shape[dim]};
      Reg &subscript = subscripts[memrefDim];
      subscript = translator.emit({machine::addInt}, subscript,
                                  translator.getConstant(offset));
      if (!op.isDimInBounds(dim))
        addCondition(translator.emit(
            machine::getIntegerComparison("slt", ScalarType::Index), subscript,
            memref.getSizeReg(memrefDim)));
    }
    int64_t maskLane = 0;
    for (auto [offset, size] : llvm::make_second_range(maskPosition))
      maskLane = maskLane * size + offset;
    if (mask)
      addCondition(translator.getReg(mask) + maskLane);
    translator.emitIf(isActive, [&] {
      emitAccess(lane,
                 emitElementAddress(translator, op.getBase(), subscripts));
    });
  }
}

template <typename OpType>
static void forEachMaskedLane(Translator &translator, OpType op,
                              LaneAccessFn emitAccess) {
  VectorType type = op.getVectorType();
  emitAlignmentCheck(translator, op, op.getBase(),
                     translator.getRegs(op.getIndices()));
  for (int64_t lane : llvm::seq<int64_t>(translator.countRegisters(type)))
    translator.emitIf(translator.getReg(op.getMask()) + lane, [&] {
      emitAccess(lane, emitElementAddress(
                           translator, op.getBase(),
                           emitLaneSubscripts(
                               translator, translator.getRegs(op.getIndices()),
                               type, lane)));
    });
}

static auto createLaneLoader(Translator &translator, Value vector) {
  return [&translator, vector](int64_t lane, Reg address) {
    translator.emitTo(translator.getReg(vector) + lane,
                      machine::load(translator.getScalarType(vector)), address);
  };
}

static auto createLaneStorer(Translator &translator, Value vector) {
  return [&translator, vector](int64_t lane, Reg address) {
    translator.emitWithoutResult(
        machine::store(translator.getScalarType(vector)), address,
        translator.getReg(vector) + lane);
  };
}

static void translateTransferRead(Translator &translator,
                                  vector::TransferReadOp op) {
  Reg dst = translator.defineValue(op);
  for (size_t lane : llvm::seq(translator.countRegisters(op.getType())))
    translator.copy(dst + lane, translator.getReg(op.getPadding()));
  forEachTransferLane(translator, op, createLaneLoader(translator, op));
}

static void translateTransferWrite(Translator &translator,
                                   vector::TransferWriteOp op) {
  forEachTransferLane(translator, op,
                      createLaneStorer(translator, op.getVector()));
}

static void translateMaskedLoad(Translator &translator,
                                vector::MaskedLoadOp op) {
  translator.copy(translator.defineValue(op),
                  translator.getReg(op.getPassThru()),
                  translator.countRegisters(op.getType()));
  forEachMaskedLane(translator, op, createLaneLoader(translator, op));
}

static void translateMaskedStore(Translator &translator,
                                 vector::MaskedStoreOp op) {
  forEachMaskedLane(translator, op,
                    createLaneStorer(translator, op.getValueToStore()));
}

/// An out-of-bounds lane yields poison.
static void translateVectorLoad(Translator &translator, vector::LoadOp op) {
  Descriptor memref(translator, op.getBase());
  Regs start = translator.getRegs(op.getIndices());
  emitAlignmentCheck(translator, op, op.getBase(), start);
  size_t laneCount = translator.countRegisters(op.getType());
  translator.copy(translator.defineValue(op),
                  translator.createRegisters(laneCount), laneCount);
  for (int64_t lane : llvm::seq<int64_t>(laneCount)) {
    Regs subscripts = emitLaneSubscripts(translator, start, op.getType(), lane);
    Reg isInBounds = translator.getConstant(1);
    for (auto [dim, subscript] : llvm::enumerate(subscripts))
      isInBounds = translator.emit(
          {machine::andInt, ScalarType::I1}, isInBounds,
          translator.emit({machine::testSubscript}, memref.getOriginReg(),
                          subscript, memref.getSizeReg(dim)));
    translator.emitIf(isInBounds, [&] {
      createLaneLoader(translator, op)(
          lane, emitElementAddress(translator, op.getBase(), subscripts));
    });
  }
}

static void translateVectorStore(Translator &translator, vector::StoreOp op) {
  emitAlignmentCheck(translator, op, op.getBase(),
                     translator.getRegs(op.getIndices()));
  emitStoreElements(translator, op.getValueToStore(), op.getBase(),
                    translator.getRegs(op.getIndices()));
}

void addVectorMemoryOps(OpTable &table) {
  table.add(translateTransferRead);
  table.add(translateTransferWrite);
  table.add(translateMaskedLoad);
  table.add(translateMaskedStore);
  table.add(translateVectorLoad);
  table.add(translateVectorStore);
}

} // namespace redcheck::oracle
