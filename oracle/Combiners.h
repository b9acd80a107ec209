#ifndef REDCHECK_ORACLE_COMBINERS_H
#define REDCHECK_ORACLE_COMBINERS_H

#include "oracle/Translator.h"

namespace redcheck::oracle {

/// The combiner of a reduction or atomic update that the IR specifies by a kind
/// attribute.
struct NamedCombiner {
  /// Returns the combiner for `kind` on `type`, where `kind` is spelled as in
  /// the arith, vector or gpu dialect. Throws `UnsupportedError` if there is
  /// none.
  static NamedCombiner lookupKind(const Translator &translator,
                                  llvm::StringRef kind, ScalarType type);

  Op op;
  uint64_t identity;
  machine::Combiner atomicId;
};

/// Emits one application of the block `combiner` to `lhs` and `rhs`, in a
/// reduction whose order depends on the schedule. The result is indefinite
/// unless the combiner is known to be associative and commutative on these
/// values.
Reg emitUnorderedCombine(Translator &translator, mlir::Block &combiner, Reg lhs,
                         Reg rhs);

/// Returns the ID that determines which atomics commute with the update in
/// `body`.
machine::Combiner getAtomicId(const Translator &translator, mlir::Block &body);

} // namespace redcheck::oracle

#endif
