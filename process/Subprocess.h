#ifndef REDCHECK_PROCESS_SUBPROCESS_H
#define REDCHECK_PROCESS_SUBPROCESS_H

#include "process/ipc/Channel.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <sys/types.h>

namespace redcheck {

/// How a process ended.
struct ProcessExit {
  /// Returns a phrase such as "died: Aborted" or "exited with status 1".
  std::string format() const;

  /// The signal that killed the process, or 0 if it exited.
  int signal = 0;
  int status = 0;
};

/// A fork of this process, with a channel to it. The child and its descendants
/// are killed when this object is destroyed or this process ends.
class Subprocess {
public:
  /// A trusted child runs only redcheck's own code. It may own up to two
  /// `Subprocess` objects, and gets the chance to stop them when it is stopped.
  explicit Subprocess(bool isTrusted) : isTrusted(isTrusted) {}
  Subprocess(const Subprocess &) = delete;
  Subprocess &operator=(const Subprocess &) = delete;
  ~Subprocess() { stop(); }

  /// Forks a child that calls `serve` with its end of the channel and exits.
  llvm::Error start(llvm::function_ref<void(const Channel &)> serve);
  ProcessExit stop();

  struct ResourceUsage {
    double cpuSeconds = 0;
    uint64_t residentBytes = 0;
    /// Some process is running or waiting for a core.
    bool isRunnable = false;
  };
  /// Returns the total for the child and its descendants.
  ResourceUsage getResourceUsage() const;
  /// Returns the resident memory of the child that is not backed by a file.
  uint64_t getAnonymousBytes() const;

  bool isRunning() const { return pid != 0; }
  const Channel &getChannel() const { return channel; }

private:
  bool isTrusted;
  pid_t pid = 0;
  Channel channel;
};

} // namespace redcheck

#endif
