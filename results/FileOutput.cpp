#include "results/FileOutput.h"

#include "core/Error.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace redcheck::results {

namespace fs = llvm::sys::fs;

static std::error_code writeInPlace(const std::string &path,
                                    llvm::StringRef text) {
  std::error_code error;
  llvm::raw_fd_ostream stream(path, error);
  if (error)
    return error;
  stream << text;
  stream.close();
  error = stream.error();
  stream.clear_error();
  return error;
}

static std::error_code writeAtomically(const std::string &path,
                                       llvm::StringRef text) {
  std::string temporaryPath = path + ".partial";
  std::error_code error = writeInPlace(temporaryPath, text);
  if (!error)
    error = fs::rename(temporaryPath, path);
  if (error)
    std::ignore = fs::remove(temporaryPath);
  return error;
}

llvm::Error writeFile(const std::string &path, llvm::StringRef text) {
  if (llvm::StringRef directory = llvm::sys::path::parent_path(path);
      !directory.empty())
    if (std::error_code error = fs::create_directories(directory))
      return llvm::createFileError(directory, error);
  // Renaming would replace a link, or a device such as /dev/stdout.
  bool isSpecialFile = fs::is_symlink_file(path) ||
                       (fs::exists(path) && !fs::is_regular_file(path));
  std::error_code error =
      isSpecialFile ? writeInPlace(path, text) : writeAtomically(path, text);
  return error ? llvm::createFileError(path, error) : llvm::Error::success();
}

llvm::Error checkOutputPath(const std::string &path,
                            llvm::ArrayRef<std::string> inputs) {
  llvm::SmallString<128> resolved;
  if (!fs::is_regular_file(path) || fs::real_path(path, resolved))
    return llvm::Error::success();
  // No output option writes MLIR or a checkpoint, so such a file is an input of
  // some other command.
  if (resolved.ends_with(".mlir") || resolved.ends_with("/campaign.json") ||
      llvm::any_of(inputs, [&](const std::string &input) {
        return fs::equivalent(path, input);
      }))
    return createError(
        "the output {0} would overwrite an input file; name another path",
        path);
  return llvm::Error::success();
}

llvm::Error checkWritableDirectory(const std::string &directory) {
  llvm::StringRef ancestor = directory;
  while (!ancestor.empty() && !fs::exists(ancestor))
    ancestor = llvm::sys::path::parent_path(ancestor);
  if (ancestor.empty())
    ancestor = ".";
  if (fs::is_directory(ancestor) && fs::can_write(ancestor))
    return llvm::Error::success();
  return createError(
      "cannot save failures in {0}: {1} is not a writable directory", directory,
      ancestor);
}

} // namespace redcheck::results
