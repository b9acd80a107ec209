#include "harness/targets/SharedStages.h"

#include "llvm/Support/FormatVariadic.h"

namespace redcheck::harness {

std::string formatDisjointArgsOption(const TestConfig &config) {
  return config.aliasArgs ? "disjoint-args=false" : "disjoint-args=true";
}

std::optional<std::string> getGpuDialectStage(lowering::Stage stage,
                                              const TestConfig &config,
                                              unsigned subgroupSize) {
  // A user's passes may precede any stage, so each one lowers affine ops first.
  switch (stage) {
  case lowering::Stage::Parallelize:
    return llvm::formatv("lower-affine,redcheck-promote-reductions{{{0}},"
                         "redcheck-parallelize{{{0}}",
                         formatDisjointArgsOption(config));
  case lowering::Stage::Map:
    return "lower-affine,redcheck-parallel-to-gpu{" + config.gpuOptions.text +
           "}";
  case lowering::Stage::Outline:
    return "lower-affine,redcheck-portable-arith,canonicalize,"
           "gpu-launch-sink-index-computations,gpu-kernel-outlining";
  case lowering::Stage::Expand:
    return llvm::formatv("redcheck-expand-gpu-reductions{{subgroup-size={0}}",
                         subgroupSize);
  default:
    return std::nullopt;
  }
}

} // namespace redcheck::harness
