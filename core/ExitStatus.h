#ifndef REDCHECK_CORE_EXITSTATUS_H
#define REDCHECK_CORE_EXITSTATUS_H

#include <cstdint>

namespace redcheck {

enum ExitStatus : uint8_t {
  kExitSuccess = 0,
  kExitFinding = 1,
  /// Invalid usage, input or environment, or an internal error.
  kExitError = 2,
  kExitInsufficientCoverage = 3,
};

} // namespace redcheck

#endif
