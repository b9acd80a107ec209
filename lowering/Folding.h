#ifndef REDCHECK_LOWERING_FOLDING_H
#define REDCHECK_LOWERING_FOLDING_H

#include "lowering/Pipeline.h"

namespace redcheck::lowering {

/// The name of a pass that performs only the side effects of MLIR's rewrite
/// drivers: folding, constant hoisting and dead-code removal. Two modules that
/// differ only by such changes are equivalent after it.
inline constexpr llvm::StringLiteral kFoldPassName = "redcheck-fold";

void registerFoldPass();

/// True if `pass` is not meant to change more than folding and dead-code
/// removal do.
bool isCleanupPass(const Pipeline::Pass &pass);

} // namespace redcheck::lowering

#endif
