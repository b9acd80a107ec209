#include "process/ipc/MemoryFile.h"

#include "core/Text.h"

#include <fcntl.h>
#include <fstream>
#include <sstream>
#include <sys/mman.h>
#include <tuple>
#include <unistd.h>

namespace redcheck {

MemoryFile::MemoryFile(std::string_view contents)
    : file(memfd_create("redcheck", MFD_CLOEXEC)),
      name(concat("/proc/", getpid(), "/fd/", file)) {
  // With O_APPEND, writers need not seek after `clear`.
  fcntl(file, F_SETFL, O_APPEND);
  if (!contents.empty())
    std::ofstream(name) << contents;
}

MemoryFile::~MemoryFile() { close(file); }

std::string MemoryFile::read() const {
  std::ostringstream contents;
  contents << std::ifstream(name).rdbuf();
  return std::move(contents).str();
}

void MemoryFile::clear() const { std::ignore = ftruncate(file, 0); }

} // namespace redcheck
