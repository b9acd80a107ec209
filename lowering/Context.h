#ifndef REDCHECK_LOWERING_CONTEXT_H
#define REDCHECK_LOWERING_CONTEXT_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/Error.h"

namespace redcheck::lowering {

using OwnedModule = mlir::OwningOpRef<mlir::ModuleOp>;

/// Creates a context with all upstream dialects and `extraDialects`, and
/// registers the upstream passes and redcheck's. The context starts no threads,
/// so the process may fork.
std::unique_ptr<mlir::MLIRContext>
createContext(const mlir::DialectRegistry *extraDialects = nullptr);

/// Suppresses the diagnostics of a context and records its first error.
class FirstErrorHandler : mlir::ScopedDiagnosticHandler {
public:
  explicit FirstErrorHandler(mlir::MLIRContext *context);

  /// Returns `fallback` if there was no error.
  std::string getMessage(llvm::StringRef fallback = "no diagnostic") const;
  /// Returns the error in the form "file:3:7: message".
  std::string getMessageWithLocation() const {
    return locationPrefix + getMessage();
  }

private:
  std::string locationPrefix;
  std::string message;
};

/// Parses MLIR text or bytecode. Errors name the file as `fileName`.
llvm::Expected<OwnedModule> parseModule(llvm::StringRef source,
                                        llvm::StringRef fileName,
                                        mlir::MLIRContext &context);
/// Like `parseModule`, but returns null on an error.
OwnedModule tryParseModule(llvm::StringRef source, mlir::MLIRContext &context);

std::string printModule(mlir::ModuleOp module, bool isGeneric = false);
/// Prints `module` without the enclosing `module` op if that has no attributes,
/// so that more functions can be appended to the text.
std::string printBody(mlir::ModuleOp module);

/// True if the two modules are equal except for their locations.
bool areEquivalent(mlir::ModuleOp left, mlir::ModuleOp right);

} // namespace redcheck::lowering

#endif
