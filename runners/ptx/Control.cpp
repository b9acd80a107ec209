#include "machine/ControlOps.h"
#include "machine/Execution.h"
#include "machine/GridOps.h"
#include "machine/IntegerOps.h"
#include "runners/ptx/Translator.h"

using llvm::StringRef;

namespace redcheck::runners::ptx {

using namespace machine;

static constexpr unsigned kWarpSize = 32;

static void translateBranch(Translator &translator) {
  translator.consumeQualifier("uni");
  translator.jumpTo(translator.getLabel(translator.getOperand(0).parts[0]));
}

static void translateExit(Translator &translator) {
  translator.consumeQualifier("uni");
  translator.emitWithoutResult({exitThread});
}

static void translateBarrier(Translator &translator) {
  bool isWarpBarrier = translator.consumeQualifier("warp");
  translator.consumeQualifier("cta");
  translator.consumeQualifier("aligned");
  if (!translator.consumeQualifier("sync") || translator.getOperandCount() != 1)
    translator.reportUnsupported();
  if (isWarpBarrier)
    translator.emitWithoutResult(kU32.makeOp(syncLanes), 0,
                                 translator.readSource(0, kU32));
  else if (translator.getOperand(0).parts[0] == "0")
    translator.emitWithoutResult(kU32.makeOp(syncBlock));
  else
    translator.reportUnsupported("barrier indices other than 0");
}

enum class ShuffleMode : uint8_t { Up, Down, Butterfly, Index };

/// Computes the source lane of a `shfl` whose mode is `aux`. Register a holds a
/// lane or an offset, and b the packed clamp value and segment mask. Sets dst
/// to the source lane, and dst + 1 to whether that lane is in range.
static const Instruction *computeShuffleLane(const Instruction *pc, Value *regs,
                                             Thread &thread) {
  constexpr int kLaneMask = kWarpSize - 1;
  int lane = int(thread.lane);
  int offset = int(regs[pc->a].bits & kLaneMask);
  int segment = int(regs[pc->b].bits >> 8 & kLaneMask);
  int firstLane = lane & segment;
  int limitLane = firstLane | (int(regs[pc->b].bits & kLaneMask) & ~segment);
  int sourceLane = std::array{lane - offset, lane + offset, lane ^ offset,
                              firstLane | (offset & ~segment)}[pc->aux];
  bool isInRange = ShuffleMode(pc->aux) == ShuffleMode::Up
                       ? sourceLane >= limitLane
                       : sourceLane <= limitLane;
  ValueFlags valueFlags = regs[pc->a].valueFlags | regs[pc->b].valueFlags;
  regs[pc->dst].set(isInRange ? sourceLane : lane, valueFlags);
  regs[pc->dst + 1].set(isInRange, valueFlags);
  return pc + 1;
}

static void translateShuffle(Translator &translator) {
  static constexpr auto kModes =
      std::to_array<StringRef>({"up", "down", "bfly", "idx"});
  const auto *mode = llvm::find_if(kModes, [&](StringRef name) {
    return translator.consumeQualifier(name);
  });
  if (mode == kModes.end() || !translator.consumeQualifier("sync") ||
      !translator.consumeQualifier("b32"))
    translator.reportUnsupported();
  Reg lane = translator.createRegisters(2);
  translator.emitTo(
      lane, {.run = computeShuffleLane, .aux = uint8_t(mode - kModes.begin())},
      translator.readSource(2, kU32), translator.readSource(3, kU32));
  translator.emitWithoutResult(kU32.makeOp(syncLanes),
                               translator.readSource(1, kU32),
                               translator.readSource(4, kU32));
  const Operand &destination = translator.getOperand(0);
  translator.emitTo(translator.getDestination(destination.parts[0], kU32),
                    {fetchFromLane}, lane);
  if (destination.form == Operand::Form::Pair)
    translator.copy(translator.getDestination(destination.parts[1], kPredicate),
                    lane + 1);
}

static void translateWarpReduction(Translator &translator) {
  Type type = translator.consumeType();
  Step *step = nullptr;
  for (auto [name, candidate] :
       std::initializer_list<std::pair<StringRef, Step *>>{{"add", addInt},
                                                           {"min", minInt},
                                                           {"max", maxInt},
                                                           {"and", andInt},
                                                           {"or", orInt},
                                                           {"xor", xorInt}})
    step = translator.consumeQualifier(name) ? candidate : step;
  if (!step || type.scalar != ScalarType::I32 ||
      !translator.consumeQualifier("sync"))
    translator.reportUnsupported();
  Reg value = translator.readSource(1, type);
  translator.emitWithoutResult(kU32.makeOp(syncLanes), value,
                               translator.readSource(2, kU32));
  Reg accumulator = translator.emit({machine::move}, value);
  Reg laneId = translator.emit(readCoordinate(Coordinate::LaneId));
  translator.forEachScheduled(
      translator.getConstant(kWarpSize - 1), kNoRaceDetection, [&](Reg index) {
        Reg otherLane = translator.emit(
            {xorInt}, laneId,
            translator.emit({addInt}, index, translator.getConstant(1)));
        translator.emitIf(
            translator.emit({testLaneParticipation}, otherLane), [&] {
              translator.emitTo(accumulator, type.makeOp(step), accumulator,
                                translator.emit({fetchFromLane}, otherLane));
            });
      });
  translator.copy(translator.getDestination(type), accumulator);
}

void addControlRules(Translator::RuleTable &rules) {
  rules["bra"] = translateBranch;
  rules["ret"] = rules["exit"] = translateExit;
  rules["trap"] = [](Translator &translator) {
    translator.emitWithoutResult({unreachable});
  };
  rules["call"] = [](Translator &translator) {
    translator.reportUnsupported("calling the function " +
                                 translator.getOperand(0).parts[0]);
  };
  rules["bar"] = rules["barrier"] = translateBarrier;
  rules["shfl"] = translateShuffle;
  rules["redux"] = translateWarpReduction;
}

} // namespace redcheck::runners::ptx
