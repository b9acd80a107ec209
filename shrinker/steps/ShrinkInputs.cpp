#include "lowering/Context.h"
#include "shrinker/Steps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;

namespace redcheck::shrinker {

static size_t getArgumentCount(const Shrinker &shrinker) {
  const std::vector<InputSet> &inputs = shrinker.getBest().inputs;
  return inputs.empty() ? 0 : inputs.front().size();
}

static const Buffer &getArgument(const Shrinker &shrinker, size_t index) {
  return shrinker.getBest().inputs.front()[index];
}

static bool isIndexScalar(const Buffer &input) {
  return input.shape.empty() && input.type == ScalarType::Index;
}

/// Returns the elements of `input` whose subscript in `dim` is below `size`.
static Buffer cropBuffer(const Buffer &input, size_t dim, int64_t size) {
  std::vector<int64_t> shape = input.shape;
  shape[dim] = size;
  Buffer cropped = Buffer::createZeroed(input.type, shape);
  cropped.sharedOffset = input.sharedOffset;
  cropped.layout = input.layout;
  int64_t stride = getRowMajorStrides(input.shape)[dim];
  for (size_t index = 0; index < cropped.size(); ++index)
    cropped.set(index,
                input.get(index / (stride * size) * stride * input.shape[dim] +
                          index % (stride * size)));
  return cropped;
}

/// Crops a memref argument, and updates its type if the size is static. Returns
/// false if the program cannot take the new size.
static bool cropArgument(TestCase &testCase, size_t argumentIndex, size_t dim,
                         int64_t size, MLIRContext &context) {
  Buffer &input = testCase.inputs.front()[argumentIndex];
  input = cropBuffer(input, dim, size);
  lowering::OwnedModule module =
      cantFail(lowering::parseModule(testCase.source, "", context));
  auto function = module->lookupSymbol<func::FuncOp>(testCase.entry);
  if (!function)
    return false;
  BlockArgument argument = function.getArgument(argumentIndex);
  auto type = dyn_cast<MemRefType>(argument.getType());
  if (!type || type.isDynamicDim(dim))
    return type != nullptr;
  if (!testCase.reference.empty())
    return false;
  SmallVector<int64_t> shape(type.getShape());
  shape[dim] = size;
  argument.setType(MemRefType(MemRefType::Builder(type).setShape(shape)));
  function.setType(FunctionType::get(&context,
                                     function.front().getArgumentTypes(),
                                     function.getResultTypes()));
  lowering::FirstErrorHandler handler(&context);
  if (failed(verify(*module)))
    return false;
  testCase.source = lowering::printBody(*module);
  return true;
}

/// Tries `simpleValues` in order up to the current value of the element, and
/// then integers closer to zero.
static bool shrinkElement(Shrinker &shrinker, size_t argumentIndex,
                          size_t elementIndex,
                          std::initializer_list<int64_t> simpleValues) {
  uint64_t bits = getArgument(shrinker, argumentIndex).get(elementIndex);
  ScalarType type = getArgument(shrinker, argumentIndex).type;
  SmallVector<int64_t> values(simpleValues);
  if (int64_t current = signExtend(bits, getBitWidth(type));
      !isFloat(type) && current != INT64_MIN && std::abs(current) > 4) {
    values.push_back(current / 2);
    if (std::abs(current) < 100)
      values.push_back(current > 0 ? current - 1 : current + 1);
  }
  for (int64_t value : values) {
    if (encodeNumber(type, value) == bits)
      return false;
    if (shrinker.tryChange([&](TestCase &candidate) {
          candidate.inputs.front()[argumentIndex].set(
              elementIndex, encodeNumber(type, value));
          return true;
        }))
      return true;
  }
  return false;
}

static bool shrinkDimension(Shrinker &shrinker, size_t argumentIndex,
                            size_t dim) {
  int64_t size = getArgument(shrinker, argumentIndex).shape[dim];
  for (int64_t newSize : std::array<int64_t, 6>{1, 2, 3, 4, size / 2, size - 1})
    if (newSize > 0 && newSize < size &&
        shrinker.tryChange([&](TestCase &candidate) {
          return cropArgument(candidate, argumentIndex, dim, newSize,
                              shrinker.getContext());
        }))
      return true;
  return false;
}

/// Shrinks index arguments and the shapes of memref arguments.
bool shrinkInputSizes(Shrinker &shrinker) {
  bool isChanged = false;
  for (size_t index = 0; index < getArgumentCount(shrinker); ++index) {
    if (isIndexScalar(getArgument(shrinker, index)))
      isChanged |= shrinkElement(shrinker, index, 0, {0, 1, 2, 3, 4, -1, -2});
    for (size_t dim = 0; dim < getArgument(shrinker, index).shape.size(); ++dim)
      isChanged |= shrinkDimension(shrinker, index, dim);
  }
  return isChanged;
}

/// Sets element `i` of an argument to `1 + increment * i`.
static bool tryArithmeticSequence(Shrinker &shrinker, size_t argumentIndex,
                                  int64_t increment) {
  return shrinker.tryChange([&](TestCase &candidate) {
    Buffer &input = candidate.inputs.front()[argumentIndex];
    for (size_t index = 0; index < input.size(); ++index)
      input.set(index,
                encodeNumber(input.type, 1 + increment * int64_t(index)));
    return true;
  });
}

/// Makes the input data easy to read. With 1, 2, 3, ... a result shows which
/// elements were used, and with all ones it shows how many.
bool simplifyInputs(Shrinker &shrinker) {
  constexpr size_t kMaxElementsToShrink = 16;
  bool isChanged = false;
  for (size_t index = 0; index < getArgumentCount(shrinker); ++index) {
    Buffer input = getArgument(shrinker, index);
    if (isIndexScalar(input))
      continue;
    if (!input.shape.empty() && (tryArithmeticSequence(shrinker, index, 1) ||
                                 tryArithmeticSequence(shrinker, index, 0)))
      isChanged = true;
    else if (input.size() <= kMaxElementsToShrink)
      for (size_t element = 0; element < input.size(); ++element)
        isChanged |= shrinkElement(shrinker, index, element, {1, 2, 0, -1, 10});
  }
  return isChanged;
}

} // namespace redcheck::shrinker
