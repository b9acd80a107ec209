#ifndef REDCHECK_HARNESS_PREPARATION_H
#define REDCHECK_HARNESS_PREPARATION_H

#include "harness/Toolchain.h"

namespace redcheck::harness {

/// Returns the user's pipeline and the stage replacements of `config`.
std::vector<lowering::Pipeline *> getPipelinesUnderTest(TestConfig &config);

/// Checks the anchors of the passes under test, and nests those that cannot run
/// on a module.
llvm::Error resolveAnchors(TestConfig &config, Toolchain &toolchain);

/// Resolves the anchors, and checks that the targets are available and that the
/// stages and passes exist.
llvm::Error prepareConfig(TestConfig &config, Toolchain &toolchain);

} // namespace redcheck::harness

#endif
