#ifndef REDCHECK_HARNESS_RUNNABLEMODULE_H
#define REDCHECK_HARNESS_RUNNABLEMODULE_H

#include "oracle/Executable.h"

namespace redcheck::harness {

/// A module whose functions can be called. Anything that the executor does not
/// support is reported as a fault of the outcome.
class RunnableModule {
public:
  virtual ~RunnableModule() = default;

  virtual Outcome run(const oracle::FunctionSignature &function,
                      const InputSet &inputs, machine::RunOptions options) = 0;

protected:
  static Outcome makeUnsupportedOutcome(std::string message) {
    return {.fault = Fault{FailureKind::Unsupported, std::move(message)}};
  }
};

} // namespace redcheck::harness

#endif
