#ifndef REDCHECK_GENERATOR_FEATURES_H
#define REDCHECK_GENERATOR_FEATURES_H

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string_view>

namespace redcheck::generator {

/// An optional property of a generated program. Each test case enables a random
/// subset of the features.
enum class Feature : uint8_t {
#define FEATURE(Name, name, percent) Name,
#include "generator/Features.def"
};

struct FeatureInfo {
  std::string_view name;
  /// The percentage of test cases in which the feature is enabled.
  unsigned percent;
};

inline constexpr auto kFeatures = std::to_array<FeatureInfo>({
#define FEATURE(Name, name, percent) {name, percent},
#include "generator/Features.def"
});

using Features = std::bitset<kFeatures.size()>;

constexpr std::optional<Feature> findFeature(std::string_view name) {
  for (size_t index = 0; index < kFeatures.size(); ++index)
    if (kFeatures[index].name == name)
      return Feature(index);
  return std::nullopt;
}

/// The features that are enabled in every test case, and those that are
/// disabled in every test case. `never` takes precedence.
struct FeatureOverrides {
  Features always;
  Features never;
};

} // namespace redcheck::generator

#endif
