#ifndef REDCHECK_TESTCASE_TESTCONFIG_H
#define REDCHECK_TESTCASE_TESTCONFIG_H

#include "core/TargetInfo.h"
#include "lowering/Pipeline.h"
#include "lowering/Stages.h"

#include <map>

namespace redcheck {

/// Pipelines under test that replace stages of the reference lowering.
using StageReplacements = std::map<lowering::Stage, lowering::Pipeline>;

/// How the host code of a GPU target runs.
enum class HostMode : uint8_t { Interp, Jit };

/// A power of two up to `machine::kMaxSubgroupSize`.
struct SubgroupSize {
  unsigned laneCount;

  void serialize(auto &archive) { archive(laneCount); }
};

/// The options of a pass, without the braces.
struct PassOptions {
  std::string text;

  void serialize(auto &archive) { archive(text); }
};

/// How a program is compiled and compared. ConfigOptions.def lists the fields.
struct TestConfig {
#define CONFIG_OPTION(Type, field, defaultValue, ...) Type field = defaultValue;
#include "testcase/ConfigOptions.def"

  /// True if the user named a stage of the reference lowering.
  bool hasNamedStage() const {
    return afterStage || !stageReplacements.empty();
  }
  /// True if any part of a reference lowering runs.
  bool isLowered() const {
    return hasNamedStage() || targets.size() != 1 ||
           targets.front() != Target::Interp;
  }
  /// Restores the options of the reference lowering to their defaults. Returns
  /// whether that changed any.
  bool resetLoweringOptions();

  void serialize(auto &archive) {
#define CONFIG_OPTION(Type, field, ...) archive(field);
#include "testcase/ConfigOptions.def"
  }
};

} // namespace redcheck

#endif
