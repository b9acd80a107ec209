#ifndef REDCHECK_ORACLE_LIMITS_H
#define REDCHECK_ORACLE_LIMITS_H

#include <cstddef>
#include <cstdint>

namespace redcheck::oracle {

/// The maximum combined nesting depth of regions and calls.
inline constexpr unsigned kMaxNestingDepth = 256;
/// The maximum number of instructions plus registers in a function and its
/// callees.
inline constexpr size_t kMaxProgramSize = 1 << 23;
/// The maximum number of elements in a vector.
inline constexpr int64_t kMaxLanes = 1 << 16;
/// The maximum rank of an unranked memref.
inline constexpr int64_t kMaxUnrankedRank = 8;

} // namespace redcheck::oracle

#endif
