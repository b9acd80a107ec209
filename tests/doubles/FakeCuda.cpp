// A fake libcuda.so.1 that rejects out-of-order calls and runs kernels in the
// PTX emulator. The environment variable FAKE_CUDA_FAULT injects a fault:
//   CALL=CODE  The function CALL returns the error CODE.
//   crash      A kernel launch raises SIGSEGV.
//   wrong      Device-to-host copies are corrupted.
//   once       Like `wrong`, but only in the first process that runs in the
//              working directory.

#include "machine/Grid.h"
#include "runners/ptx/Translator.h"

#include "llvm/Support/FileSystem.h"

#include <csignal>
#include <list>
#include <map>

using namespace redcheck;
using llvm::StringRef;
namespace ptx = runners::ptx;

namespace {

using DevicePointer = unsigned long long;

enum Result : uint16_t {
  kSuccess = 0,
  kInvalidValue = 1,
  kNotInitialized = 3,
  kInvalidContext = 201,
  kInvalidPtx = 218,
  kNotFound = 500,
  kIllegalAddress = 700,
};

struct Module {
  std::string text;
  std::map<std::string, ptx::Kernel> kernels;
};

enum class Phase : uint8_t { Loaded, Initialized, InContext };
Phase phase = Phase::Loaded;
std::list<Module> modules;
/// Each buffer starts at a multiple of this value, which no test passes as a
/// scalar argument.
constexpr DevicePointer kBufferStride = 0x1234'0000'0000;
std::map<DevicePointer, Buffer> buffers;
DevicePointer lastBuffer = 0;
/// The error of a failed kernel, which the next cuCtxSynchronize returns.
int pendingError = kSuccess;
/// The dynamic shared memory limit of each kernel that has set one, in bytes.
std::map<const ptx::Kernel *, unsigned> sharedMemoryLimits;

StringRef getInjectedFault() { return std::getenv("FAKE_CUDA_FAULT"); }

/// Returns the error injected for `call`, or an error if the driver has not
/// reached `requiredPhase`, or else kSuccess.
int getCallStatus(StringRef call, Phase requiredPhase = Phase::InContext) {
  int code = kSuccess;
  if (auto [name, codeText] = getInjectedFault().split('=');
      name == call && !codeText.getAsInteger(10, code))
    return code;
  if (phase >= requiredPhase)
    return kSuccess;
  return phase == Phase::Loaded ? kNotInitialized : kInvalidContext;
}

int copyBuffer(StringRef call, DevicePointer buffer, size_t size,
               auto transfer) {
  if (int code = getCallStatus(call))
    return code;
  if (!buffers.contains(buffer) || size > buffers[buffer].bytes.size())
    return kInvalidValue;
  transfer(buffers[buffer].bytes.data());
  return kSuccess;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

int cuGetErrorName(int code, const char **name) {
  *name = code == kIllegalAddress ? "CUDA_ERROR_ILLEGAL_ADDRESS" : nullptr;
  return *name ? kSuccess : kInvalidValue;
}

int cuInit(unsigned flags) {
  // NVIDIA's libraries also flush the stdio buffers.
  std::fflush(nullptr);
  phase = Phase::Initialized;
  return flags ? kInvalidValue : getCallStatus(__func__, Phase::Loaded);
}

int cuDeviceGet(int *device, int ordinal) {
  *device = ordinal;
  return getCallStatus(__func__, Phase::Initialized);
}

int cuDeviceGetName(char *name, int size, int) {
  std::snprintf(name, size, "Fake GPU");
  return getCallStatus(__func__, Phase::Initialized);
}

int cuDeviceGetAttribute(int *value, int attribute, int) {
  constexpr int kComputeCapabilityMajor = 75;
  *value = attribute == kComputeCapabilityMajor ? 9 : 0;
  return getCallStatus(__func__, Phase::Initialized);
}

int cuDevicePrimaryCtxRetain(void **context, int) {
  *context = &phase;
  return getCallStatus(__func__, Phase::Initialized);
}

int cuCtxSetCurrent(void *context) {
  if (context != &phase)
    return kInvalidContext;
  phase = Phase::InContext;
  return getCallStatus(__func__);
}

int cuCtxSynchronize() {
  return pendingError ? pendingError : getCallStatus(__func__);
}

int cuModuleLoadDataEx(Module **handle, const char *text, unsigned, int *,
                       void **) {
  Module &module = *(*handle = &modules.emplace_back(text));
  auto parsed = expectedToStdOptional(ptx::parseModule(module.text));
  if (!parsed)
    return kInvalidPtx;
  for (const ptx::Entry &entry : parsed->entries)
    if (errorToBool(ptx::translateKernel(*parsed, entry)
                        .moveInto(module.kernels[entry.name.str()])))
      return kInvalidPtx;
  return getCallStatus(__func__);
}

int cuModuleUnload(Module *handle) {
  bool isFound = modules.remove_if(
      [&](const Module &module) { return &module == handle; });
  return isFound ? getCallStatus(__func__) : kInvalidValue;
}

int cuModuleGetFunction(ptx::Kernel **kernel, Module *module,
                        const char *name) {
  if (!module->kernels.contains(name))
    return kNotFound;
  *kernel = &module->kernels[name];
  return getCallStatus(__func__);
}

int cuFuncSetAttribute(ptx::Kernel *kernel, int attribute, int value) {
  constexpr int kMaxDynamicSharedBytes = 8;
  constexpr int kMaxSharedBytesOnSm90 = 227 << 10;
  if (attribute != kMaxDynamicSharedBytes || value > kMaxSharedBytesOnSm90)
    return kInvalidValue;
  sharedMemoryLimits[kernel] = value;
  return getCallStatus(__func__);
}

int cuMemAlloc_v2(DevicePointer *pointer, size_t size) {
  // The limit is low so that a leak makes a test fail.
  constexpr size_t kMaxBuffers = 64;
  if (size == 0 || buffers.size() == kMaxBuffers)
    return kInvalidValue;
  *pointer = lastBuffer =
      buffers.empty() ? kBufferStride : lastBuffer + kBufferStride;
  buffers[*pointer] = Buffer::createZeroed(ScalarType::I8, {int64_t(size)});
  return getCallStatus(__func__);
}

int cuMemFree_v2(DevicePointer pointer) {
  return buffers.erase(pointer) ? getCallStatus(__func__) : kInvalidValue;
}

int cuMemcpyHtoD_v2(DevicePointer destination, const void *source,
                    size_t size) {
  return copyBuffer(__func__, destination, size,
                    [&](uint8_t *bytes) { std::memcpy(bytes, source, size); });
}

int cuMemcpyDtoH_v2(void *destination, DevicePointer source, size_t size) {
  return copyBuffer(__func__, source, size, [&](uint8_t *bytes) {
    static bool isFirstProcess =
        getInjectedFault() == "once" &&
        llvm::sys::fs::create_directory("has-run", /*IgnoreExisting=*/false)
                .value() == 0;
    bytes[0] ^= getInjectedFault() == "wrong" || isFirstProcess;
    std::memcpy(destination, bytes, size);
  });
}

int cuLaunchKernel(ptx::Kernel *kernel, unsigned gridX, unsigned gridY,
                   unsigned gridZ, unsigned blockX, unsigned blockY,
                   unsigned blockZ, unsigned sharedBytes, void *,
                   void **parameters, void **) {
  if (getInjectedFault() == "crash")
    raise(SIGSEGV);
  if (sharedBytes > (sharedMemoryLimits.contains(kernel)
                         ? sharedMemoryLimits[kernel]
                         : 48U << 10))
    return kInvalidValue;
  machine::Execution execution({});
  std::map<DevicePointer, machine::Address> addresses;
  for (const auto &[pointer, buffer] : buffers)
    addresses[pointer] = execution.allocate(buffer, machine::Storage::Device);
  std::vector<machine::Value> regs = kernel->program.registers;
  for (auto [index, parameter] : llvm::enumerate(kernel->parameters)) {
    uint64_t bits = 0;
    std::memcpy(&bits, parameters[index], parameter.width / 8);
    uint64_t offset = bits % kBufferStride;
    bool isPointer = addresses.contains(bits - offset) &&
                     offset <= buffers[bits - offset].size();
    regs[parameter.reg].set(isPointer ? addresses[bits - offset] + offset
                                      : bits);
  }
  if (!runGrid(execution, kernel->program, kernel->program.code.data(),
               regs.data(),
               {{gridX, gridY, gridZ}, {blockX, blockY, blockZ}, sharedBytes}))
    pendingError = kIllegalAddress;
  for (auto [pointer, address] : addresses)
    buffers[pointer].bytes = execution.memory.getAllocation(address)->bytes;
  return getCallStatus(__func__);
}
}
// NOLINTEND(readability-identifier-naming)
