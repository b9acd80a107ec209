#include "core/Aliasing.h"

#include "core/Text.h"

#include <algorithm>

namespace redcheck {

/// Replaces the strides of unit dimensions, which no access uses, by 0.
static std::vector<int64_t> normalizeStrides(const std::vector<int64_t> &sizes,
                                             std::vector<int64_t> strides) {
  for (size_t dim = 0; dim < sizes.size(); ++dim)
    if (sizes[dim] == 1)
      strides[dim] = 0;
  return strides;
}

static std::string describeAlias(const ResultView &view, size_t resultIndex,
                                 std::vector<MemoryRegion> &regions) {
  std::vector<int64_t> strides = normalizeStrides(view.sizes, view.strides);
  // Two strided views can interleave without sharing an element, so only the
  // first element of a view that has gaps is considered.
  bool isDense =
      strides == normalizeStrides(view.sizes, getRowMajorStrides(view.sizes));
  uint64_t byteCount =
      (isDense ? getElementCount(view.sizes) : 1) * view.elementBytes;
  auto region = std::ranges::find_if(regions, [&](const MemoryRegion &other) {
    return view.origin < other.begin + other.byteCount &&
           other.begin < view.origin + byteCount;
  });
  if (region == regions.end()) {
    regions.push_back({concat("result ", resultIndex), view.origin, byteCount});
    return "a new allocation";
  }
  if (region->name.empty())
    return "";
  return concat("a view of ", region->name, " at byte offset ",
                int64_t(view.origin - region->begin),
                isDense ? "" : concat(" with strides [", join(strides), "]"));
}

std::vector<std::string>
describeAliases(std::span<const std::optional<ResultView>> results,
                std::vector<MemoryRegion> regions) {
  std::vector<std::string> aliases(results.size());
  for (size_t index = 0; index < results.size(); ++index)
    if (results[index] && getElementCount(results[index]->sizes) != 0)
      aliases[index] = describeAlias(*results[index], index, regions);
  return aliases;
}

} // namespace redcheck
