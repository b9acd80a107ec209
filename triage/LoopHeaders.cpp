#include "triage/LoopHeaders.h"

#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;

namespace redcheck::triage {
namespace {

/// Hashes the loop headers of a module separately from everything else. A pure
/// op contributes only to the hashes of its users.
class ModuleHashes {
public:
  explicit ModuleHashes(ModuleOp module) {
    module.walk<WalkOrder::PreOrder>([&](Operation *op) { addOp(op); });
  }

  llvm::hash_code headerHash = 0;
  llvm::hash_code bodyHash = 0;

private:
  void addOp(Operation *op) {
    llvm::hash_code opHash =
        llvm::hash_combine(op->getName(), op->getAttrDictionary());
    for (Value operand : op->getOperands())
      opHash = llvm::hash_combine(opHash, valueHashes.lookup(operand));
    if (isa<LoopLikeOpInterface>(op)) {
      headerHash = llvm::hash_combine(headerHash, opHash);
      opHash = bodyHash = llvm::hash_combine(bodyHash, op->getName());
    } else if (op->getNumRegions() || !op->getNumResults() ||
               !isMemoryEffectFree(op)) {
      opHash = bodyHash = llvm::hash_combine(bodyHash, opHash);
    }
    SmallVector<Value> definedValues(op->getResults());
    for (Region &region : op->getRegions())
      for (Block &block : region)
        llvm::append_range(definedValues, block.getArguments());
    for (auto [index, value] : llvm::enumerate(definedValues))
      valueHashes[value] = llvm::hash_combine(opHash, index, value.getType());
  }

  DenseMap<Value, size_t> valueHashes;
};

} // namespace

bool differOnlyInLoopHeaders(ModuleOp before, ModuleOp after) {
  ModuleHashes beforeHashes(before);
  ModuleHashes afterHashes(after);
  return beforeHashes.bodyHash == afterHashes.bodyHash &&
         beforeHashes.headerHash != afterHashes.headerHash;
}

} // namespace redcheck::triage
