#include "harness/Executor.h"
#include "harness/InterpretedModule.h"
#include "harness/targets/SharedStages.h"

namespace redcheck::harness {
namespace {

class InterpExecutor : public Executor {
public:
  llvm::Error probe(const DeviceOptions &) override {
    profile = {.executor = "interpreter", .description = "built in"};
    return llvm::Error::success();
  }

  unsigned getSubgroupSize(const TestConfig &config) const override {
    return config.subgroupSize.laneCount;
  }

  /// The interpreter supports the spirv dialect.
  bool acceptsConvertedTarget(Target target) const override {
    return target == Target::Vulkan;
  }

  mlir::Operation *findUnconvertedOp(mlir::ModuleOp) const override {
    return nullptr;
  }

  LoadedModule load(mlir::ModuleOp module, const LoadOptions &,
                    Toolchain &) override {
    return {std::make_unique<InterpretedModule>(module)};
  }

private:
  std::optional<std::string>
  getStageText(lowering::Stage stage, const TestConfig &config) const override {
    return getGpuDialectStage(stage, config, getSubgroupSize(config));
  }
};

} // namespace

std::unique_ptr<Executor> createInterpExecutor() {
  return std::make_unique<InterpExecutor>();
}

} // namespace redcheck::harness
