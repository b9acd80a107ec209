#ifndef REDCHECK_LOWERING_IRFINGERPRINT_H
#define REDCHECK_LOWERING_IRFINGERPRINT_H

#include "mlir/IR/Operation.h"

namespace redcheck::lowering {

/// A summary of an op and its nested IR, for detecting what a pass did to it.
/// It is much faster than `mlir::OperationFingerPrint`, which uses SHA-1.
class IRFingerprint {
public:
  IRFingerprint() = default;
  explicit IRFingerprint(mlir::Operation *root);

  mlir::Operation *getRoot() const { return root; }
  /// True if anything that the verifier reads has changed.
  bool differsFrom(const IRFingerprint &later) const {
    return hash != later.hash;
  }
  /// True if `later` has more non-constant ops of some kind at some nesting
  /// depth. Folding and dead-code removal never have that effect.
  bool hasAddedOps(const IRFingerprint &later) const;
  /// Describes a value that `later` uses although it has been destroyed, such
  /// as "a result of scf.for". A build with assertions would have aborted, and
  /// running the verifier on such IR is undefined behaviour.
  std::optional<std::string> findErasedValue(const IRFingerprint &later) const;

private:
  struct Definition {
    mlir::Value value;
    mlir::OperationName owner;
    bool isResult;
  };

  mlir::Operation *root = nullptr;
  llvm::hash_code hash{0};
  std::vector<Definition> definitions;
  size_t operandCount = 0;
  /// A hash of the name and the depth of each non-constant op.
  std::vector<size_t> opKinds;
};

} // namespace redcheck::lowering

#endif
