#ifndef REDCHECK_PROCESS_IPC_MEMORYFILE_H
#define REDCHECK_PROCESS_IPC_MEMORYFILE_H

#include <string>
#include <string_view>

namespace redcheck {

/// An anonymous in-memory file for the standard streams of a child process. It
/// leaves nothing on disk if its owner is killed.
class MemoryFile {
public:
  explicit MemoryFile(std::string_view contents = {});
  MemoryFile(const MemoryFile &) = delete;
  MemoryFile &operator=(const MemoryFile &) = delete;
  ~MemoryFile();

  int getDescriptor() const { return file; }
  /// Returns a path under which this process and its children can open the
  /// file.
  const std::string &getPath() const { return name; }
  std::string read() const;
  void clear() const;

private:
  int file;
  std::string name;
};

} // namespace redcheck

#endif
