#include "core/Signature.h"

#include <algorithm>
#include <map>

namespace redcheck {

uint64_t MemRefLayout::getExtent() const {
  if (std::ranges::count(sizes, 0))
    return 0;
  __uint128_t extent = __uint128_t(uint64_t(offset)) + 1;
  for (size_t dim = 0; dim < sizes.size(); ++dim)
    extent = std::min<__uint128_t>(extent, UINT64_MAX) +
             __uint128_t(uint64_t(sizes[dim]) - 1) * uint64_t(strides[dim]);
  return uint64_t(std::min<__uint128_t>(extent, UINT64_MAX));
}

MemRefLayout ValueType::computeLayout(std::vector<int64_t> sizes) const {
  MemRefLayout layout{offset == kDynamic ? 0 : offset, std::move(sizes),
                      strides};
  layout.strides.resize(layout.sizes.size(), kDynamic);
  // A dynamic stride spans the extent of all inner and statically strided
  // dimensions. Sizes that overflow this computation are rejected on
  // allocation.
  uint64_t extent = 1;
  for (size_t dim = 0; dim < strides.size(); ++dim)
    if (strides[dim] != kDynamic)
      extent += (uint64_t(layout.sizes[dim]) - 1) * strides[dim];
  for (size_t dim = layout.sizes.size(); dim-- > 0;)
    if (layout.strides[dim] == kDynamic) {
      layout.strides[dim] = int64_t(extent);
      extent *= layout.sizes[dim];
    }
  return layout;
}

MemRefLayout ValueType::computeLayout(const Buffer &input) const {
  return input.layout ? MemRefLayout{input.layout->offset, input.shape,
                                     input.layout->strides}
                      : computeLayout(input.shape);
}

bool ValueType::acceptsLayout(const MemRefLayout &layout) const {
  auto matches = [](int64_t expected, int64_t actual) {
    return expected == kDynamic || expected == actual;
  };
  if (!isRanked)
    return true;
  if (!std::ranges::equal(shape, layout.sizes, matches))
    return false;
  // Strides and offsets that no access can use are ignored.
  if (std::ranges::count(layout.sizes, 0))
    return true;
  for (size_t dim = 0; dim < strides.size(); ++dim)
    if (layout.sizes[dim] > 1 && !matches(strides[dim], layout.strides[dim]))
      return false;
  return matches(offset, layout.offset);
}

uint64_t getAllocationExtent(const Signature &signature, const InputSet &inputs,
                             size_t index) {
  uint64_t extent = 0;
  for (size_t otherIndex = 0; otherIndex < inputs.size(); ++otherIndex) {
    const Buffer &input = inputs[otherIndex];
    if (otherIndex != index &&
        !(input.sharedOffset && inputs[index].sharedOffset &&
          input.type == inputs[index].type))
      continue;
    uint64_t inputExtent =
        signature[otherIndex].computeLayout(input).getExtent();
    extent = std::max(
        {extent, inputExtent, inputExtent + input.sharedOffset.value_or(0)});
  }
  return extent;
}

void overlapArguments(const Signature &signature, InputSet &inputs,
                      size_t variant) {
  constexpr auto kOffsetSteps = std::to_array<uint32_t>({0, 1, 4, 2});
  std::map<ScalarType, std::vector<Buffer *>> buffersByType;
  for (size_t index = 0; index < inputs.size(); ++index)
    if (signature[index].isMemRef)
      buffersByType[inputs[index].type].push_back(&inputs[index]);
  for (auto &[type, buffers] : buffersByType) {
    if (variant % 8 >= kOffsetSteps.size())
      std::ranges::reverse(buffers);
    for (size_t position = 0; position < buffers.size() && buffers.size() > 1;
         ++position)
      buffers[position]->sharedOffset =
          position * kOffsetSteps[variant % kOffsetSteps.size()];
  }
}

} // namespace redcheck
