#include "core/Buffer.h"

#include "core/Text.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace redcheck {

int64_t getElementCount(std::span<const int64_t> shape) {
  return std::reduce(shape.begin(), shape.end(), int64_t{1},
                     std::multiplies<>());
}

std::vector<int64_t> getRowMajorStrides(std::span<const int64_t> shape) {
  std::vector<int64_t> strides(shape.size());
  std::exclusive_scan(shape.rbegin(), shape.rend(), strides.rbegin(),
                      int64_t{1}, std::multiplies<>());
  return strides;
}

std::string formatShape(std::span<const int64_t> shape, ScalarType type) {
  std::string text;
  for (int64_t size : shape)
    text += size < 0 ? "?x" : concat(size, "x");
  return concat(text, stringifyScalarType(type));
}

Buffer Buffer::createZeroed(ScalarType type, std::vector<int64_t> shape) {
  Buffer buffer;
  buffer.type = type;
  buffer.bytes.resize(getElementCount(shape) * getByteWidth(type));
  buffer.shape = std::move(shape);
  return buffer;
}

Buffer Buffer::createScalar(ScalarType type, uint64_t bits) {
  Buffer buffer = createZeroed(type, {});
  buffer.set(0, bits);
  return buffer;
}

void Buffer::annotate(size_t index, ValueFlags valueFlags, double radius) {
  if (valueFlags) {
    elementFlags.resize(size());
    elementFlags[index] = valueFlags;
  }
  if (radius != 0) {
    radii.resize(size());
    radii[index] = radius;
  }
}

std::string Buffer::format(size_t index) const {
  return getValueFlags(index) & kPoison ? "poison"
                                        : formatScalar(type, get(index));
}

std::string Buffer::formatEnclosure(size_t index) const {
  if (getRadius(index) == 0)
    return format(index);
  return concat(format(index), " +/- ",
                formatScalar(ScalarType::F32,
                             encodeFloat(ScalarType::F32, getRadius(index))));
}

static std::string
formatNested(const Buffer &buffer, size_t limit,
             const std::function<std::string(size_t)> &formatElement) {
  if (buffer.size() == 0)
    return "[]";
  // A bracket opens at each element that starts a row of some dimension.
  auto countRowStarts = [&](size_t index) {
    size_t rowCount = 0;
    size_t rowLength = 1;
    for (size_t dim = buffer.shape.size(); dim-- > 0;)
      rowCount += index % (rowLength *= buffer.shape[dim]) == 0;
    return rowCount;
  };
  std::string text;
  for (size_t index = 0; index < buffer.size(); ++index) {
    if (index == limit)
      return text + ", ...";
    text += index ? ", " : "";
    text.append(countRowStarts(index), '[');
    text += formatElement(index);
    text.append(countRowStarts(index + 1), ']');
  }
  return text;
}

std::string Buffer::formatAll(size_t limit) const {
  return formatNested(*this, limit,
                      [&](size_t index) { return format(index); });
}

std::string Buffer::toDenseLiteral() const {
  if (size() == 0)
    return "dense<>";
  auto formatElement = [&](size_t index) {
    return formatLiteral(type, get(index));
  };
  return concat("dense<", formatNested(*this, SIZE_MAX, formatElement), ">");
}

std::string Buffer::toAttribute() const {
  std::string data =
      shape.empty() ? formatLiteral(type, get(0)) : toDenseLiteral();
  if (!shape.empty())
    data += concat(" : tensor<", formatShape(shape, type), ">");
  else if (type != ScalarType::I1)
    data += concat(" : ", stringifyScalarType(type));
  if (!sharedOffset && !layout)
    return data;
  return concat("{", sharedOffset ? concat("at = ", *sharedOffset, ", ") : "",
                layout ? concat("offset = ", layout->offset, ", strides = [",
                                join(layout->strides), "], ")
                       : "",
                "data = ", data, "}");
}

std::string Buffer::formatSubscripts(size_t index) const {
  if (shape.empty())
    return "";
  std::vector<size_t> subscripts(shape.size());
  for (size_t dim = shape.size(); dim-- > 0; index /= shape[dim])
    subscripts[dim] = index % shape[dim];
  return concat("[", join(subscripts), "]");
}

} // namespace redcheck
