#include "results/OutputDirectory.h"

#include "core/Error.h"

#include "llvm/Support/FileSystem.h"

#include <fcntl.h>
#include <sys/file.h>
#include <thread>
#include <unistd.h>

namespace redcheck::results {

using StringMap = std::map<std::string, std::string>;

/// Describes the first key whose values differ. A missing key counts as empty.
static std::string describeMapMismatch(llvm::StringRef keyPrefix,
                                       StringMap stored, StringMap expected) {
  StringMap allEntries = stored;
  allEntries.insert(expected.begin(), expected.end());
  for (const std::string &key : llvm::make_first_range(allEntries))
    if (stored[key] != expected[key])
      return llvm::formatv("its {0}{1} is '{2}', not '{3}'", keyPrefix, key,
                           stored[key], expected[key]);
  return "";
}

std::string describeCampaignMismatch(const Summary &stored,
                                     const Summary &expected) {
  if (stored.seed != expected.seed)
    return llvm::formatv("its seed is {0}, not {1}", stored.seed.value_or(0),
                         expected.seed.value_or(0));
  if (stored.shardCount != expected.shardCount)
    return llvm::formatv("it has {0} shards, not {1}", stored.shardCount,
                         expected.shardCount);
  if (std::string mismatch =
          describeMapMismatch("--", stored.options, expected.options);
      !mismatch.empty())
    return mismatch;
  StringMap storedVersions = stored.versions;
  StringMap expectedVersions = expected.versions;
  // Format 1 campaigns may lack the compiler hash.
  bool haveCompilerHashes = storedVersions.contains(kCompilerHashKey) &&
                            expectedVersions.contains(kCompilerHashKey);
  for (StringMap *versions : {&storedVersions, &expectedVersions}) {
    versions->erase(kBuildHashKey);
    if (!haveCompilerHashes)
      versions->erase(kCompilerHashKey);
  }
  return describeMapMismatch("version of ", storedVersions, expectedVersions);
}

OutputDirectory::~OutputDirectory() { close(descriptor); }

/// Returns false if another process holds the lock.
llvm::Expected<bool> OutputDirectory::tryLock(const std::string &directory) {
  constexpr int kMaxAttempts = 20;
  constexpr std::chrono::milliseconds kRetryDelay(25);
  path = directory;
  std::error_code error = llvm::sys::fs::create_directories(path);
  close(descriptor);
  descriptor =
      error ? -1 : open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0)
    return createError("cannot save results in {0}: {1}", path,
                       (error ? error : llvm::errnoAsErrorCode()).message());
  // The workers of a campaign that was just killed hold the lock briefly.
  for (int attempt = 0; attempt < kMaxAttempts; ++attempt) {
    // Some network file systems do not support locks.
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
      return true;
    std::this_thread::sleep_for(kRetryDelay);
  }
  return false;
}

llvm::Error OutputDirectory::lock(const std::string &directory) {
  llvm::Expected<bool> isLocked = tryLock(directory);
  if (!isLocked || *isLocked)
    return isLocked.takeError();
  return createError("{0} is in use by another redcheck", directory);
}

/// Returns why `stored` cannot be resumed as `expected`, or an empty string.
static std::string findResumeError(const Summary &stored, Summary expected,
                                   bool isRequested, bool hasExplicitSeed) {
  if (isRequested && !hasExplicitSeed)
    expected.seed = stored.seed;
  // A comparison is usually repeated because one side has been rebuilt.
  if (isRequested && expected.comparison && stored.comparison &&
      stored.options.contains("base")) {
    expected.versions = stored.versions;
    expected.options["base"] = stored.options.at("base");
  }
  if (std::string mismatch = describeCampaignMismatch(stored, expected);
      !mismatch.empty())
    return mismatch;
  if (stored.shards != expected.shards)
    return "it has other shards";
  if (stored.versions != expected.versions)
    return "the compiler or redcheck has been rebuilt since";
  if (!isRequested && stored.unfinishedShards.empty())
    return "it is finished";
  return "";
}

static llvm::Error resumeCampaign(const std::string &directory,
                                  bool isRequested, bool hasExplicitSeed,
                                  Checkpoint &checkpoint) {
  if (!hasCheckpoint(directory))
    return llvm::Error::success();
  llvm::Expected<Checkpoint> stored = loadCheckpoint(directory);
  if (!stored)
    return stored.takeError();
  if (std::string errorMessage = findResumeError(
          stored->summary, checkpoint.summary, isRequested, hasExplicitSeed);
      !errorMessage.empty())
    return createError("{0} contains a different campaign: {1}. Name another "
                       "directory with --out",
                       directory, errorMessage);
  stored->summary.requirements = checkpoint.summary.requirements;
  checkpoint = std::move(*stored);
  return llvm::Error::success();
}

llvm::Error OutputDirectory::openForCampaign(
    const std::optional<std::string> &requestedPath, bool hasExplicitSeed,
    Checkpoint &checkpoint) {
  if (requestedPath) {
    if (llvm::Error error = lock(*requestedPath))
      return error;
    return resumeCampaign(path, /*isRequested=*/true, hasExplicitSeed,
                          checkpoint);
  }
  std::string prefix = "redcheck-out/seed-" +
                       std::to_string(checkpoint.summary.seed.value_or(0));
  for (unsigned suffix = 1;; ++suffix) {
    llvm::Expected<bool> isLocked =
        tryLock(suffix == 1 ? prefix : prefix + "-" + std::to_string(suffix));
    if (!isLocked)
      return isLocked.takeError();
    if (*isLocked && !errorToBool(resumeCampaign(path, /*isRequested=*/false,
                                                 hasExplicitSeed, checkpoint)))
      return llvm::Error::success();
  }
}

} // namespace redcheck::results
