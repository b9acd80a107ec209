#include "lowering/Anchors.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;

namespace redcheck::lowering {

static StringRef suggestAnchor(StringRef anchor) {
  constexpr auto kAnchors = std::to_array<StringRef>(
      {"func.func", "builtin.module", "gpu.module", "spirv.module"});
  return *std::ranges::min_element(kAnchors, {}, [&](StringRef candidate) {
    return candidate.contains_insensitive(anchor)
               ? 0
               : anchor.edit_distance(candidate);
  });
}

llvm::Error validateAnchors(const Pipeline &pipeline, MLIRContext &context) {
  for (const Pipeline::Pass &pass : pipeline.getPasses())
    for (StringRef anchor : pass.anchors) {
      // An op of an unknown dialect may belong to the tool under test.
      auto [dialect, opName] = anchor.split('.');
      if (anchor == "any" ||
          (!opName.empty() && !context.getOrLoadDialect(dialect)))
        continue;
      std::optional<RegisteredOperationName> op =
          RegisteredOperationName::lookup(anchor, &context);
      if (!op || !op->hasTrait<OpTrait::IsIsolatedFromAbove>())
        return llvm::createStringError(
            "the anchor '" + anchor +
            "' matches no op that a pass can run on, so '" + pass.name +
            "' would never run; did you mean '" + suggestAnchor(anchor) + "'?");
    }
  return llvm::Error::success();
}

namespace {

/// Exposes the protected method that checks whether a pass can be scheduled on
/// an op.
struct SchedulingQuery : Pass {
  static bool canRunOn(const Pass &pass, StringRef opName,
                       MLIRContext &context) {
    bool (Pass::*query)(RegisteredOperationName) const =
        &SchedulingQuery::canScheduleOn;
    return (pass.*query)(*RegisteredOperationName::lookup(opName, &context));
  }
};

} // namespace

std::string findRequiredAnchor(const Pipeline::Pass &pass,
                               MLIRContext &context) {
  const PassInfo *info = PassInfo::lookup(pass.name);
  OpPassManager manager;
  if (!info || failed(info->addToPipeline(
                   manager, "", [](const Twine &) { return failure(); })))
    return "";
  const Pass &instance = *manager.begin();
  context.loadDialect<func::FuncDialect>();
  if (SchedulingQuery::canRunOn(instance, ModuleOp::getOperationName(),
                                context))
    return "";
  StringRef function = func::FuncOp::getOperationName();
  return instance.getOpName()
      .value_or(SchedulingQuery::canRunOn(instance, function, context)
                    ? function
                    : "")
      .str();
}

} // namespace redcheck::lowering
