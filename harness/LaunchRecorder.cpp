#include "harness/LaunchRecorder.h"

#include "machine/FloatStep.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

namespace redcheck::harness {

/// Keeps a bundle small.
static constexpr size_t kMaxLaunchesPerCase = 32;

/// True if `bits` is a zero or a NaN in some float type. Both have several
/// encodings.
static bool mayEncodeZeroOrNaN(uint64_t bits) {
  using enum ScalarType;
  return llvm::any_of(std::array{F16, BF16, F32, F64}, [&](ScalarType type) {
    return bits <= getBitMask(getBitWidth(type)) &&
           !(std::fabs(decodeFloat(type, bits)) > 0);
  });
}

/// Returns nothing if `allocation` has a float that devices may treat
/// differently.
static std::optional<Buffer>
getExpectedContents(const machine::Allocation &allocation, ScalarType type) {
  Buffer buffer{type,
                {int64_t(allocation.bytes.size() / getByteWidth(type))},
                allocation.bytes};
  for (size_t index = 0; index < buffer.size(); ++index) {
    double value = isFloat(type) ? decodeFloat(type, buffer.get(index)) : 1;
    ValueFlags valueFlags =
        allocation.elementFlags.empty()
            ? 0
            : allocation.elementFlags[index * getByteWidth(type)];
    // The lowering also stores floats in integer buffers.
    if ((valueFlags & kPoison) ||
        (!isFloat(type) && (valueFlags & kFromFloat) &&
         mayEncodeZeroOrNaN(buffer.get(index))))
      buffer.annotate(index, kPoison, 0);
    else if (value == 0)
      buffer.annotate(index, kUnspecifiedZeroSign, 0);
    else if (isFloat(type) &&
             (!std::isfinite(value) || machine::isSubnormal(value, type)))
      return std::nullopt;
  }
  buffer.radii.clear();
  return buffer;
}

bool LaunchRecorder::execute(DeviceLaunch request,
                             const machine::KernelLaunch &launch,
                             std::span<machine::Allocation *> allocations,
                             machine::Execution &execution) {
  auto fail = [&](const char *message) {
    execution.fail(FailureKind::Unsupported, message);
    return false;
  };
  if (trace.launches.size() == kMaxLaunchesPerCase)
    return fail("the program launches too many kernels for a bundle");
  if (!interpreter.launch(launch, execution))
    return false;
  size_t moduleIndex =
      llvm::find(trace.modules, request.module) - trace.modules.begin();
  trace.modules.resize(std::max(trace.modules.size(), moduleIndex + 1));
  trace.modules[moduleIndex] = std::exchange(request.module, "");
  runners::BundledLaunch bundled{std::move(request), uint32_t(moduleIndex)};
  bundled.expected.resize(allocations.size(), {ScalarType::I8});
  for (const machine::KernelArgument &argument : launch.arguments) {
    machine::Allocation *allocation =
        argument.isMemRef ? execution.memory.getAllocation(argument.view.base)
                          : nullptr;
    if (!allocation)
      continue;
    size_t index = llvm::find(allocations, allocation) - allocations.begin();
    std::optional<Buffer> expected =
        getExpectedContents(*allocation, argument.view.type);
    if (!expected)
      return fail("a kernel buffer has an infinite, NaN or subnormal float");
    // A device may write a NaN back with another payload.
    bool isUnmodified =
        allocation->bytes == bundled.launch.buffers[index] &&
        (isFloat(expected->type) ||
         llvm::none_of(allocation->elementFlags,
                       [](ValueFlags flags) { return flags & kFromFloat; }));
    bundled.expected[index] =
        isUnmodified ? Buffer{expected->type} : std::move(*expected);
  }
  trace.launches.push_back(std::move(bundled));
  return true;
}

} // namespace redcheck::harness
