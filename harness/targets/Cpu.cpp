#include "harness/targets/JitExecutor.h"
#include "harness/targets/SharedStages.h"

#include "llvm/Support/FormatVariadic.h"

namespace redcheck::harness {
namespace {

class CpuExecutor : public JitExecutor {
public:
  bool isConvertedForTarget(mlir::ModuleOp module) const override {
    return hasHostOpOfDialect(module, "llvm") &&
           !hasHostOpOfDialect(module, "omp");
  }

private:
  std::optional<std::string> getStageText(lowering::Stage stage,
                                          const TestConfig &) const override {
    if (stage != lowering::Stage::Convert)
      return std::nullopt;
    return llvm::formatv("{0},{1},reconcile-unrealized-casts",
                         kComputationToLlvm, kMemoryToLlvm);
  }
};

} // namespace

std::unique_ptr<Executor> createCpuExecutor() {
  return std::make_unique<CpuExecutor>();
}

} // namespace redcheck::harness
