#include "lowering/passes/Inlining.h"

#include "lowering/passes/Accesses.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace redcheck::lowering {

void inlineDeviceFunctions(
    gpu::GPUModuleOp module,
    function_ref<bool(FunctionOpInterface)> shouldInline) {
  // Iterate to a fixed point, because inlining into a caller may make it
  // satisfy `shouldInline`.
  for (bool hasChanged = true; std::exchange(hasChanged, false);)
    for (auto callee :
         llvm::make_early_inc_range(module.getOps<func::FuncOp>())) {
      SmallVector<func::CallOp> calls;
      module.walk([&](func::CallOp call) {
        if (call.getCallee() == callee.getName())
          calls.push_back(call);
      });
      if (!callee.getBody().hasOneBlock() || !shouldInline(callee) ||
          (!calls.empty() &&
           !allCalleeOpsSatisfy(calls.front(),
                                [](Operation *) { return true; })))
        continue;
      for (func::CallOp call : calls) {
        OpBuilder b(call);
        IRMapping mapping;
        mapping.map(callee.getArguments(), call.getOperands());
        for (Operation &op : callee.front().without_terminator())
          b.clone(op, mapping);
        for (auto [result, returnedValue] : llvm::zip_equal(
                 call.getResults(), callee.front().back().getOperands()))
          result.replaceAllUsesWith(mapping.lookup(returnedValue));
        call.erase();
        hasChanged = true;
      }
      if (SymbolTable::symbolKnownUseEmpty(callee, module))
        callee.erase();
    }
}

} // namespace redcheck::lowering
