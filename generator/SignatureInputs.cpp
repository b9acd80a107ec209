#include "generator/SignatureInputs.h"

#include <algorithm>
#include <set>

namespace redcheck::generator {

static bool isIntegerScalar(const ValueType &parameter) {
  return !parameter.isMemRef && parameter.shape.empty() &&
         !isFloat(parameter.type) && parameter.type != ScalarType::I1;
}

static bool isLayoutDynamic(const ValueType &parameter) {
  return !parameter.hasIdentityLayout &&
         (parameter.offset == kDynamic ||
          std::ranges::count(parameter.strides, kDynamic));
}

ArgumentSpace::ArgumentSpace(Signature parameters)
    : signature(std::move(parameters)) {
  for (size_t index = 0; index < signature.size(); ++index) {
    if (isIntegerScalar(signature[index]))
      variables.push_back({index, std::nullopt});
    for (size_t dim = 0; dim < signature[index].shape.size(); ++dim)
      if (signature[index].shape[dim] == kDynamic)
        variables.push_back({index, dim});
  }
}

std::vector<int64_t> ArgumentSpace::getStaticSizes() const {
  std::set<int64_t> sizes;
  for (const ValueType &parameter : signature)
    for (int64_t size : parameter.shape)
      if (parameter.isMemRef && size > 1)
        sizes.insert(size);
  return {sizes.begin(), sizes.end()};
}

bool ArgumentSpace::hasDynamicLayout() const {
  return std::ranges::any_of(signature, isLayoutDynamic);
}

std::vector<int64_t>
ArgumentSpace::getShape(size_t argumentIndex,
                        const SizeAssignment &sizes) const {
  std::vector<int64_t> shape = signature[argumentIndex].shape;
  for (size_t index = 0; index < variables.size(); ++index)
    if (variables[index].argumentIndex == argumentIndex && variables[index].dim)
      shape[*variables[index].dim] = std::max<int64_t>(sizes[index], 0);
  return shape;
}

double ArgumentSpace::countBytes(const SizeAssignment &sizes) const {
  double totalBytes = 0;
  for (size_t index = 0; index < signature.size(); ++index) {
    double bytes = getByteWidth(signature[index].type);
    for (int64_t size : getShape(index, sizes))
      bytes *= double(size);
    totalBytes += bytes;
  }
  return totalBytes;
}

/// Returns a layout with `gap` unused elements at the end of each dimension,
/// and also between the elements of the innermost one. `gap` differs between
/// arguments.
static StridedLayout makePaddedLayout(const ValueType &parameter,
                                      std::vector<int64_t> shape, int64_t gap) {
  ValueType padded = parameter;
  if (padded.offset == kDynamic)
    padded.offset = 2 * gap + 1;
  if (!padded.strides.empty() && std::ranges::count(padded.strides, kDynamic) ==
                                     std::ssize(padded.strides))
    padded.strides.back() = gap + 1;
  for (int64_t &size : shape)
    size += gap;
  MemRefLayout layout = padded.computeLayout(std::move(shape));
  return {layout.offset, std::move(layout.strides)};
}

InputSet ArgumentSpace::makeInputSet(const InputRequest &request,
                                     SplitMix &random) const {
  InputSet inputs;
  // A subscript must be in bounds for every dimension that it might index.
  int64_t subscriptBound = INT64_MAX;
  size_t maxRank = 0;
  for (size_t index = 0; index < signature.size(); ++index) {
    Buffer &input = inputs.emplace_back(Buffer::createZeroed(
        signature[index].type, getShape(index, request.sizes)));
    for (int64_t size : input.shape)
      if (size > 1)
        subscriptBound = std::min(subscriptBound, size);
    maxRank = std::max<size_t>(
        maxRank, std::ranges::count_if(input.shape,
                                       [](int64_t size) { return size > 1; }));
    if (request.padsLayouts && isLayoutDynamic(signature[index]))
      input.layout = makePaddedLayout(signature[index], input.shape,
                                      1 + int64_t(index % 2));
  }
  if (request.subscriptBound || subscriptBound == INT64_MAX)
    subscriptBound = std::max<int64_t>(request.subscriptBound, 1);
  for (Buffer &input : inputs) {
    DataPattern pattern = request.pattern;
    // The other factor of a product, such as the vector of a matvec, stays
    // dense.
    size_t rank = std::ranges::count_if(input.shape,
                                        [](int64_t size) { return size > 1; });
    if (rank < maxRank || rank == 0)
      pattern.period = 1;
    if (request.usesSubscripts && !isFloat(input.type) &&
        input.type != ScalarType::I1) {
      (request.sortsSubscripts ? fillOffsets
                               : fillSubscripts)(input, subscriptBound, random);
      addSentinels(input, pattern, random);
    } else {
      fillPattern(input, pattern, random);
    }
  }
  for (size_t index = 0; index < variables.size(); ++index) {
    Buffer &input = inputs[variables[index].argumentIndex];
    if (!variables[index].dim &&
        (input.type == ScalarType::Index || !request.treatsScalarsAsData))
      input.set(0, encodeNumber(input.type, request.sizes[index]));
  }
  return inputs;
}

} // namespace redcheck::generator
