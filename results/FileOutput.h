#ifndef REDCHECK_RESULTS_FILEOUTPUT_H
#define REDCHECK_RESULTS_FILEOUTPUT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace redcheck::results {

/// Creates the parent directories, and replaces a regular file atomically.
/// Unlike `llvm::writeToOutput`, it writes through symbolic links, installs no
/// signal handlers, and leaves at most one temporary file after SIGKILL.
llvm::Error writeFile(const std::string &path, llvm::StringRef text);

/// Fails if `path` is one of `inputs`, an MLIR file or a campaign checkpoint.
llvm::Error checkOutputPath(const std::string &path,
                            llvm::ArrayRef<std::string> inputs);

/// Fails if files could not be saved in `directory`. Creates nothing.
llvm::Error checkWritableDirectory(const std::string &directory);

} // namespace redcheck::results

#endif
