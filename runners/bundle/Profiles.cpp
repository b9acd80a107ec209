#include "core/Text.h"
#include "runners/bundle/Bundle.h"

#include <nlohmann/json.hpp>

#include <bit>

namespace redcheck::runners {

using Json = nlohmann::ordered_json;

namespace {

/// One element of the "devices" array of a profile file.
struct ProfileEntry {
  std::string targetName;
  DeviceProfile profile;
};

// NOLINTNEXTLINE(readability-identifier-naming)
void to_json(Json &json, const ProfileEntry &entry) {
  const DeviceProfile &profile = entry.profile;
  json = {{"target", entry.targetName},
          {"executor", profile.executor},
          {"device", profile.description},
          {"subgroup_size", profile.subgroupSize},
          {"full_subgroups", profile.hasFullSubgroups},
          {"max_threads", profile.maxThreads},
          {"max_block", profile.maxBlock},
          {"max_grid", profile.maxGrid},
          {"loop_limit", profile.loopLimit},
          {"compute_capability", profile.computeCapability},
          {"capabilities", profile.capabilities},
          {"preserves_specials", profile.specialPreservingWidths},
          {"preserves_subnormals", profile.subnormalPreservingWidths},
          {"max_shared_bytes", profile.maxSharedBytes}};
}

// NOLINTNEXTLINE(readability-identifier-naming)
void from_json(const Json &json, ProfileEntry &entry) {
  DeviceProfile &profile = entry.profile;
  json.at("target").get_to(entry.targetName);
  json.at("executor").get_to(profile.executor);
  json.at("device").get_to(profile.description);
  json.at("subgroup_size").get_to(profile.subgroupSize);
  json.at("full_subgroups").get_to(profile.hasFullSubgroups);
  json.at("max_threads").get_to(profile.maxThreads);
  json.at("max_block").get_to(profile.maxBlock);
  json.at("max_grid").get_to(profile.maxGrid);
  json.at("loop_limit").get_to(profile.loopLimit);
  json.at("compute_capability").get_to(profile.computeCapability);
  json.at("capabilities").get_to(profile.capabilities);
  json.at("preserves_specials").get_to(profile.specialPreservingWidths);
  json.at("preserves_subnormals").get_to(profile.subnormalPreservingWidths);
  // This key is optional, because older files do not have it.
  profile.maxSharedBytes =
      json.value("max_shared_bytes", profile.maxSharedBytes);
}

} // namespace

/// A parser callback that rejects floating-point numbers. nlohmann would cast
/// them to integers without a range check.
static bool rejectFloats(int, Json::parse_event_t, const Json &value) {
  if (value.is_number_float())
    throw FileFormatError(
        "invalid device profile: expected an integer, but found " +
        value.dump());
  return true;
}

std::string serializeProfiles(const Profiles &profiles) {
  std::vector<ProfileEntry> entries;
  for (const auto &[target, profile] : profiles)
    entries.push_back({std::string(stringifyTarget(target)), profile});
  return Json{{"devices", entries}}.dump(2) + "\n";
}

Profiles parseProfiles(const std::string &text) try {
  constexpr unsigned kMaxSubgroupSize = 64;
  const Json document = Json::parse(text, rejectFloats);
  Profiles profiles;
  for (const Json &device : document.at("devices")) {
    auto [targetName, profile] = device.get<ProfileEntry>();
    std::optional<Target> target = findTarget(targetName);
    if (!target || !isGpu(*target))
      throw FileFormatError(concat("invalid device profile: 'target' is '",
                                   targetName,
                                   "', but must be cuda or vulkan"));
    if (!std::has_single_bit(profile.subgroupSize) ||
        profile.subgroupSize > kMaxSubgroupSize)
      throw FileFormatError(concat(
          "invalid device profile: 'subgroup_size' is ", profile.subgroupSize,
          ", but must be a power of two up to ", kMaxSubgroupSize));
    profiles[*target] = std::move(profile);
  }
  return profiles;
} catch (const Json::exception &error) {
  throw FileFormatError(concat("invalid device profile: expected the output of "
                               "`redcheck-runner profile`: ",
                               error.what()));
}

} // namespace redcheck::runners
