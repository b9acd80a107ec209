#ifndef REDCHECK_CORE_ERROR_H
#define REDCHECK_CORE_ERROR_H

#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"

// Only libraries that link LLVM may include this header.
namespace redcheck {

/// Returns an error whose message is `llvm::formatv(format, arguments...)`.
template <typename... Arguments>
llvm::Error createError(const char *format, Arguments &&...arguments) {
  return llvm::createStringError(
      llvm::formatv(format, std::forward<Arguments>(arguments)...).str());
}

} // namespace redcheck

#endif
