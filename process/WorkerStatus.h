#ifndef REDCHECK_PROCESS_WORKERSTATUS_H
#define REDCHECK_PROCESS_WORKERSTATUS_H

#include "core/TargetInfo.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringExtras.h"

#include <atomic>
#include <chrono>

namespace redcheck {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// What a sandbox process is doing. It lives in shared memory, so that the
/// parent can attribute a crash or a timeout to a pass.
class WorkerStatus {
public:
  enum class Phase : uint8_t {
    /// redcheck's own code is running.
    Checking,
    Parsing,
    Compiling,
    /// Waiting for the external compiler, or parsing its output.
    ExternalCompiler,
    /// Waiting for a GPU driver.
    Driver,
    /// Running JIT-compiled code in this process.
    NativeCode,
  };

  /// Enters `newPhase` and restarts its timeout.
  void setPhase(Phase newPhase) {
    phaseStart = Clock::now();
    phase = newPhase;
  }
  /// Also records the passes that are running, or that produced the running
  /// code.
  void setPhase(Phase newPhase, llvm::ArrayRef<llvm::StringRef> passes) {
    setPhase(newPhase);
    passNamesLength = 0;
    for (std::string_view pass : passes)
      if (passNamesLength + pass.size() < passNames.size()) {
        passNamesLength += pass.copy(&passNames[passNamesLength], pass.size());
        passNames[passNamesLength++] = '\0';
      }
  }
  Phase getPhase() const { return phase; }
  Clock::time_point getPhaseStart() const { return phaseStart; }
  bool isCompiling() const {
    return phase == Phase::Compiling || phase == Phase::ExternalCompiler;
  }
  std::vector<std::string> getPasses() const {
    // The sandboxed code may have overwritten the length.
    llvm::StringRef text(passNames.data(),
                         std::min(passNamesLength, passNames.size()));
    llvm::SmallVector<llvm::StringRef> passes;
    text.split(passes, '\0', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
    return {passes.begin(), passes.end()};
  }

  Target target = Target::Interp;
  /// The size of the program.
  unsigned opCount = 0;
  /// The program violates a rule that the verifier does not check.
  bool isIllFormed = false;
  /// A pass may have written to freed memory of the process.
  bool mayHaveCorruptHeap = false;
  /// The innermost return addresses of a process that received a fatal signal.
  /// `frameCount` is negative if unwinding crashed too.
  std::array<void *, 32> returnAddresses{};
  int frameCount = 0;

private:
  Phase phase = Phase::Checking;
  std::atomic<Clock::time_point> phaseStart;
  size_t passNamesLength = 0;
  std::array<char, 512> passNames{};
};

} // namespace redcheck

#endif
