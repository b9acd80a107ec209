#include "machine/ControlOps.h"

#include "machine/Execution.h"

namespace redcheck::machine {

const Instruction *move(const Instruction *pc, Value *regs, Thread &) {
  const Value &source = regs[pc->a];
  // Copying the whole `Value` right after a narrow write would cause a
  // store-forwarding stall.
  if (source.chain == Chain::None)
    regs[pc->dst].set(source.bits, source.valueFlags);
  else
    regs[pc->dst] = source;
  return pc + 1;
}

const Instruction *select(const Instruction *pc, Value *regs, Thread &) {
  ValueFlags conditionFlags = regs[pc->a].valueFlags;
  const Value &selected = regs[regs[pc->a].bits ? pc->b : pc->c];
  Value &dst = regs[pc->dst];
  if (selected.chain != Chain::None)
    dst = selected;
  else
    dst.set(selected.bits, selected.valueFlags);
  dst.valueFlags |= conditionFlags;
  return pc + 1;
}

const Instruction *addValueFlags(const Instruction *pc, Value *regs, Thread &) {
  regs[pc->dst] = regs[pc->a];
  regs[pc->dst].valueFlags |= pc->aux;
  return pc + 1;
}

const Instruction *markIndefiniteUnlessEqual(const Instruction *pc, Value *regs,
                                             Thread &) {
  bool isEqual = regs[pc->a].bits == regs[pc->b].bits;
  regs[pc->dst] = regs[pc->a];
  regs[pc->dst].valueFlags |= isEqual ? 0 : kIndefinite;
  return pc + 1;
}

/// Takes a backward jump and charges the loop body to the step limit. Forward
/// jumps are not charged, since code without backward jumps always terminates.
static const Instruction *jumpBack(const Instruction *pc, Thread &thread) {
  ++thread.loopIterations;
  return thread.execution->consumeSteps(1 - pc->imm) ? pc + pc->imm : nullptr;
}

const Instruction *jump(const Instruction *pc, Value *, Thread &thread) {
  return pc->imm > 0 ? pc + pc->imm : jumpBack(pc, thread);
}

const Instruction *jumpIf(const Instruction *pc, Value *regs, Thread &thread) {
  if (!thread.checkDependence(pc, regs[pc->a].valueFlags, "a branch"))
    return nullptr;
  return regs[pc->a].bits ? jump(pc, regs, thread) : pc + 1;
}

const Instruction *jumpUnless(const Instruction *pc, Value *regs,
                              Thread &thread) {
  if (!thread.checkDependence(pc, regs[pc->a].valueFlags, "a branch"))
    return nullptr;
  return regs[pc->a].bits ? pc + 1 : jump(pc, regs, thread);
}

const Instruction *call(const Instruction *pc, Value *regs, Thread &thread) {
  constexpr uint64_t kTypicalCallSteps = 16;
  regs[pc->dst].set(pc + 1 - thread.program->code.data());
  return thread.execution->consumeSteps(kTypicalCallSteps) ? pc + pc->imm
                                                           : nullptr;
}

const Instruction *returnFromCall(const Instruction *pc, Value *regs,
                                  Thread &thread) {
  return &thread.program->code[regs[pc->a].bits];
}

const Instruction *callNative(const Instruction *pc, Value *regs,
                              Thread &thread) {
  thread.pc = pc;
  return thread.program->natives[pc->imm](regs, thread) ? pc + 1 : nullptr;
}

const Instruction *exitThread(const Instruction *, Value *, Thread &thread) {
  thread.state = Thread::State::Done;
  return nullptr;
}

const Instruction *unreachable(const Instruction *pc, Value *, Thread &thread) {
  return thread.fail(pc, "reached unreachable code");
}

/// Returns the mask to XOR with loop bounds so that an unsigned comparison
/// orders them according to the signedness of the loop.
static uint64_t getComparisonBias(const Instruction *pc) {
  return pc->flags & kUnsigned ? 0 : getSignBit(getBitWidth(pc->type));
}

static LoopShapes classifyLoop(uint64_t span, uint64_t step) {
  if (span == 0)
    return kEmptyLoop;
  return (span <= step ? kSingleIteration : 0) |
         ((span - 1) / kMaxShortTripCount >= step ? kManyIterations : 0) |
         (step > 1 && span % step ? kUnevenStep : 0);
}

/// Validates the bounds and the step, and returns the distance from the lower
/// to the upper bound, or 0 if the loop is empty. Returns `std::nullopt` on a
/// fault.
static std::optional<uint64_t>
computeLoopSpan(const Instruction *pc, const Value *regs, Thread &thread) {
  const Value &lower = regs[pc->a];
  const Value &upper = regs[pc->b];
  const Value &step = regs[pc->c];
  if (!thread.checkDependence(
          pc, lower.valueFlags | upper.valueFlags | step.valueFlags,
          "a loop bound"))
    return std::nullopt;
  uint64_t bias = getComparisonBias(pc);
  if (step.bits == 0 || (step.bits & bias)) {
    thread.fail(pc, "the step " + formatScalar(pc->type, step.bits) +
                        " is not positive");
    return std::nullopt;
  }
  uint64_t biasedLower = lower.bits ^ bias;
  uint64_t biasedUpper = upper.bits ^ bias;
  uint64_t span = biasedLower < biasedUpper ? biasedUpper - biasedLower : 0;
  if (!thread.block)
    thread.execution->outcome.statistics.loopShapes |=
        classifyLoop(span, step.bits) |
        (biasedLower > biasedUpper ? kReversedLoop : 0);
  return span;
}

static const Instruction *reportInductionOverflow(const Instruction *pc,
                                                  Thread &thread) {
  return thread.fail(pc, "the induction variable overflows");
}

const Instruction *enterLoop(const Instruction *pc, Value *regs,
                             Thread &thread) {
  std::optional<uint64_t> span = computeLoopSpan(pc, regs, thread);
  if (!span)
    return nullptr;
  return *span ? pc + 1 : pc + pc->imm;
}

const Instruction *repeatLoop(const Instruction *pc, Value *regs,
                              Thread &thread) {
  uint64_t bias = getComparisonBias(pc);
  uint64_t current = regs[pc->dst].bits ^ bias;
  uint64_t next =
      (current + regs[pc->c].bits) & getBitMask(getBitWidth(pc->type));
  if (next < current)
    return reportInductionOverflow(pc, thread);
  regs[pc->dst].bits = next ^ bias;
  return next < (regs[pc->b].bits ^ bias) ? jumpBack(pc, thread) : pc + 1;
}

const Instruction *computeTripCount(const Instruction *pc, Value *regs,
                                    Thread &thread) {
  std::optional<uint64_t> span = computeLoopSpan(pc, regs, thread);
  if (!span)
    return nullptr;
  uint64_t step = regs[pc->c].bits;
  uint64_t count = *span ? (*span - 1) / step + 1 : 0;
  __uint128_t end =
      (regs[pc->a].bits ^ getComparisonBias(pc)) + __uint128_t(count) * step;
  if (end > getBitMask(getBitWidth(pc->type)))
    return reportInductionOverflow(pc, thread);
  regs[pc->dst].set(count);
  return pc + 1;
}

const Instruction *recordLoop(const Instruction *pc, Value *, Thread &thread) {
  thread.execution->outcome.statistics.executedLoops |= 1ULL << pc->imm % 64;
  return pc + 1;
}

const Instruction *beginScheduledLoop(const Instruction *pc, Value *regs,
                                      Thread &thread) {
  Execution &execution = *thread.execution;
  uint64_t count = regs[pc->a].bits;
  auto permutation =
      Permutation::create(execution.options.schedule, count, execution.random);
  Value *state = &regs[pc->dst];
  state[0].set(count);
  state[1].set(permutation.position);
  state[2].set(permutation.stride);
  execution.outcome.statistics.hasConcurrency |= count > 1;
  if (!(pc->flags & kNoRaceDetection))
    execution.raceDetector.fork();
  return pc + 1;
}

const Instruction *advanceScheduledLoop(const Instruction *pc, Value *regs,
                                        Thread &thread) {
  Value *state = &regs[pc->a];
  bool detectsRaces = !(pc->flags & kNoRaceDetection);
  if (state[0].bits-- == 0) {
    if (detectsRaces)
      thread.execution->raceDetector.join();
    return pc + 1;
  }
  if (detectsRaces)
    thread.execution->raceDetector.beginTask();
  Permutation permutation{state[1].bits, state[2].bits};
  regs[pc->dst].set(permutation.takeNextIndex(regs[pc->b].bits));
  state[1].bits = permutation.position;
  return jumpBack(pc, thread);
}

} // namespace redcheck::machine
