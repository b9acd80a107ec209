#ifndef REDCHECK_CAMPAIGN_PASSPOOL_H
#define REDCHECK_CAMPAIGN_PASSPOOL_H

#include "core/SplitMix.h"
#include "generator/Features.h"
#include "harness/Toolchain.h"

namespace redcheck::campaign {

/// One entry of a pass pool file. docs/generator.md describes the format.
struct PassPoolEntry {
  /// One configuration for each choice of options. Only the pipeline and the
  /// stage fields are set.
  std::vector<TestConfig> variants;
  /// The loop forms that the pass works on. Empty if it suits any program.
  generator::Features inputForms;
  generator::Features addedForms;
  generator::Features removedForms;
  /// Features that make the pass more likely to change a program.
  generator::Features preferredFeatures;
  /// Features that violate the preconditions of the pass.
  generator::Features excludedFeatures;
  /// Empty for all targets.
  std::vector<Target> targets;
  unsigned weight = 10;
  /// No pass may follow this one.
  bool isLast = false;
  /// The file that defines the entry.
  std::string path;
};

/// The passes that `redcheck fuzz` samples.
class PassPool {
public:
  /// Appends the entries of a YAML file. Implemented in PassPoolFile.cpp.
  llvm::Error readFile(const std::string &path);

  /// Checks that the passes exist, and nests them under their anchors.
  /// `shippedPath` is the file of the upstream passes.
  llvm::Error prepare(llvm::StringRef shippedPath,
                      harness::Toolchain &toolchain);

  /// Sets the passes of `config` to a short random sequence whose loop forms
  /// fit together, and biases `features` towards programs that they change.
  void samplePipeline(SplitMix &random, TestConfig &config,
                      generator::FeatureOverrides &features) const;
  /// Biases `features` in the same way for the pipeline of `config`.
  void biasFeaturesForPipeline(SplitMix &random, const TestConfig &config,
                               generator::FeatureOverrides &features) const;

  std::vector<PassPoolEntry> entries;
};

/// Converts feature names. The error for an unknown name lists the valid ones.
llvm::Expected<generator::Features>
parseFeatures(llvm::ArrayRef<std::string> names);

} // namespace redcheck::campaign

#endif
