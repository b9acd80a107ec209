#include "machine/Comparisons.h"
#include "machine/ControlOps.h"
#include "machine/GridOps.h"
#include "machine/IntegerOps.h"
#include "oracle/Collectives.h"
#include "oracle/Combiners.h"
#include "oracle/OpTable.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;

namespace redcheck::oracle {

static void translateGpuBarrier(Translator &translator, gpu::BarrierOp) {
  translator.emitWithoutResult({machine::syncBlock});
}

static void translateAllReduce(Translator &translator, gpu::AllReduceOp op) {
  translator.defineAlias(
      op,
      emitBlockReduction(
          translator, translator.getReg(op.getValue()), [&](Reg lhs, Reg rhs) {
            std::optional<gpu::AllReduceOperation> kind = op.getOp();
            if (!kind)
              return emitUnorderedCombine(translator, op.getBody().front(), lhs,
                                          rhs);
            return translator.emit(NamedCombiner::lookupKind(
                                       translator, stringifyEnum(*kind),
                                       translator.getScalarType(op.getType()))
                                       .op,
                                   lhs, rhs);
          }));
}

static void translateSubgroupReduce(Translator &translator,
                                    gpu::SubgroupReduceOp op) {
  // Under non-uniform control flow, the set of participating lanes depends on
  // how the device reconverges.
  if (!op.getUniform() &&
      !(op->getBlock()->isEntryBlock() &&
        isa<gpu::LaunchOp, gpu::GPUFuncOp>(op->getParentOp())))
    translator.throwUnsupported("a reduction under control flow is supported "
                                "only if it is marked uniform");
  Op step = NamedCombiner::lookupKind(translator, stringifyEnum(op.getOp()),
                                      translator.getScalarType(op.getType()))
                .op;
  Cluster cluster{op.getClusterSize().value_or(0), op.getClusterStride()};
  translator.emitElementwise(op, op.getValue(), [&](const Regs &operands) {
    return emitSubgroupReduction(
        translator, operands[0], cluster,
        [&](Reg lhs, Reg rhs) { return translator.emit(step, lhs, rhs); });
  });
}

static ShuffleMode getShuffleMode(gpu::ShuffleOp op) {
  switch (op.getMode()) {
  case gpu::ShuffleMode::XOR:
    return ShuffleMode::Xor;
  case gpu::ShuffleMode::UP:
    return ShuffleMode::Up;
  case gpu::ShuffleMode::DOWN:
    return ShuffleMode::Down;
  case gpu::ShuffleMode::IDX:
    return ShuffleMode::Index;
  }
  llvm_unreachable("all modes are handled");
}

static void translateGpuShuffle(Translator &translator, gpu::ShuffleOp op) {
  using machine::Coordinate;
  Reg width = translator.getReg(op.getWidth());
  auto emitLessThan = [&](Reg lhs, Reg rhs) {
    return translator.emit(
        machine::getIntegerComparison("ult", ScalarType::I64), lhs, rhs);
  };
  Reg subgroupSize = translator.emit(readCoordinate(Coordinate::SubgroupSize));
  translator.emitAssert(
      emitLessThan(
          translator.emit({machine::subInt}, width, translator.getConstant(1)),
          subgroupSize),
      "the shuffle width is not between 1 and the subgroup size",
      FailureKind::Unsupported);
  Reg sourceLane = emitShuffleSourceLane(translator, getShuffleMode(op),
                                         translator.getReg(op.getOffset()));
  Reg isActive =
      emitLessThan(translator.emit(readCoordinate(Coordinate::LaneId)), width);
  Reg mask = translator.emit(
      {.run = machine::shiftRight, .flags = machine::kUnsigned},
      translator.getConstant(~0ULL),
      translator.emit({machine::subInt}, translator.getConstant(64), width));
  translator.emitElementwise(
      op.getShuffleResult(), op.getValue(), [&](const Regs &operands) {
        Reg result =
            translator.emit({machine::move}, translator.createRegisters());
        translator.emitIf(isActive, [&] {
          translator.copy(
              result, emitShuffle(translator, operands[0], mask, sourceLane));
        });
        return result;
      });
  Reg hasSource = emitLessThan(sourceLane, width);
  // MLIR does not specify these modes for a source lane outside the subgroup,
  // where PTX wraps around.
  if (getShuffleMode(op) == ShuffleMode::Xor ||
      getShuffleMode(op) == ShuffleMode::Index)
    hasSource = translator.emit({machine::select},
                                emitLessThan(sourceLane, subgroupSize),
                                hasSource, translator.createRegisters());
  translator.emitTo(translator.defineValue(op.getValid()),
                    {machine::andInt, ScalarType::I1}, isActive, hasSource);
}

void addGpuCollectiveOps(OpTable &table) {
  table.add(translateGpuBarrier);
  table.add(translateAllReduce);
  table.add(translateSubgroupReduce);
  table.add(translateGpuShuffle);
}

} // namespace redcheck::oracle
