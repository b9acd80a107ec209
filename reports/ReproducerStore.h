#ifndef REDCHECK_REPORTS_REPRODUCERSTORE_H
#define REDCHECK_REPORTS_REPRODUCERSTORE_H

#include "reports/Reproducer.h"
#include "results/Finding.h"

namespace redcheck::reports {

/// Returns the paths of the files that belong to the reproducer at
/// `reproducerPath`: itself, the bug report and the output of the pass.
std::array<std::string, 3> getReproducerFiles(llvm::StringRef reproducerPath);

/// Keeps the files of one reproducer for each finding, in a subdirectory that
/// is named by the finding id.
class ReproducerStore {
public:
  /// Returns the shell command that checks the file at a given path.
  using CommandBuilder = llvm::function_ref<std::string(const std::string &)>;

  explicit ReproducerStore(std::string directory)
      : directory(std::move(directory)) {}

  /// Takes ownership of the files of a resumed campaign.
  void adopt(const results::Findings &findings);

  /// Writes the files of `failure`, and sets the reproducer path and the
  /// command of `finding`. Its previous files become obsolete.
  llvm::Error save(results::Finding &finding, const Failure &failure,
                   Provenance provenance, CommandBuilder buildCommand);
  /// Copies the existing files of `finding` into this store, and updates its
  /// reproducer path.
  llvm::Error import(results::Finding &finding) const;

  void markObsolete(const results::Finding &finding);
  /// Call this once no saved checkpoint refers to the obsolete files.
  void removeObsoleteFiles();

private:
  std::string getPath(llvm::StringRef subdirectory,
                      const llvm::Twine &fileName) const;

  std::string directory;
  /// Maps a finding id to the path of its reproducer.
  std::map<std::string, std::string> currentPaths;
  std::vector<std::string> obsoletePaths;
};

} // namespace redcheck::reports

#endif
