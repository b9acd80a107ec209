#ifndef REDCHECK_HARNESS_INVARIANTS_H
#define REDCHECK_HARNESS_INVARIANTS_H

#include "harness/PipelineRunner.h"

/// Checks of the IR along a lowering. Each function returns the first violation
/// with its suspect passes. The verifier has already run after every pass.
namespace redcheck::harness {

/// Checks that a replaced `convert` stage is complete, that the invariants of
/// the target hold, and, with expensive checks, that the IR round-trips through
/// the printer and the parser.
std::optional<Diagnostic> checkInvariants(const CheckRequest &request,
                                          const LoweringTrace &trace,
                                          PipelineRunner &runner,
                                          Toolchain &toolchain);

/// Checks that no step under test deletes a public function or global. If
/// `entry` is not empty, other functions are ignored.
std::optional<Diagnostic> checkPublicSymbols(const LoweringTrace &trace,
                                             llvm::StringRef entry,
                                             PipelineRunner &runner);

/// Checks `GpuExecutor::checkKernelLimits` on the last IR of `trace` that has a
/// `gpu.func`.
std::optional<Diagnostic> checkKernelLimits(const LoweringTrace &trace,
                                            PipelineRunner &runner);

} // namespace redcheck::harness

#endif
