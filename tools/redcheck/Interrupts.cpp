#include "tools/redcheck/Interrupts.h"

#include <csignal>
#include <initializer_list>

namespace redcheck::cli {

static volatile std::sig_atomic_t interruptFlag = 0;

void catchInterrupts() {
  for (int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int) { interruptFlag = 1; });
}

bool isInterrupted() { return interruptFlag; }

} // namespace redcheck::cli
