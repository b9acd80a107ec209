#include "core/Text.h"
#include "runners/drivers/Driver.h"

#include <algorithm>
#include <cstdlib>
#include <dlfcn.h>
#include <map>
#include <utility>

namespace redcheck::runners {
namespace {

// The required subset of the driver API is declared here, so that the build
// does not depend on the CUDA toolkit.
using Result = int;
using Handle = void *;
using DevicePointer = unsigned long long;

constexpr Result kInvalidValue = 1;
constexpr Result kOutOfMemory = 2;
constexpr Result kStubLibrary = 34;
constexpr Result kNoDevice = 100;
constexpr Result kIllegalAddress = 700;
constexpr Result kLaunchOutOfResources = 701;
constexpr Result kLaunchTimeout = 702;
constexpr Result kMisalignedAddress = 716;
constexpr Result kInvalidAddressSpace = 717;
/// Errors caused by the device, the driver or their installation, and never by
/// a kernel.
constexpr auto kEnvironmentErrors = std::to_array<Result>({
    3,   // NOT_INITIALIZED
    4,   // DEINITIALIZED
    36,  // CALL_REQUIRES_NEWER_DRIVER
    46,  // DEVICE_UNAVAILABLE
    100, // NO_DEVICE
    102, // DEVICE_NOT_LICENSED
    214, // ECC_UNCORRECTABLE
    220, // NVLINK_UNCORRECTABLE
    221, // JIT_COMPILER_NOT_FOUND
    222, // UNSUPPORTED_PTX_VERSION
    223, // JIT_COMPILATION_DISABLED
    304, // OPERATING_SYSTEM
    802, // SYSTEM_NOT_READY
    803, // SYSTEM_DRIVER_MISMATCH
    804, // COMPAT_NOT_SUPPORTED_ON_DEVICE
    805, // MPS_CONNECTION_FAILED
    806, // MPS_RPC_FAILURE
    807, // MPS_SERVER_NOT_READY
    808, // MPS_MAX_CLIENTS_REACHED
    809, // MPS_MAX_CONNECTIONS_REACHED
    810, // MPS_CLIENT_TERMINATED
});

constexpr int kMaxDynamicSharedBytes = 8;
constexpr int kComputeCapabilityMajor = 75;
constexpr int kComputeCapabilityMinor = 76;
constexpr int kErrorLogBuffer = 5;
constexpr int kErrorLogBufferSize = 6;

struct CudaError {
  Result result;
  std::string functionName;
};

/// A driver API function. `operator()` throws `CudaError` on failure, and
/// `tryCall` returns the error code.
template <typename... Arguments>
class ApiFunction {
public:
  ApiFunction(void *library, const char *name)
      : name(name), pointer(reinterpret_cast<Result (*)(Arguments...)>(
                        dlsym(library, name))) {}

  Result tryCall(Arguments... arguments) const {
    return pointer ? pointer(arguments...) : -1;
  }
  void operator()(Arguments... arguments) const {
    if (Result result = tryCall(arguments...))
      throw CudaError{result, name};
  }

private:
  const char *name;
  Result (*pointer)(Arguments...);
};

struct CudaApi {
  void *library;
  ApiFunction<Result, const char **> getErrorName{library, "cuGetErrorName"};
  ApiFunction<unsigned> init{library, "cuInit"};
  ApiFunction<int *, int> getDevice{library, "cuDeviceGet"};
  ApiFunction<char *, int, int> getDeviceName{library, "cuDeviceGetName"};
  ApiFunction<int *, int, int> getDeviceAttribute{library,
                                                  "cuDeviceGetAttribute"};
  ApiFunction<Handle *, int> retainContext{library, "cuDevicePrimaryCtxRetain"};
  ApiFunction<Handle> setContext{library, "cuCtxSetCurrent"};
  ApiFunction<> synchronize{library, "cuCtxSynchronize"};
  ApiFunction<Handle *, const void *, unsigned, int *, void **> loadModule{
      library, "cuModuleLoadDataEx"};
  ApiFunction<Handle> unloadModule{library, "cuModuleUnload"};
  ApiFunction<Handle *, Handle, const char *> getFunction{
      library, "cuModuleGetFunction"};
  ApiFunction<Handle, int, int> setAttribute{library, "cuFuncSetAttribute"};
  ApiFunction<DevicePointer *, size_t> allocate{library, "cuMemAlloc_v2"};
  ApiFunction<DevicePointer> release{library, "cuMemFree_v2"};
  ApiFunction<DevicePointer, const void *, size_t> upload{library,
                                                          "cuMemcpyHtoD_v2"};
  ApiFunction<void *, DevicePointer, size_t> download{library,
                                                      "cuMemcpyDtoH_v2"};
  ApiFunction<Handle, unsigned, unsigned, unsigned, unsigned, unsigned,
              unsigned, unsigned, Handle, void **, void **>
      launch{library, "cuLaunchKernel"};

