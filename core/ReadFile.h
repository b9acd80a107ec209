#ifndef REDCHECK_CORE_READFILE_H
#define REDCHECK_CORE_READFILE_H

#include <cstdint>
#include <string>
#include <system_error>

namespace redcheck {

/// The size limit of a source file, a pass pool or a device profile.
inline constexpr uint64_t kMaxFileBytes = 256 << 20;

struct FileContents {
  std::string bytes;
  /// The reason for a read failure, without the file path. Empty on success.
  std::string errorMessage;
};

/// Reads the file at `path`, or standard input for "-". Stops reading as soon
/// as the size exceeds `maxBytes`, so an endless stream is an error too.
FileContents readFile(const std::string &path,
                      uint64_t maxBytes = kMaxFileBytes);

} // namespace redcheck

#endif
