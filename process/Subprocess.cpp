#include "process/Subprocess.h"

#include "core/Error.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

#include <atomic>
#include <csignal>
#include <cstring>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace redcheck {

/// The children of a trusted subprocess, which it kills before it exits.
static std::array<std::atomic<pid_t>, 2> children;

static void replaceChild(pid_t oldPid, pid_t newPid) {
  for (std::atomic<pid_t> &slot : children)
    if (slot == oldPid) {
      slot = newPid;
      return;
    }
}

/// Signals and reaps a process group, and returns the wait status of its
/// leader. A leader that is already terminating keeps its own status.
static int killGroup(pid_t leader, int signal) {
  int status = 0;
  kill(-leader, signal);
  while (waitpid(leader, &status, 0) < 0 && errno == EINTR) {
  }
  while (waitpid(-leader, nullptr, 0) > 0) {
  }
  return status;
}

static void killChildrenAndExit(int) {
  for (pid_t child : children)
    if (child)
      killGroup(child, SIGKILL);
  _exit(0);
}

std::string ProcessExit::format() const {
  return signal ? llvm::formatv("died: {0}", strsignal(signal)).str()
                : llvm::formatv("exited with status {0}", status).str();
}

llvm::Error Subprocess::start(llvm::function_ref<void(const Channel &)> serve) {
  stop();
  // Adopt the orphans of a dead child, so that `killGroup` can reap them.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  auto [parentEnd, childEnd] = Channel::createPair();
  pid_t parent = getpid();
  // Block SIGTERM until the child has replaced the inherited handler.
  sigset_t termination;
  sigemptyset(&termination);
  sigaddset(&termination, SIGTERM);
  sigprocmask(SIG_BLOCK, &termination, nullptr);
  pid_t child = childEnd.getDescriptor() < 0 ? -1 : fork();
  int forkErrno = errno;
  // A separate process group lets `stop` kill the descendants too.
  if (child >= 0)
    setpgid(child, 0);
  if (child > 0)
    replaceChild(0, child);
  if (child == 0) {
    std::ranges::fill(children, 0);
    std::signal(SIGTERM, killChildrenAndExit);
  }
  sigprocmask(SIG_UNBLOCK, &termination, nullptr);
  if (child < 0)
    return createError("cannot start a process: {0}", std::strerror(forkErrno));
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (!isTrusted)
      std::signal(SIGTERM, [](int) { kill(0, SIGKILL); });
    rlimit noCoreDump{0, 0};
    setrlimit(RLIMIT_CORE, &noCoreDump);
    if (getppid() == parent)
      serve(childEnd);
    killChildrenAndExit(0);
  }
  pid = child;
  channel = std::move(parentEnd);
  return llvm::Error::success();
}

static std::string readProcFile(pid_t pid, const llvm::Twine &name) {
  auto file = llvm::MemoryBuffer::getFileAsStream("/proc/" + llvm::Twine(pid) +
                                                  "/" + name);
  return file ? (*file)->getBuffer().str() : "";
}

static Subprocess::ResourceUsage getTreeUsage(pid_t pid) {
  std::string stat = readProcFile(pid, "stat");
  llvm::SmallVector<llvm::StringRef, 64> fields;
  llvm::SplitString(llvm::StringRef(stat).rsplit(')').second, fields);
  // `fields` starts after the process name, at field 3 of proc(5).
  auto getField = [&](size_t index) {
    uint64_t value = 0;
    return index - 3 < fields.size() &&
                   llvm::to_integer(fields[index - 3], value)
               ? value
               : 0;
  };
  Subprocess::ResourceUsage usage{
      double(getField(14) + getField(15) + getField(16) + getField(17)) /
          double(sysconf(_SC_CLK_TCK)),
      getField(24) * getpagesize(), !fields.empty() && fields.front() == "R"};
  std::string childPids =
      readProcFile(pid, "task/" + llvm::Twine(pid) + "/children");
  for (llvm::StringRef text : llvm::split(childPids, ' '))
    if (pid_t child = 0; llvm::to_integer(text, child)) {
      Subprocess::ResourceUsage childUsage = getTreeUsage(child);
      usage.cpuSeconds += childUsage.cpuSeconds;
      usage.residentBytes += childUsage.residentBytes;
      usage.isRunnable |= childUsage.isRunnable;
    }
  return usage;
}

Subprocess::ResourceUsage Subprocess::getResourceUsage() const {
  return getTreeUsage(pid);
}

uint64_t Subprocess::getAnonymousBytes() const {
  std::string status = readProcFile(pid, "status");
  uint64_t kilobytes = 0;
  llvm::StringRef(status)
      .split("RssAnon:")
      .second.ltrim()
      .consumeInteger(10, kilobytes);
  return kilobytes << 10;
}

ProcessExit Subprocess::stop() {
  if (!pid)
    return {};
  int status = killGroup(pid, isTrusted ? SIGTERM : SIGKILL);
  replaceChild(std::exchange(pid, 0), 0);
  channel = Channel();
  return WIFSIGNALED(status) ? ProcessExit{.signal = WTERMSIG(status)}
                             : ProcessExit{.status = WEXITSTATUS(status)};
}

} // namespace redcheck
