#ifndef REDCHECK_MACHINE_EXECUTION_H
#define REDCHECK_MACHINE_EXECUTION_H

#include "core/Device.h"
#include "core/Outcome.h"
#include "machine/Program.h"
#include "machine/RaceDetector.h"
#include "machine/ThreadSchedule.h"

namespace redcheck::machine {

/// Selects the alternative evaluations of float code that a reference run must
/// account for.
enum class FloatRules : uint8_t {
  /// Results are computed without enclosures.
  Untracked,
  /// Chains of adds or of multiplies may be reassociated and contracted.
  Relaxed,
  /// Reassociation and contraction are allowed only where the IR permits them.
  /// The sign of a zero sum is significant.
  Strict,
  /// Like `Relaxed`, plus every deviation that the Vulkan specification allows.
  Vulkan,
};

inline constexpr uint64_t kDefaultStepLimit = 1'000'000'000;
inline constexpr unsigned kMaxSubgroupSize = 64;

class KernelLauncher;

struct RunOptions {
  ThreadSchedule schedule;
  FloatRules floatRules = FloatRules::Untracked;
  /// The flags added to the results of untracked float ops.
  ValueFlags floatValueFlags = 0;
  bool detectsRaces = false;
  /// If true, affine expressions wrap on overflow. Otherwise they yield poison.
  bool affineWraps = false;
  unsigned subgroupSize = 32;
  uint64_t stepLimit = kDefaultStepLimit;
  /// The number of times the function is called on the same arguments. Globals
  /// keep their contents between calls, and the outcome is that of the last
  /// call.
  unsigned callCount = 1;
  /// Runs the kernels that were not compiled along with the host code.
  KernelLauncher *launcher = nullptr;
  /// If set, a launch that exceeds the limits of this device is a fault.
  const DeviceProfile *device = nullptr;
};

/// The state that all threads of one run share.
class Execution {
public:
  explicit Execution(const RunOptions &options);

  /// Records a fault unless one is already recorded. Returns null, so that a
  /// faulting step can return the result directly.
  std::nullptr_t fail(FailureKind kind, std::string message);
  bool hasFailed() const { return outcome.fault.has_value(); }

  /// Adds `steps` to the step count. Records a fault and returns false if the
  /// count exceeds `options.stepLimit`.
  bool consumeSteps(uint64_t steps) {
    outcome.statistics.steps += steps;
    return outcome.statistics.steps <= options.stepLimit || reportStepLimit();
  }
  /// Allocates memory. Records a fault and returns 0 if that would exceed
  /// `kMemoryLimit` or `kAllocationLimit`.
  Address allocate(uint64_t elementCount, unsigned elementBytes,
                   Storage storage);
  Address allocate(const Buffer &contents, Storage storage);

  /// Assigns consecutive location indices to the instructions of `program` for
  /// race reports, and returns the first index.
  uint32_t registerLocations(const Program &program);
  Outcome finish() &&;

  const RunOptions options;
  Memory memory;
  RaceDetector raceDetector;
  SplitMix random;
  Outcome outcome;

  /// An address in the allocation of the last out-of-bounds access. `size` and
  /// `subscript` are as in `ArgumentOverrun`.
  struct Overrun {
    Address address = 0;
    int64_t size = 0;
    int64_t subscript = 0;
  } overrun;

private:
  bool reportStepLimit();
  Address checkAllocated(Address address);
  std::string describeAccess(uint32_t locationIndex, bool isWrite) const;

  std::vector<const Program *> programs;
};

struct Block;

/// The host, or one GPU thread.
struct Thread {
  enum class State : uint8_t { Ready, InSubgroupSync, InBlockSync, Done };

  Thread(Execution &execution, const Program &program, Value *regs);

  /// Runs from `pc` until the thread blocks, exits or faults.
  void resume() {
    for (const Instruction *next = pc; next;)
      next = next->run(next, regs, *this);
  }

  /// Records a fault, prefixing `message` with the source location of
  /// `instruction`. Returns null.
  std::nullptr_t fail(const Instruction *instruction,
                      const std::string &message,
                      FailureKind kind = FailureKind::UndefinedBehaviour) const;
  /// Like `fail`, for the native function that is running. Returns false.
  bool
  failAtCurrentPc(const std::string &message,
                  FailureKind kind = FailureKind::UndefinedBehaviour) const {
    fail(pc, message, kind);
    return false;
  }

  /// Checks that `use`, such as "a branch", may depend on a value with
  /// `valueFlags`. Records a fault and returns false if the value is poison,
  /// unless `instruction` has `kHardwareSemantics`.
  bool checkDependence(const Instruction *instruction, ValueFlags valueFlags,
                       const char *use) const {
    return !valueFlags || checkFlaggedDependence(instruction, valueFlags, use);
  }
  const SourceLocation &getLocation(const Instruction *instruction) const {
    return program->locations[instruction - program->code.data()];
  }
  /// Frees the stack allocations at index `depth` and above.
  void unwindStack(size_t depth);

  Execution *execution;
  const Program *program;
  Value *regs;
  const Instruction *pc;
  uint32_t firstLocationIndex;
  State state = State::Ready;
  std::vector<Address> stack;
  uint64_t loopIterations = 0;

  /// Null on the host, which does not use the remaining fields.
  Block *block = nullptr;
  uint32_t index = 0;
  uint32_t lane = 0;
  Dim3 id = {};
  /// The mask of the lanes that the thread is waiting for. After the
  /// synchronization, the mask of the lanes that participated.
  uint64_t memberMask = 0;
  /// The value that the thread contributes to the current synchronization.
  Value pendingValue;
  /// The values that it contributed to the last subgroup and block
  /// synchronizations.
  Value subgroupValue;
  Value blockValue;

private:
  bool checkFlaggedDependence(const Instruction *instruction,
                              ValueFlags valueFlags, const char *use) const;
};

} // namespace redcheck::machine

#endif
