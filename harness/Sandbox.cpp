#include "harness/Sandbox.h"

#include "harness/CompilerFailures.h"
#include "harness/Preparation.h"
#include "lowering/Folding.h"

#include "llvm/Support/FormatVariadic.h"

#include <cereal/types/variant.hpp>

#include <csignal>
#include <execinfo.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

namespace redcheck::harness {

using AnyRequest =
    std::variant<CheckRequest, RunRequest, LowerRequest, FindIllFormedRequest,
                 TransformRequest, PrepareRequest, PrecompileRequest,
                 RecordRequest>;

/// An MLIR context only grows, so the process is restarted periodically.
static constexpr unsigned kMaxRequestsPerProcess = 5000;
/// The timeout for redcheck's own code, which step limits normally bound.
static constexpr Seconds kMinInternalTimeout{120};
static constexpr double kShortTimeoutDivisor = 50;
static constexpr uint64_t kMaxCompilerMemoryBytes = 2ULL << 30;
static constexpr uint64_t kMaxOutputBytes = 64 << 20;

Sandbox::Sandbox(Toolchain &toolchain, Seconds timeout)
    : toolchain(toolchain), timeout(timeout),
      status(new (mmap(nullptr, sizeof(WorkerStatus), PROT_READ | PROT_WRITE,
                       MAP_SHARED | MAP_ANONYMOUS, -1, 0)) WorkerStatus) {
  // The first call loads a library, which is not safe in a signal handler.
  backtrace(status->returnAddresses.data(), 1);
}

Sandbox::~Sandbox() {
  process.stop();
  munmap(status, sizeof(WorkerStatus));
}

/// Makes a compiler that floods its output die of SIGXFSZ.
static void limitOutputSize(size_t sourceBytes) {
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  limit.rlim_cur =
      std::min<rlim_t>(limit.rlim_max, kMaxOutputBytes + (16 * sourceBytes));
  setrlimit(RLIMIT_FSIZE, &limit);
}

void Sandbox::serveRequests(const Channel &channel) {
  dup2(log.getDescriptor(), STDOUT_FILENO);
  dup2(log.getDescriptor(), STDERR_FILENO);
  toolchain.setStatus(*status);
  std::signal(SIGXFSZ, SIG_DFL);
  installCrashHandler(*status);
  std::string pluginError = toString(toolchain.loadPlugins());
  auto serve = [&]<typename Request>(const Request &request) {
    if constexpr (std::derived_from<Request, CheckRequest>)
      limitOutputSize(request.testCase.source.size());
    else
      limitOutputSize(0);
    using Reply = decltype(handleRequest(request, toolchain));
    channel.send(std::pair(pluginError, pluginError.empty()
                                            ? handleRequest(request, toolchain)
                                            : Reply()));
  };
  while (std::optional<AnyRequest> request = channel.receive<AnyRequest>())
    std::visit(serve, *request);
}

Seconds Sandbox::getTimeout() const {
  return status->getPhase() == WorkerStatus::Phase::Checking
             ? std::max(timeout, kMinInternalTimeout)
             : timeout;
}

std::optional<Diagnostic> Sandbox::awaitReply(bool useShortTimeout) const {
  constexpr int kPollMilliseconds = 20;
  pollfd reply{process.getChannel().getDescriptor(), POLLIN, 0};
  Clock::time_point phaseStart;
  Subprocess::ResourceUsage previousUsage;
  // Time spent waiting for a core, or with the machine suspended, is in neither
  // total.
  double cpuSeconds = 0;
  double blockedSeconds = 0;
  while (poll(&reply, 1, kPollMilliseconds) <= 0) {
    Subprocess::ResourceUsage usage = process.getResourceUsage();
    if (std::exchange(phaseStart, status->getPhaseStart()) != phaseStart)
      cpuSeconds = blockedSeconds = 0;
    else if (usage.isRunnable)
      cpuSeconds += usage.cpuSeconds - previousUsage.cpuSeconds;
    else
      blockedSeconds += kPollMilliseconds / 1000.0;
    previousUsage = usage;

    bool isCompiling = status->isCompiling();
    double shortTimeout = timeout.count() / kShortTimeoutDivisor;
    if (isCompiling && useShortTimeout && cpuSeconds > shortTimeout)
      return makeInconclusive(
          llvm::formatv("exceeded the short timeout of {0:f2} s (1/{1:f0} of "
                        "--timeout)",
                        shortTimeout, kShortTimeoutDivisor),
          FailureKind::Timeout);
    if (isCompiling && usage.residentBytes > kMaxCompilerMemoryBytes)
      return Diagnostic{Verdict::Hang, FailureKind::ResourceLimit,
                        llvm::formatv("used more than {0} GiB of memory",
                                      kMaxCompilerMemoryBytes >> 30)};
    if (cpuSeconds + blockedSeconds > getTimeout().count())
      return Diagnostic{
          Verdict::Hang, FailureKind::Timeout,
          llvm::formatv("did not finish in {0:f1} s", getTimeout().count())};
  }
  return std::nullopt;
}

/// Starts a new process if one is needed, and resets the shared status.
llvm::Error Sandbox::beginRequest(HeapPolicy policy) {
  if (!process.isRunning() || requestCount >= kMaxRequestsPerProcess ||
      (status->mayHaveCorruptHeap && policy == HeapPolicy::Restart)) {
    requestCount = 0;
    status->mayHaveCorruptHeap = false;
    if (llvm::Error error = process.start(
            [&](const Channel &channel) { serveRequests(channel); }))
      return error;
  }
  ++requestCount;
  status->frameCount = 0;
  status->isIllFormed = false;
  status->setPhase(WorkerStatus::Phase::Checking);
  log.clear();
  return llvm::Error::success();
}

template <typename Request>
Sandbox::ReplyOrFailure<Request> Sandbox::sendRequest(const Request &request,
                                                      HeapPolicy policy) {
  using Reply = std::variant_alternative_t<0, ReplyOrFailure<Request>>;
  constexpr bool kHasTestCase = std::derived_from<Request, CheckRequest>;
  if (llvm::Error error = beginRequest(policy))
    return SandboxFailure{.inputError = toString(std::move(error))};
  process.getChannel().send(AnyRequest(std::in_place_type<Request>, request));
  bool useShortTimeout = false;
  if constexpr (kHasTestCase)
    useShortTimeout = request.options.useShortTimeout &&
                      (!toolchain.hasExternalCompiler() ||
                       request.options.useInProcessCompiler);
  std::optional<Diagnostic> exceededLimit = awaitReply(useShortTimeout);
  if (!exceededLimit)
    if (auto response =
            process.getChannel().receive<std::pair<std::string, Reply>>()) {
      auto &[pluginError, reply] = *response;
      if (!pluginError.empty())
        return SandboxFailure{.inputError = pluginError};
      return std::move(reply);
    }

  ProcessExit processExit = process.stop();
  // The fold pass only serves change attribution, so its failure is no finding.
  if constexpr (kHasTestCase)
    if (status->isCompiling() && !request.testCase.config.countFolds &&
        llvm::is_contained(status->getPasses(), lowering::kFoldPassName)) {
      Request withoutFolding = request;
      withoutFolding.testCase.config.countFolds = true;
      return sendRequest(withoutFolding, policy);
    }
  return exceededLimit ? classifyTimeout(*status, std::move(*exceededLimit))
                       : classifyDeath(*status, processExit, log.read());
}

/// Returns the reply, or the result of `onFailure` for a `SandboxFailure`.
template <typename Reply>
static Reply getReplyOr(std::variant<Reply, SandboxFailure> response,
                        auto onFailure) {
  if (auto *failure = std::get_if<SandboxFailure>(&response))
    return onFailure(*failure);
  return std::get<Reply>(std::move(response));
}

/// The precompiled output is that of a whole step, so it does not apply.
static PassPrefixRequest makePassPrefixRequest(CheckRequest request,
                                               size_t passCount) {
  request.options.precompiledOutput.reset();
  request.options.forbidExternalCompiler = false;
  return {std::move(request), passCount};
}

CheckResult Sandbox::check(const CheckRequest &request, HeapPolicy policy) {
  CheckResult result = getReplyOr(sendRequest(request, policy),
                                  std::mem_fn(&SandboxFailure::toCheckResult));
  result.coverage.opCount = status->opCount;
  isLastCheckIsolated = requestCount == 1;
  if (isCompilerFailure(result.diagnostic.verdict))
    refineCompilerFailure(request, result, *this, policy);
  return result;
}

RunReply Sandbox::run(const TestCase &testCase) {
  return getReplyOr(sendRequest(RunRequest{{testCase}}),
                    [](const SandboxFailure &failure) {
                      return RunReply{.inputError = failure.inputError,
                                      .failure = failure.diagnostic,
                                      .target = failure.target};
                    });
}

std::string Sandbox::lower(const CheckRequest &request, size_t passCount) {
  return getReplyOr(
      sendRequest(LowerRequest{makePassPrefixRequest(request, passCount)}),
      [](const SandboxFailure &) { return ""; });
}

std::variant<std::optional<Diagnostic>, SandboxFailure>
Sandbox::findIllFormed(const CheckRequest &request, size_t passCount,
                       HeapPolicy policy) {
  return sendRequest(
      FindIllFormedRequest{makePassPrefixRequest(request, passCount)}, policy);
}

TransformReply Sandbox::transform(const CheckRequest &request) {
  return getReplyOr(sendRequest(TransformRequest{request}),
                    [](const SandboxFailure &failure) {
                      return TransformReply{.failure = failure.diagnostic};
                    });
}

RecordReply Sandbox::record(const CheckRequest &request) {
  return getReplyOr(sendRequest(RecordRequest{request}),
                    [](const SandboxFailure &failure) {
                      RecordReply reply{.result = failure.toCheckResult()};
                      if (failure.diagnostic.verdict != Verdict::InternalError)
                        reply.result.diagnostic.verdict = Verdict::Unsupported;
                      return reply;
                    });
}

std::vector<PrecompiledCase>
Sandbox::precompile(std::vector<CheckRequest> cases) {
  return getReplyOr(
      sendRequest(PrecompileRequest{std::move(cases)}),
      [](const SandboxFailure &) { return std::vector<PrecompiledCase>(); });
}

llvm::Error Sandbox::prepare(TestConfig &config) {
  if (llvm::Error error = prepareConfig(config, toolchain);
      error || !toolchain.hasPendingPlugins())
    return error;
  PrepareReply reply = getReplyOr(
      sendRequest(PrepareRequest{config}), [&](const SandboxFailure &failure) {
        return PrepareReply{config, failure.inputError};
      });
  config = std::move(reply.config);
  return reply.errorMessage.empty()
             ? llvm::Error::success()
             : llvm::createStringError(reply.errorMessage);
}

} // namespace redcheck::harness
