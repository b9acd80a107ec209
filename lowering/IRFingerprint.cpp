#include "lowering/IRFingerprint.h"

#include "mlir/IR/OpDefinition.h"

using namespace mlir;

namespace redcheck::lowering {

IRFingerprint::IRFingerprint(Operation *root) : root(root) {
  constexpr size_t kTypicalOpCount = 64;
  definitions.reserve(kTypicalOpCount);
  opKinds.reserve(kTypicalOpCount);
  root->walk([&](Operation *op) {
    hash = llvm::hash_combine(hash, op, op->getName(), op->getBlock(),
                              op->getRawDictionaryAttrs(), op->hashProperties(),
                              llvm::hash_combine_range(op->getOperands()),
                              llvm::hash_combine_range(op->getResultTypes()));
    operandCount += op->getNumOperands();
    size_t depth = 0;
    for (Operation *parent = op; parent != root; parent = parent->getParentOp())
      ++depth;
    if (op->getNumOperands() || !op->hasTrait<OpTrait::ConstantLike>())
      opKinds.push_back(
          std::bit_cast<size_t>(op->getName().getAsOpaquePointer()) +
          (depth << 48));
    for (Value result : op->getResults())
      definitions.push_back({result, op->getName(), true});
    for (Block *successor : op->getSuccessors())
      hash = llvm::hash_combine(hash, successor);
    for (Region &region : op->getRegions())
      for (Block &block : region) {
        hash = llvm::hash_combine(hash, &region, &block);
        for (Value argument : block.getArguments()) {
          hash = llvm::hash_combine(hash, argument, argument.getType());
          definitions.push_back({argument, op->getName(), false});
        }
      }
  });
}

bool IRFingerprint::hasAddedOps(const IRFingerprint &later) const {
  if (later.opKinds.size() > opKinds.size())
    return true;
  std::vector<size_t> before = opKinds;
  std::vector<size_t> after = later.opKinds;
  llvm::sort(before);
  llvm::sort(after);
  return !std::ranges::includes(before, after);
}

std::optional<std::string>
IRFingerprint::findErasedValue(const IRFingerprint &later) const {
  size_t useCount = 0;
  for (const Definition &definition : later.definitions)
    useCount += definition.value.getNumUses();
  if (useCount >= later.operandCount)
    return std::nullopt;
  // A new value may have the address of an erased one, but its use list does
  // not contain the dangling operands.
  DenseSet<OpOperand *> liveUses;
  for (const Definition &definition : later.definitions)
    liveUses.insert_range(llvm::make_pointer_range(definition.value.getUses()));
  // The minimum makes the description independent of the order of the uses.
  std::string description = "a value created by the pass";
  later.root->walk([&](Operation *op) {
    for (OpOperand &operand : op->getOpOperands()) {
      auto erased =
          std::ranges::find(definitions, operand.get(), &Definition::value);
      if (erased == definitions.end() || liveUses.contains(&operand))
        continue;
      description =
          std::min(description, (erased->isResult ? "a result of "
                                                  : "a region argument of ") +
                                    erased->owner.getStringRef().str());
    }
  });
  return description;
}

} // namespace redcheck::lowering
