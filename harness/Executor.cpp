#include "harness/Executor.h"

#include "lowering/passes/IRUtils.h"

namespace redcheck::harness {

std::optional<lowering::Pipeline>
Executor::getStagePipeline(lowering::Stage stage,
                           const TestConfig &config) const {
  std::optional<std::string> text = getStageText(stage, config);
  if (!text)
    return std::nullopt;
  return llvm::cantFail(lowering::Pipeline::parse(*text));
}

mlir::Operation *
findOpOutsideDialects(mlir::Operation *root,
                      llvm::ArrayRef<llvm::StringRef> dialects) {
  return lowering::findOp(root, [&](mlir::Operation *op) {
    return op != root &&
           !llvm::is_contained(dialects, op->getName().getDialectNamespace());
  });
}

std::unique_ptr<Executor> createExecutor(Target target) {
  static constexpr std::array kFactories = {
#define TARGET(Name, ...) create##Name##Executor,
#include "core/Targets.def"
  };
  return kFactories[static_cast<size_t>(target)]();
}

} // namespace redcheck::harness
