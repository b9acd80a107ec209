#ifndef REDCHECK_HARNESS_TARGETS_SHAREDSTAGES_H
#define REDCHECK_HARNESS_TARGETS_SHAREDSTAGES_H

#include "testcase/TestConfig.h"

/// Parts of the reference lowering that several targets use.
namespace redcheck::harness {

/// Lowers everything but functions and memrefs to the LLVM dialect.
inline constexpr llvm::StringLiteral kComputationToLlvm =
    "convert-vector-to-scf,expand-strided-metadata,lower-affine,"
    "scf-forall-to-for,redcheck-portable-arith,convert-scf-to-cf,"
    "convert-vector-to-llvm,convert-math-to-funcs,convert-math-to-llvm,"
    "convert-math-to-libm,convert-arith-to-llvm";
inline constexpr llvm::StringLiteral kMemoryToLlvm =
    "convert-func-to-llvm,finalize-memref-to-llvm,convert-to-llvm";

/// Returns the `disjoint-args` option of redcheck's passes.
std::string formatDisjointArgsOption(const TestConfig &config);

/// Returns the stages that stay at the level of the gpu dialect, and nothing
/// for the later ones.
std::optional<std::string> getGpuDialectStage(lowering::Stage stage,
                                              const TestConfig &config,
                                              unsigned subgroupSize);

} // namespace redcheck::harness

#endif
