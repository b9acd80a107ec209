#include "harness/ParseProgram.h"

#include "core/Error.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace redcheck::harness {

static unsigned countNonSymbolOps(mlir::Operation *root) {
  unsigned count = 0;
  root->walk([&](mlir::Operation *op) {
    count += !llvm::isa<mlir::SymbolOpInterface>(op);
  });
  return count;
}

llvm::Expected<lowering::OwnedModule> parseProgram(const TestCase &testCase,
                                                   Toolchain &toolchain) {
  WorkerStatus &status = toolchain.getStatus();
  status.setPhase(WorkerStatus::Phase::Parsing);
  // The leading blank lines preserve the line numbers of the file.
  auto module = lowering::parseModule(
      std::string(testCase.firstLine - 1, '\n') + testCase.source,
      testCase.name, toolchain.getContext());
  status.setPhase(WorkerStatus::Phase::Checking);
  if (!module)
    return module;
  mlir::Operation *root = **module;
  // With a reference, a missing entry is a finding rather than an input error.
  if (!testCase.entry.empty() && testCase.reference.empty())
    root = (*module)->lookupSymbol(testCase.entry);
  if (!root)
    return createError("{0}: there is no function @{1}; name one with --entry",
                       testCase.name, testCase.entry);
  status.opCount = countNonSymbolOps(root);
  for (auto gpuModule : (*module)->getOps<mlir::gpu::GPUModuleOp>())
    if (!root->isAncestor(gpuModule))
      status.opCount += countNonSymbolOps(gpuModule);
  return module;
}

llvm::Expected<lowering::OwnedModule> parseReference(const TestCase &testCase,
                                                     Toolchain &toolchain) {
  return parseProgram({.name = testCase.referenceName,
                       .source = testCase.reference,
                       .entry = testCase.entry},
                      toolchain);
}

lowering::OwnedModule tryParseProgram(const TestCase &testCase,
                                      Toolchain &toolchain) {
  return expectedToStdOptional(parseProgram(testCase, toolchain))
      .value_or(nullptr);
}

} // namespace redcheck::harness
