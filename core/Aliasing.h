#ifndef REDCHECK_CORE_ALIASING_H
#define REDCHECK_CORE_ALIASING_H

#include "core/Buffer.h"

namespace redcheck {

/// A range of addresses that the caller of a function can reach.
struct MemoryRegion {
  /// The display name, such as "argument 0" or "@total". Empty for constant
  /// memory.
  std::string name;
  uint64_t begin = 0;
  uint64_t byteCount = 0;
};

/// The addresses of the elements of a memref result.
struct ResultView {
  uint64_t origin = 0;
  unsigned elementBytes = 1;
  std::vector<int64_t> sizes;
  std::vector<int64_t> strides;
};

/// Describes the memory of each result independently of its address: as a view
/// of one of `regions`, as a view of an earlier result, or as a new allocation.
/// The description is empty if aliasing is unobservable: for a result that is
/// not a memref (`std::nullopt`), has no elements, or is in constant memory.
std::vector<std::string>
describeAliases(std::span<const std::optional<ResultView>> results,
                std::vector<MemoryRegion> regions);

} // namespace redcheck

#endif
