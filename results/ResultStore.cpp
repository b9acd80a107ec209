#include "results/ResultStore.h"

#include "core/Error.h"
#include "core/ReadFile.h"
#include "results/CampaignMigration.h"
#include "results/FileOutput.h"
#include "results/Json.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace redcheck::results {

static std::string getCheckpointPath(const std::string &directory) {
  return directory + "/campaign.json";
}

bool hasCheckpoint(const std::string &directory) {
  return llvm::sys::fs::exists(getCheckpointPath(directory));
}

/// The directory may have been moved since it was written.
static void rebaseReproducers(Findings &findings,
                              const std::string &directory) {
  namespace path = llvm::sys::path;
  for (auto &[id, finding] : findings) {
    if (finding.reproducerPath.empty())
      continue;
    llvm::SmallString<128> rebased(directory);
    path::append(rebased,
                 path::filename(path::parent_path(finding.reproducerPath)),
                 path::filename(finding.reproducerPath));
    finding.setReproducerPath(std::string(rebased));
  }
}

llvm::Expected<Checkpoint> loadCheckpoint(const std::string &directory) try {
  constexpr uint64_t kMaxCheckpointBytes = 2ULL << 30;
  constexpr uint64_t kMaxShardCount = 1 << 20;
  FileContents file =
      readFile(getCheckpointPath(directory), kMaxCheckpointBytes);
  if (!file.errorMessage.empty())
    return createError("{0} contains no campaign: campaign.json: {1}",
                       directory, file.errorMessage);
  Json object = Json::parse(file.bytes);
  auto format = object.at("format").get<uint64_t>();
  if (format > kCampaignFormatVersion)
    return createError("{0}: format {1} needs a newer redcheck", directory,
                       format);
  if (!object.at("done_below").is_number_unsigned())
    throw std::invalid_argument("done_below: expected a whole number");
  Checkpoint checkpoint{parseSummary(object),
                        {object.at("done_below"), object.at("done_beyond")}};
  if (format == 0 || checkpoint.summary.shardCount > kMaxShardCount)
    throw std::out_of_range("format or shard_count is out of range");
  if (format == 1)
    migrateFromFormat1(checkpoint.summary);
  for (Findings *findings : checkpoint.summary.getFindingLists())
    rebaseReproducers(*findings, directory);
  return checkpoint;
} catch (const std::exception &error) {
  return createError("{0} is corrupt: {1}", getCheckpointPath(directory),
                     error.what());
}

llvm::Error saveCheckpoint(const std::string &directory,
                           const Checkpoint &checkpoint) {
  Json object = toJson(checkpoint.summary);
  object["format"] = kCampaignFormatVersion;
  object["done_below"] = checkpoint.progress.prefixLength;
  object["done_beyond"] = checkpoint.progress.laterPositions;
  return writeFile(getCheckpointPath(directory),
                   formatJson(object, /*indent=*/-1));
}

} // namespace redcheck::results
