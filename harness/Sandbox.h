#ifndef REDCHECK_HARNESS_SANDBOX_H
#define REDCHECK_HARNESS_SANDBOX_H

#include "harness/Requests.h"
#include "harness/SandboxFailure.h"
#include "process/ipc/MemoryFile.h"

#include <variant>

namespace redcheck::harness {

/// A long-lived child process in which compilers and compiled code run. A crash
/// or a hang fails one request, and the next request gets a new process.
///
/// Requests.h describes the requests and their replies.
class Sandbox {
public:
  /// What to do if an earlier pass may have corrupted the heap of the process.
  enum class HeapPolicy : uint8_t {
    Restart,
    /// For results that are confirmed in a new process later.
    Tolerate
  };

  Sandbox(Toolchain &toolchain, Seconds timeout);
  Sandbox(const Sandbox &) = delete;
  Sandbox &operator=(const Sandbox &) = delete;
  ~Sandbox();

  CheckResult check(const CheckRequest &request,
                    HeapPolicy policy = HeapPolicy::Restart);
  RunReply run(const TestCase &testCase);
  std::string lower(const CheckRequest &request, size_t passCount);
  std::variant<std::optional<Diagnostic>, SandboxFailure>
  findIllFormed(const CheckRequest &request, size_t passCount,
                HeapPolicy policy);
  TransformReply transform(const CheckRequest &request);
  RecordReply record(const CheckRequest &request);
  /// Returns one result for each case, or none if the process died.
  std::vector<PrecompiledCase> precompile(std::vector<CheckRequest> cases);
  /// Like `prepareConfig`, but also checks the passes of deferred plugins.
  llvm::Error prepare(TestConfig &config);

  /// Makes the next request run in a new process.
  void restartProcess() { process.stop(); }
  /// True if the last check was the first request of its process, so that no
  /// earlier case can have affected it.
  bool wasLastCheckIsolated() const { return isLastCheckIsolated; }

  Toolchain &toolchain;
  /// The time limit for one pass, one kernel launch or one native call.
  Seconds timeout;

private:
  template <typename Request>
  using ReplyOrFailure =
      std::variant<decltype(handleRequest(std::declval<const Request &>(),
                                          std::declval<Toolchain &>())),
                   SandboxFailure>;

  template <typename Request>
  ReplyOrFailure<Request> sendRequest(const Request &request,
                                      HeapPolicy policy = HeapPolicy::Restart);
  llvm::Error beginRequest(HeapPolicy policy);
  void serveRequests(const Channel &channel);
  /// Waits until the process replies or ends. Returns the limit that it has
  /// exceeded, if it must be killed instead.
  std::optional<Diagnostic> awaitReply(bool useShortTimeout) const;
  Seconds getTimeout() const;

  /// Points to memory that both processes share.
  WorkerStatus *status;
  MemoryFile log;
  Subprocess process{/*isTrusted=*/false};
  unsigned requestCount = 0;
  bool isLastCheckIsolated = false;
};

} // namespace redcheck::harness

#endif
