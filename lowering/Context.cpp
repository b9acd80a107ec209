#include "lowering/Context.h"

#include "lowering/Folding.h"
#include "lowering/passes/Passes.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;

namespace redcheck::lowering {

std::unique_ptr<MLIRContext>
createContext(const DialectRegistry *extraDialects) {
  [[maybe_unused]] static const bool isRegistered = [] {
    registerAllPasses();
    registerRedcheckPasses();
    registerFoldPass();
    return true;
  }();
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerAllGPUToLLVMIRTranslations(registry);
  if (extraDialects)
    extraDialects->appendTo(registry);
  auto context =
      std::make_unique<MLIRContext>(registry, MLIRContext::Threading::DISABLED);
  // A file with an unregistered op then parses, and gets the verdict
  // `unsupported` with the name of that op.
  context->allowUnregisteredDialects();
  // Printing an invalid op is slow, and may itself crash.
  context->printOpOnDiagnostic(false);
  return context;
}

FirstErrorHandler::FirstErrorHandler(MLIRContext *context)
    : ScopedDiagnosticHandler(context) {
  setHandler([this](mlir::Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() != DiagnosticSeverity::Error ||
        !message.empty())
      return;
    message = diagnostic.str();
    if (auto location =
            diagnostic.getLocation()->findInstanceOf<FileLineColLoc>())
      locationPrefix =
          llvm::formatv("{0}:{1}:{2}: ", location.getFilename().strref(),
                        location.getLine(), location.getColumn());
  });
}

std::string FirstErrorHandler::getMessage(StringRef fallback) const {
  return message.empty() ? fallback.str() : message;
}

llvm::Expected<OwnedModule> parseModule(StringRef source, StringRef fileName,
                                        MLIRContext &context) {
  FirstErrorHandler handler(&context);
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBufferCopy(source, fileName), SMLoc());
  OwnedModule module = parseSourceFile<ModuleOp>(sources, &context);
  if (!module)
    return llvm::createStringError(handler.getMessageWithLocation());
  return module;
}

OwnedModule tryParseModule(StringRef source, MLIRContext &context) {
  return expectedToStdOptional(parseModule(source, "", context))
      .value_or(nullptr);
}

std::string printModule(ModuleOp module, bool isGeneric) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  module.print(
      stream, OpPrintingFlags().assumeVerified().printGenericOpForm(isGeneric));
  return text;
}

std::string printBody(ModuleOp module) {
  if (!module->getAttrs().empty() ||
      isa_and_nonnull<ModuleOp>(
          module.getBody()->empty() ? nullptr : &module.getBody()->front()))
    return printModule(module);
  std::string text;
  llvm::raw_string_ostream stream(text);
  for (Operation &op : *module.getBody()) {
    op.print(stream, OpPrintingFlags().assumeVerified().useLocalScope());
    stream << "\n";
  }
  return text;
}

bool areEquivalent(ModuleOp left, ModuleOp right) {
  return OperationEquivalence::isEquivalentTo(
      left, right, OperationEquivalence::IgnoreLocations);
}

} // namespace redcheck::lowering
