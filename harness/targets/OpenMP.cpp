#include "core/Error.h"
#include "harness/targets/JitExecutor.h"
#include "harness/targets/SharedStages.h"
#include "lowering/passes/IRUtils.h"
#include "oracle/invariants/OpenMpInvariants.h"
#include "runners/jit/Jit.h"

#include "llvm/Support/FileSystem.h"

namespace redcheck::harness {
namespace {

class OpenMPExecutor : public JitExecutor {
public:
  llvm::Error probe(const DeviceOptions &options) override {
    if (std::string library = runners::getOpenMpLibraryPath();
        !llvm::sys::fs::exists(library))
      return createError("{0} is missing. On Debian, install libomp-22-dev",
                         library);
    return JitExecutor::probe(options);
  }

  bool isConvertedForTarget(mlir::ModuleOp module) const override {
    return hasHostOpOfDialect(module, "omp");
  }

  /// A program that is on its way to OpenMP may contain only LLVM ops so far.
  bool acceptsConvertedTarget(Target target) const override {
    return target == Target::Cpu;
  }

  std::optional<Diagnostic>
  checkInvariants(mlir::ModuleOp module,
                  machine::FloatRules rules) const override {
    return oracle::checkReductionDeclarations(module, rules);
  }

  bool hasUnobservableParallelReduction(mlir::ModuleOp module) const override {
    return lowering::findOp(module.getOperation(), [](mlir::Operation *op) {
      return op->hasAttr("reduction_syms");
    });
  }

private:
  std::optional<std::string>
  getStageText(lowering::Stage stage, const TestConfig &config) const override {
    switch (stage) {
    case lowering::Stage::Parallelize:
      return getGpuDialectStage(stage, config, profile.subgroupSize);
    case lowering::Stage::Map:
      return llvm::formatv("lower-affine,redcheck-parallel-to-openmp{{{0} {1}}",
                           formatDisjointArgsOption(config),
                           config.openMpOptions.text);
    case lowering::Stage::Convert:
      // Canonicalization removes the alloca scopes of the upstream pass, which
      // cannot contain branches.
      return llvm::formatv("redcheck-portable-arith,canonicalize,{0},{1},"
                           "convert-openmp-to-llvm,reconcile-unrealized-casts",
                           kComputationToLlvm, kMemoryToLlvm);
    default:
      return std::nullopt;
    }
  }
};

} // namespace

std::unique_ptr<Executor> createOpenMPExecutor() {
  return std::make_unique<OpenMPExecutor>();
}

} // namespace redcheck::harness
