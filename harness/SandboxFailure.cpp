#include "harness/SandboxFailure.h"

#include "lowering/StackSignature.h"

#include <csignal>
#include <execinfo.h>

namespace redcheck::harness {

void installCrashHandler(WorkerStatus &status) {
  static WorkerStatus *sharedStatus = nullptr;
  static std::array<char, 1 << 16> signalStack;
  sharedStatus = &status;
  stack_t stack{.ss_sp = signalStack.data(), .ss_size = signalStack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_flags = int(SA_ONSTACK | SA_RESETHAND | SA_NODEFER);
  action.sa_handler = [](int signal) {
    // `backtrace` itself crashes after a jump to an invalid address.
    sharedStatus->frameCount = -1;
    sharedStatus->frameCount = backtrace(sharedStatus->returnAddresses.data(),
                                         sharedStatus->returnAddresses.size());
    raise(signal);
  };
  for (int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP})
    sigaction(signal, &action, nullptr);
}

/// Returns the line of `log` that explains a crash, such as a failed assertion.
static std::string findFatalMessage(llvm::StringRef log) {
  constexpr size_t kMaxLength = 400;
  if (std::string report = lowering::findSanitizerReport(log); !report.empty())
    return report;
  for (llvm::StringRef line : llvm::split(log, '\n'))
    if (line.contains("Assertion") || line.contains("LLVM ERROR") ||
        line.contains("UNREACHABLE") || line.contains("what():"))
      return line.trim().take_front(kMaxLength).str();
  return "";
}

static std::string getCrashSignature(const WorkerStatus &status) {
  if (status.frameCount < 0)
    return "corrupt stack";
  return lowering::getStackSignature(
      llvm::ArrayRef(status.returnAddresses).take_front(status.frameCount));
}

/// Attributes `event` to the code that was running, and adds that subject to
/// its message.
static SandboxFailure attributeToPhase(const WorkerStatus &status,
                                       Diagnostic event,
                                       ProcessState processState) {
  using enum WorkerStatus::Phase;
  WorkerStatus::Phase phase = status.getPhase();
  bool isCrash = event.verdict == Verdict::Crash;
  SandboxFailure failure{.target = status.target, .processState = processState};
  Diagnostic &diagnostic = failure.diagnostic;
  // The external compiler and the driver run in other processes, so a crash in
  // their phases is redcheck's.
  if (isCrash &&
      llvm::is_contained({Checking, ExternalCompiler, Driver}, phase)) {
    diagnostic = makeInternalError(event.message);
    diagnostic.crashSignature = getCrashSignature(status);
  } else if (phase == Parsing && event.verdict != Verdict::Inconclusive) {
    failure.inputError = "MLIR's parser " + event.message;
  } else if (status.isIllFormed) {
    diagnostic = makeInconclusive(
        "the program is ill-formed, and the compiler " + event.message);
  } else if (status.isCompiling()) {
    diagnostic = std::move(event);
    diagnostic.message.insert(0, "the compiler ");
    diagnostic.suspectPasses = status.getPasses();
    diagnostic.crashSignature = getCrashSignature(status);
  } else if (phase == NativeCode && isCrash) {
    diagnostic = {Verdict::Miscompile, FailureKind::Crash,
                  "the compiled program " + event.message, status.getPasses()};
  } else {
    diagnostic = makeInconclusive(
        (phase <= Parsing ? "redcheck itself " : "the compiled program ") +
            event.message,
        event.kind);
  }
  return failure;
}

SandboxFailure classifyDeath(const WorkerStatus &status,
                             ProcessExit processExit, llvm::StringRef log) {
  // SIGKILL is sent by the OS or the user, so it does not indicate a compiler
  // bug.
  Diagnostic event{.verdict = processExit.signal == SIGKILL
                                  ? Verdict::Inconclusive
                                  : Verdict::Crash,
                   .kind = FailureKind::Crash,
                   .message = processExit.format(),
                   .externalMessage = findFatalMessage(log)};
  if (!event.externalMessage.empty())
    event.message += ": " + event.externalMessage;
  return attributeToPhase(status, std::move(event), ProcessState::Died);
}

SandboxFailure classifyTimeout(const WorkerStatus &status, Diagnostic limit) {
  return attributeToPhase(status, std::move(limit), ProcessState::TimedOut);
}

} // namespace redcheck::harness
