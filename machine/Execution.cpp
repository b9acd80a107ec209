#include "machine/Execution.h"

#include "core/Text.h"

namespace redcheck::machine {

Execution::Execution(const RunOptions &options)
    : options(options),
      raceDetector(memory,
                   options.detectsRaces ||
                       options.schedule.kind == ThreadSchedule::Kind::Lockstep,
                   options.schedule.kind == ThreadSchedule::Kind::Lockstep),
      random(options.schedule.parameter) {}

std::nullptr_t Execution::fail(FailureKind kind, std::string message) {
  if (!hasFailed())
    outcome.fault = Fault{kind, std::move(message)};
  return nullptr;
}

bool Execution::reportStepLimit() {
  fail(FailureKind::ResourceLimit, "exceeded the step limit");
  return false;
}

Address Execution::checkAllocated(Address address) {
  if (!address)
    fail(FailureKind::ResourceLimit,
         concat("exceeded the memory limit of ", kMemoryLimit >> 20, " MiB or ",
                kAllocationLimit, " allocations"));
  return address;
}

Address Execution::allocate(uint64_t elementCount, unsigned elementBytes,
                            Storage storage) {
  Address address =
      checkAllocated(memory.allocate(elementCount, elementBytes, storage));
  // Charge one step for every 16 bytes of new memory to initialize.
  return address && consumeSteps(elementCount * elementBytes / 16) ? address
                                                                   : 0;
}

Address Execution::allocate(const Buffer &contents, Storage storage) {
  return checkAllocated(memory.allocate(contents, storage));
}

uint32_t Execution::registerLocations(const Program &program) {
  uint32_t firstIndex = 0;
  for (const Program *registered : programs) {
    if (registered == &program)
      return firstIndex;
    firstIndex += registered->code.size();
  }
  programs.push_back(&program);
  return firstIndex;
}

std::string Execution::describeAccess(uint32_t locationIndex,
                                      bool isWrite) const {
  const Program *const *program = programs.data();
  for (; locationIndex >= (*program)->code.size(); ++program)
    locationIndex -= (*program)->code.size();
  return concat(isWrite ? "a write by " : "a read by ",
                (*program)->locations[locationIndex].format());
}

Outcome Execution::finish() && {
  if (const auto &race = raceDetector.getFirstRace()) {
    outcome.statistics.race =
        concat(describeAccess(race->earlierLocationIndex, race->isEarlierWrite),
               " races with ",
               describeAccess(race->laterLocationIndex, race->isLaterWrite));
    outcome.statistics.racingTaskIndex = race->laterTaskIndex;
  }
  return std::move(outcome);
}

Thread::Thread(Execution &execution, const Program &program, Value *regs)
    : execution(&execution), program(&program), regs(regs),
      pc(program.code.data()),
      firstLocationIndex(execution.registerLocations(program)) {}

std::nullptr_t Thread::fail(const Instruction *instruction,
                            const std::string &message,
                            FailureKind kind) const {
  const SourceLocation &location = getLocation(instruction);
  if (!execution->hasFailed())
    execution->outcome.fault = {kind, concat(location.format(), ": ", message),
                                std::string(location.opName)};
  return nullptr;
}

bool Thread::checkFlaggedDependence(const Instruction *instruction,
                                    ValueFlags valueFlags,
                                    const char *use) const {
  if (valueFlags & kIndefinite)
    execution->outcome.statistics.hasIndefiniteControlFlow = true;
  if (!(valueFlags & kPoison) || (instruction->flags & kHardwareSemantics))
    return true;
  fail(instruction, concat(use, " depends on poison"));
  return false;
}

void Thread::unwindStack(size_t depth) {
  for (; stack.size() > depth; stack.pop_back())
    execution->memory.release(stack.back());
}

} // namespace redcheck::machine
