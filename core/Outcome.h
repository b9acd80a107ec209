#ifndef REDCHECK_CORE_OUTCOME_H
#define REDCHECK_CORE_OUTCOME_H

#include "core/Buffer.h"
#include "core/FailureKind.h"

#include <map>
#include <optional>

namespace redcheck {

/// The reason why a run terminated early.
struct Fault {
  FailureKind kind = FailureKind::UndefinedBehaviour;
  std::string message;
  /// The op or instruction that faulted. Empty if it is unknown.
  std::string opName;

  void serialize(auto &archive) { archive(kind, message, opName); }
};

/// The output of one print call. Values are stored unformatted, so that they
/// are compared by the float rules rather than by their six printed digits.
struct Print {
  enum class Style : uint8_t { Text, Signed, Unsigned, MemRef };
  Style style = Style::Text;
  std::string text;
  Buffer value;
  /// The layout of a printed memref. It is displayed but never compared.
  int64_t offset = 0;
  std::vector<int64_t> strides;

  void serialize(auto &archive) {
    archive(style, text, value, offset, strides);
  }
};

/// A bitmask of the flags below, which classify the loop ranges of a run.
using LoopShapes = uint8_t;
inline constexpr LoopShapes kEmptyLoop = 1;
/// The upper bound was less than the lower bound. Implies `kEmptyLoop`.
inline constexpr LoopShapes kReversedLoop = 2;
/// The trip count was 1.
inline constexpr LoopShapes kSingleIteration = 4;
/// The trip count exceeded `kMaxShortTripCount`.
inline constexpr LoopShapes kManyIterations = 8;
/// The step did not divide the distance between the bounds.
inline constexpr LoopShapes kUnevenStep = 16;
inline constexpr uint64_t kMaxShortTripCount = 8;

/// An access past the end of a memref argument.
struct ArgumentOverrun {
  size_t argumentIndex = 0;
  /// The size of the dimension that was exceeded, and the subscript. Both are 0
  /// if the access had no subscript.
  int64_t size = 0;
  int64_t subscript = 0;

  void serialize(auto &archive) { archive(argumentIndex, size, subscript); }
};

/// The counters and events recorded during a run.
struct ExecutionStatistics {
  uint64_t steps = 0;
  /// The maximum number of loop iterations executed by any GPU thread.
  uint64_t maxThreadIterations = 0;
  unsigned leakedDeviceAllocations = 0;
  LoopShapes loopShapes = 0;
  /// Bit `i % 64` is set if innermost loop `i` ran an iteration. Only code
  /// translated with `shouldRecordLoops` sets it.
  uint64_t executedLoops = 0;
  /// The nonzero term count and the significand bit count of the inexact float
  /// sum whose enclosure is widest relative to a single term.
  uint32_t inexactSumTerms = 0;
  uint8_t inexactSumPrecision = 0;
  std::optional<ArgumentOverrun> overrun;
  bool hasLaunchedKernel = false;
  /// An op ran that MLIR allows but a target may trap on: an out-of-bounds
  /// `vector.load`, or a signed remainder whose quotient overflows.
  bool mayTrapOnTarget = false;
  /// The run had concurrent tasks, so it may depend on the thread schedule.
  bool hasConcurrency = false;
  /// A kernel with cross-thread operations ran on several threads.
  bool hasCrossThreadOps = false;
  /// A branch condition or an address depended on an indefinite value.
  bool hasIndefiniteControlFlow = false;
  /// Some tracked float, possibly a temporary, has more than one legal value.
  bool hasInexactFloat = false;
  /// Describes the two accesses of the first data race. Empty if there was
  /// none.
  std::string race;
  /// The task that made the later access of `race`, as an index into the tasks
  /// of its loop or grid.
  uint64_t racingTaskIndex = 0;

  void serialize(auto &archive) {
    archive(steps, maxThreadIterations, leakedDeviceAllocations, loopShapes,
            hasConcurrency, hasCrossThreadOps, hasIndefiniteControlFlow,
            hasInexactFloat, race, racingTaskIndex, executedLoops,
            inexactSumTerms, inexactSumPrecision, overrun, hasLaunchedKernel,
            mayTrapOnTarget);
  }
};

/// The observable behaviour of one call.
struct Outcome {
  std::optional<Fault> fault;
  std::vector<Buffer> results;
  /// The contents of each argument after the call.
  std::vector<Buffer> arguments;
  std::vector<Print> prints;
  /// The final contents of the mutable globals, by name.
  std::map<std::string, Buffer> globals;
  /// The description of each result's memory, from `describeAliases`.
  std::vector<std::string> resultAliases;
  ExecutionStatistics statistics;

  /// Appends `output` to `prints`. Adjacent text is merged, so that comparison
  /// does not depend on how it was split into calls.
  void print(Print output) {
    bool isText = output.style == Print::Style::Text;
    if (isText && !prints.empty() && prints.back().style == Print::Style::Text)
      prints.back().text += output.text;
    else
      prints.push_back(std::move(output));
  }

  void serialize(auto &archive) {
    archive(fault, results, arguments, prints, globals, resultAliases,
            statistics);
  }
};

} // namespace redcheck

#endif