  std::string formatError(const CudaError &error) const {
    const char *name = nullptr;
    getErrorName.tryCall(error.result, &name);
    return concat(error.functionName, " failed with ",
                  name ? name : concat("code ", error.result));
  }
};

class CudaDriver : public Driver {
public:
  explicit CudaDriver(const CudaApi &api) : api(api) {
    api.init(0);
    int device = 0;
    api.getDevice(&device, 0);
    std::array<char, 256> name{};
    api.getDeviceName(name.data(), name.size() - 1, device);
    int major = 0;
    int minor = 0;
    api.getDeviceAttribute(&major, kComputeCapabilityMajor, device);
    api.getDeviceAttribute(&minor, kComputeCapabilityMinor, device);
    Handle context = nullptr;
    api.retainContext(&context, device);
    api.setContext(context);
    profile.executor = "cuda-driver";
    profile.isHardware = true;
    profile.computeCapability = 10 * major + minor;
    profile.description =
        concat(name.data(), ", sm_", profile.computeCapability);
  }

  const DeviceProfile &getProfile() const override { return profile; }

  std::optional<Fault> launch(DeviceLaunch &launch) override {
    std::vector<DevicePointer> buffers;
    std::optional<Fault> fault;
    try {
      runKernel(launch, buffers);
    } catch (const CudaError &error) {
      fault = Fault{getFailureKind(error), api.formatError(error)};
      if (errorLog[0])
        fault->message += concat(": ", errorLog.data());
    }
    for (DevicePointer buffer : buffers)
      api.release.tryCall(buffer);
    return fault;
  }

private:
  static FailureKind getFailureKind(const CudaError &error) {
    Result result = error.result;
    if (result == kIllegalAddress || result == kMisalignedAddress ||
        result == kInvalidAddressSpace)
      return FailureKind::UndefinedBehaviour;
    if (std::ranges::count(kEnvironmentErrors, result))
      return FailureKind::EnvironmentError;
    // A timeout is a resource limit: a GPU that drives a display terminates
    // long-running kernels.
    if (result == kOutOfMemory || result == kLaunchOutOfResources ||
        result == kLaunchTimeout ||
        (result == kInvalidValue && error.functionName == "cuFuncSetAttribute"))
      return FailureKind::ResourceLimit;
    return FailureKind::DriverFailure;
  }

  Handle getOrLoadModule(const std::string &ptx) {
    if (auto it = modules.find(ptx); it != modules.end())
      return it->second;
    if (modules.size() == kMaxCachedKernels)
      for (auto &[text, module] : std::exchange(modules, {}))
        api.unloadModule(module);
    // The API takes the size of the log buffer cast to a pointer.
    std::array options = {kErrorLogBuffer, kErrorLogBufferSize};
    std::array<void *, 2> values = {errorLog.data(),
                                    std::bit_cast<void *>(errorLog.size() - 1)};
    Handle module = nullptr;
    api.loadModule(&module, ptx.c_str(), options.size(), options.data(),
                   values.data());
    return modules[ptx] = module;
  }

  void runKernel(DeviceLaunch &launch, std::vector<DevicePointer> &buffers) {
    errorLog[0] = '\0';
    Handle function = nullptr;
    api.getFunction(&function, getOrLoadModule(launch.module),
                    launch.kernel.c_str());
    // Without this attribute, a kernel is limited to 48 KiB of shared memory.
    if (launch.dynamicSharedBytes)
      api.setAttribute(function, kMaxDynamicSharedBytes,
                       int(launch.dynamicSharedBytes));
    for (const std::vector<uint8_t> &bytes : launch.buffers) {
      // The driver rejects zero-size allocations.
      DevicePointer buffer = 0;
      api.allocate(&buffer, std::max<size_t>(bytes.size(), 1));
      buffers.push_back(buffer);
      if (!bytes.empty())
        api.upload(buffer, bytes.data(), bytes.size());
    }
    // The driver reads each parameter from the low bytes of its value,
    // according to the declared size.
    std::vector<uint64_t> values;
    values.reserve(launch.parameters.size());
    std::vector<void *> pointers;
    for (const DeviceLaunch::Parameter &parameter : launch.parameters)
      pointers.push_back(&values.emplace_back(
          parameter.bits +
          (parameter.buffer ? buffers[*parameter.buffer] : 0)));
    api.launch(function, launch.grid[0], launch.grid[1], launch.grid[2],
               launch.block[0], launch.block[1], launch.block[2],
               launch.dynamicSharedBytes, nullptr, pointers.data(), nullptr);
    api.synchronize();
    for (size_t index = 0; index < buffers.size(); ++index)
      if (std::vector<uint8_t> &bytes = launch.buffers[index]; !bytes.empty())
        api.download(bytes.data(), buffers[index], bytes.size());
  }

  CudaApi api;
  DeviceProfile profile;
  std::map<std::string, Handle> modules;
  std::array<char, 1024> errorLog{};
};

} // namespace

OpenDriverResult openCudaDriver() {
  // Fuzzed kernels do not repeat, so the JIT cache would only fill the disk.
  setenv("CUDA_CACHE_DISABLE", "1", /*replace=*/0);
  CudaApi api{dlopen("libcuda.so.1", RTLD_NOW)};
  if (!api.library)
    return {nullptr, "no CUDA driver is installed"};
  try {
    return {std::make_unique<CudaDriver>(api), ""};
  } catch (const CudaError &error) {
    return {nullptr, api.formatError(error),
            error.result != kNoDevice && error.result != kStubLibrary};
  }
}

} // namespace redcheck::runners
