#include "reports/ReproducerStore.h"

#include "results/FileOutput.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace redcheck::reports {

std::array<std::string, 3> getReproducerFiles(llvm::StringRef reproducerPath) {
  std::string stem = reproducerPath.rsplit('.').first.str();
  return {stem + ".mlir", stem + ".md", stem + ".output.mlir"};
}

std::string ReproducerStore::getPath(llvm::StringRef subdirectory,
                                     const llvm::Twine &fileName) const {
  llvm::SmallString<128> path(directory);
  // A name from a loaded campaign must not lead out of the directory.
  llvm::sys::path::append(path, llvm::sys::path::filename(subdirectory),
                          fileName);
  return std::string(path);
}

void ReproducerStore::adopt(const results::Findings &findings) {
  for (const auto &[id, finding] : findings)
    currentPaths[id] = finding.reproducerPath;
}

llvm::Error ReproducerStore::save(results::Finding &finding,
                                  const Failure &failure, Provenance provenance,
                                  CommandBuilder buildCommand) {
  // The hash keeps different runs from overwriting each other's files.
  std::string path = getPath(
      finding.id, llvm::formatv("{0}-{1:x-8}.mlir",
                                llvm::sys::path::stem(provenance.caseName),
                                uint32_t(hashTestCase(*failure.reproducer))));
  finding.reproducerPath = path;
  provenance.command = finding.command = buildCommand(path);
  if (std::string oldPath = std::exchange(currentPaths[finding.id], path);
      !oldPath.empty() && oldPath != path)
    obsoletePaths.push_back(oldPath);
  std::array texts = {formatReproducer(failure, provenance),
                      formatBugReport(failure, provenance), failure.output};
  for (auto [file, text] : llvm::zip_equal(getReproducerFiles(path), texts))
    if (!text.empty())
      if (llvm::Error error = results::writeFile(file, text))
        return error;
  return llvm::Error::success();
}

llvm::Error ReproducerStore::import(results::Finding &finding) const {
  // The subdirectory keeps its name, which differs from a migrated id.
  std::string path =
      getPath(llvm::sys::path::parent_path(finding.reproducerPath),
              llvm::sys::path::filename(finding.reproducerPath));
  for (auto [source, destination] :
       llvm::zip_equal(getReproducerFiles(finding.reproducerPath),
                       getReproducerFiles(path)))
    if (auto file = llvm::MemoryBuffer::getFile(source))
      if (llvm::Error error =
              results::writeFile(destination, (*file)->getBuffer()))
        return error;
  finding.setReproducerPath(path);
  return llvm::Error::success();
}

void ReproducerStore::markObsolete(const results::Finding &finding) {
  if (auto entry = currentPaths.extract(finding.id))
    obsoletePaths.push_back(entry.mapped());
}

void ReproducerStore::removeObsoleteFiles() {
  for (const std::string &path : std::exchange(obsoletePaths, {})) {
    for (const std::string &file : getReproducerFiles(path))
      std::ignore = llvm::sys::fs::remove(file);
    // This fails unless the directory is empty.
    std::ignore = llvm::sys::fs::remove(llvm::sys::path::parent_path(path));
  }
}

} // namespace redcheck::reports
