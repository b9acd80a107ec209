#include "tools/redcheck/BuildIdentity.h"

#include "process/ipc/MemoryFile.h"
#include "tools/redcheck/SharedOptions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/xxhash.h"

#include <link.h>

namespace redcheck::cli {

static std::string formatHash(llvm::StringRef bytes) {
  return llvm::formatv("{0:x-8}", uint32_t(llvm::xxh3_64bits(bytes)));
}

std::string hashCompilerContents(const Options &options) {
  std::string hashes;
  for (const std::string &path : getCompilerFiles(options))
    if (auto file = llvm::MemoryBuffer::getFile(
            path, /*IsText=*/false, /*RequiresNullTerminator=*/false))
      hashes += formatHash((*file)->getBuffer());
  return hashes.empty() ? "" : formatHash(hashes);
}

/// The passes of a tool may be in its shared libraries, which `ldd` lists.
static void addToolLibraries(const std::string &tool,
                             std::vector<std::string> &files) {
  llvm::ErrorOr<std::string> ldd = llvm::sys::findProgramByName("ldd");
  llvm::ErrorOr<std::string> toolPath = llvm::sys::findProgramByName(tool);
  if (!ldd || !toolPath)
    return;
  MemoryFile output;
  llvm::sys::ExecuteAndWait(
      *ldd, {*ldd, *toolPath}, std::nullopt,
      {llvm::StringRef(), output.getPath(), llvm::StringRef()});
  std::string listing = output.read();
  for (llvm::StringRef line : llvm::split(listing, '\n'))
    files.emplace_back(line.split(" => ").second.rsplit(" (").first);
}

static void addLoadedLibraries(std::vector<std::string> &files) {
  dl_iterate_phdr(
      [](dl_phdr_info *library, size_t, void *list) {
        static_cast<std::vector<std::string> *>(list)->emplace_back(
            library->dlpi_name);
        return 0;
      },
      &files);
}

static bool isSystemLibrary(llvm::StringRef path) {
  return (path.starts_with("/lib") || path.starts_with("/usr/lib")) &&
         !path.ends_with("/libRedcheck.so");
}

std::string hashBuildTimestamps(const Options &options) {
  std::vector<std::string> files = getCompilerFiles(options);
  if (!options.tool.empty())
    addToolLibraries(options.tool, files);
  llvm::append_values(files, "/proc/self/exe", options.getRunnerPath(),
                      options.getShippedPassPool());
  addLoadedLibraries(files);
  std::string timestamps;
  for (const std::string &path : files)
    // A job may resume on another node, whose system libraries have other
    // timestamps.
    if (llvm::sys::fs::file_status status;
        !isSystemLibrary(path) && !llvm::sys::fs::status(path, status))
      timestamps += llvm::formatv(
          "{0} {1} ", status.getSize(),
          status.getLastModificationTime().time_since_epoch().count());
  return formatHash(timestamps);
}

} // namespace redcheck::cli
