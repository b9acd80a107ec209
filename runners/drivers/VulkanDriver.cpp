#include "core/Text.h"
#include "runners/drivers/Driver.h"

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_raii.hpp>

#include <algorithm>
#include <map>

namespace redcheck::runners {
namespace {

using Features = vk::StructureChain<
    vk::PhysicalDeviceFeatures2, vk::PhysicalDeviceVulkan11Features,
    vk::PhysicalDeviceVulkan12Features, vk::PhysicalDeviceVulkan13Features>;

/// Lavapipe silently terminates loops after this many iterations in one
/// invocation.
constexpr uint64_t kLavapipeLoopLimit = 65535;
constexpr uint32_t kMaxBindings = 256;

Features getSupportedFeatures(const vk::raii::PhysicalDevice &device) {
  Features features;
  if (device.getProperties().apiVersion < VK_API_VERSION_1_3)
    features.unlink<vk::PhysicalDeviceVulkan13Features>();
  (*device).getFeatures2(&features.get(), *device.getDispatcher());
  return features;
}

DeviceProfile queryDeviceProfile(const vk::raii::PhysicalDevice &device) {
  auto chain = device.getProperties2<vk::PhysicalDeviceProperties2,
                                     vk::PhysicalDeviceVulkan11Properties,
                                     vk::PhysicalDeviceVulkan12Properties>();
  const auto &properties = chain.get().properties;
  const auto &subgroups = chain.get<vk::PhysicalDeviceVulkan11Properties>();
  const auto &driver = chain.get<vk::PhysicalDeviceVulkan12Properties>();
  bool isLavapipe = driver.driverID == vk::DriverId::eMesaLlvmpipe;

  DeviceProfile profile;
  profile.executor = isLavapipe ? "lavapipe" : "vulkan-driver";
  profile.description =
      concat(properties.deviceName.data(), ", ", driver.driverInfo.data());
  profile.loopLimit = isLavapipe ? kLavapipeLoopLimit : 0;
  profile.subgroupSize = subgroups.subgroupSize;
  profile.isHardware = properties.deviceType != vk::PhysicalDeviceType::eCpu;
  profile.maxSharedBytes = properties.limits.maxComputeSharedMemorySize;
  profile.maxThreads = properties.limits.maxComputeWorkGroupInvocations;
  std::ranges::copy(properties.limits.maxComputeWorkGroupSize,
                    profile.maxBlock.begin());
  std::ranges::copy(properties.limits.maxComputeWorkGroupCount,
                    profile.maxGrid.begin());

  Features features = getSupportedFeatures(device);
  const auto &v10 = features.get().features;
  const auto &v12 = features.get<vk::PhysicalDeviceVulkan12Features>();
  using Subgroup = vk::SubgroupFeatureFlagBits;
  auto supportsSubgroupFeature = [&](Subgroup feature) {
    return bool(subgroups.subgroupSupportedOperations & feature);
  };
  for (auto [name, isSupported] :
       std::initializer_list<std::pair<const char *, bool>>{
           {"Int8", v12.shaderInt8},
           {"Int16", v10.shaderInt16},
           {"Int64", v10.shaderInt64},
           {"Float16", v12.shaderFloat16},
           {"Float64", v10.shaderFloat64},
           {"Int64Atomics", v12.shaderBufferInt64Atomics},
           {"StorageBuffer8BitAccess", v12.storageBuffer8BitAccess},
           {"StorageBuffer16BitAccess",
            features.get<vk::PhysicalDeviceVulkan11Features>()
                .storageBuffer16BitAccess},
           {"GroupNonUniform", supportsSubgroupFeature(Subgroup::eBasic)},
           {"GroupNonUniformVote", supportsSubgroupFeature(Subgroup::eVote)},
           {"GroupNonUniformBallot",
            supportsSubgroupFeature(Subgroup::eBallot)},
           {"GroupNonUniformArithmetic",
            supportsSubgroupFeature(Subgroup::eArithmetic)},
           {"GroupNonUniformShuffle",
            supportsSubgroupFeature(Subgroup::eShuffle)},
           {"GroupNonUniformShuffleRelative",
            supportsSubgroupFeature(Subgroup::eShuffleRelative)},
           {"GroupNonUniformClustered",
            supportsSubgroupFeature(Subgroup::eClustered)}})
    if (isSupported)
      profile.capabilities.emplace_back(name);
  auto collectWidths = [](bool hasF16, bool hasF32, bool hasF64) {
    std::vector<unsigned> widths;
    for (auto [width, isSupported] :
         {std::pair(16, hasF16), std::pair(32, hasF32), std::pair(64, hasF64)})
      if (isSupported)
        widths.push_back(width);
    return widths;
  };
  profile.specialPreservingWidths =
      collectWidths(driver.shaderSignedZeroInfNanPreserveFloat16,
                    driver.shaderSignedZeroInfNanPreserveFloat32,
                    driver.shaderSignedZeroInfNanPreserveFloat64);
  // Without full independence, some widths must have the same denormal mode,
  // even if the kernel does not use them.
  if (driver.denormBehaviorIndependence ==
      vk::ShaderFloatControlsIndependence::eAll)
    profile.subnormalPreservingWidths = collectWidths(
        driver.shaderDenormPreserveFloat16, driver.shaderDenormPreserveFloat32,
        driver.shaderDenormPreserveFloat64);
  profile.hasFullSubgroups =
      supportsSubgroupFeature(Subgroup::eShuffle) &&
      v12.shaderSubgroupExtendedTypes &&
      features.get<vk::PhysicalDeviceVulkan13Features>().computeFullSubgroups;
  return profile;
}

std::optional<uint32_t>
findComputeQueueFamily(const vk::raii::PhysicalDevice &device) {
  std::vector<vk::QueueFamilyProperties> families =
      device.getQueueFamilyProperties();
  for (uint32_t index = 0; index < families.size(); ++index)
    if (families[index].queueFlags & vk::QueueFlagBits::eCompute)
      return index;
  return std::nullopt;
}

/// Returns the supported features that a compute kernel may require. They
/// include robust buffer access, so that a miscompiled kernel produces a wrong
/// result instead of a lost device.
Features selectFeatures(const vk::raii::PhysicalDevice &device) {
  Features supported = getSupportedFeatures(device);
  Features selected;
  if (!supported.isLinked<vk::PhysicalDeviceVulkan13Features>())
    selected.unlink<vk::PhysicalDeviceVulkan13Features>();
  auto selectIfSupported = [&]<typename Struct>(vk::Bool32 Struct::*first,
                                                auto... rest) {
    for (auto feature : {first, rest...})
      if constexpr (std::is_same_v<Struct, vk::PhysicalDeviceFeatures>)
        selected.get().features.*feature = supported.get().features.*feature;
      else
        selected.get<Struct>().*feature = supported.get<Struct>().*feature;
  };
  using V10 = vk::PhysicalDeviceFeatures;
  using V11 = vk::PhysicalDeviceVulkan11Features;
  using V12 = vk::PhysicalDeviceVulkan12Features;
  using V13 = vk::PhysicalDeviceVulkan13Features;
  selectIfSupported(&V10::robustBufferAccess, &V10::shaderInt16,
                    &V10::shaderInt64, &V10::shaderFloat64);
  selectIfSupported(&V11::storageBuffer16BitAccess);
  selectIfSupported(
      &V12::shaderInt8, &V12::shaderFloat16, &V12::storageBuffer8BitAccess,
      &V12::shaderBufferInt64Atomics, &V12::shaderSharedInt64Atomics,
      &V12::shaderSubgroupExtendedTypes, &V12::subgroupBroadcastDynamicId);
  selectIfSupported(&V13::computeFullSubgroups, &V13::subgroupSizeControl,
                    &V13::maintenance4);
  return selected;
}

vk::raii::Device createDevice(const vk::raii::PhysicalDevice &device,
                              uint32_t queueFamily) {
  float priority = 1;
  vk::DeviceQueueCreateInfo queue({}, queueFamily, 1, &priority);
  Features features = selectFeatures(device);
  return {device, vk::DeviceCreateInfo({}, queue).setPNext(&features.get())};
}

class VulkanDriver : public Driver {
public:
  VulkanDriver(vk::raii::Context context, vk::raii::Instance instance,
               vk::raii::PhysicalDevice selectedDevice, uint32_t queueFamily)
      : context(std::move(context)), instance(std::move(instance)),
        physicalDevice(std::move(selectedDevice)),
        profile(queryDeviceProfile(physicalDevice)),
        limits(physicalDevice.getProperties().limits),
        device(createDevice(physicalDevice, queueFamily)),
        queue(device.getQueue(queueFamily, 0)),
        commandPool(device, {vk::CommandPoolCreateFlagBits::eResetCommandBuffer,
                             queueFamily}),
        commandBuffer(std::move(
            device
                .allocateCommandBuffers(
                    {*commandPool, vk::CommandBufferLevel::ePrimary, 1})
                .front())) {
    vk::DescriptorPoolSize size(vk::DescriptorType::eStorageBuffer,
                                kMaxBindings);
    descriptorPool = vk::raii::DescriptorPool(
        device,
        {vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet, 1, size});
  }

  const DeviceProfile &getProfile() const override { return profile; }

  std::optional<Fault> launch(DeviceLaunch &launch) override {
    uint32_t maxBindings =
        std::min(kMaxBindings, limits.maxPerStageDescriptorStorageBuffers);
    if (launch.parameters.size() > maxBindings)
      return Fault{FailureKind::Unsupported,
                   concat("the kernel has ", launch.parameters.size(),
                          " arguments, but the device supports at most ",
                          maxBindings, " storage buffer bindings")};
    for (const std::vector<uint8_t> &bytes : launch.buffers)
      if (bytes.size() + 8 > limits.maxStorageBufferRange)
        return Fault{FailureKind::Unsupported,
                     concat("a buffer of ", bytes.size(),
                            " bytes, plus padding, exceeds the device's "
                            "maxStorageBufferRange of ",
                            limits.maxStorageBufferRange)};
    for (const DeviceLaunch::Parameter &parameter : launch.parameters)
      if (parameter.buffer &&
          parameter.bits % limits.minStorageBufferOffsetAlignment)
        return Fault{FailureKind::Unsupported,
                     concat("the buffer offset ", parameter.bits,
                            " is not a multiple of the device's "
                            "minStorageBufferOffsetAlignment of ",
                            limits.minStorageBufferOffsetAlignment)};
    try {
      runKernel(launch);
    } catch (const vk::OutOfDeviceMemoryError &error) {
      return Fault{FailureKind::ResourceLimit, error.what()};
    } catch (const vk::Error &error) {
      return Fault{FailureKind::DriverFailure, error.what()};
    }
    return std::nullopt;
  }

private:
  struct Kernel {
    vk::raii::DescriptorSetLayout setLayout = nullptr;
    vk::raii::PipelineLayout layout = nullptr;
    vk::raii::Pipeline pipeline = nullptr;
  };

  const Kernel &getOrCompileKernel(const DeviceLaunch &launch) {
    std::string key = concat(launch.kernel, "/", launch.parameters.size(), "/",
                             launch.module);
    if (auto it = kernels.find(key); it != kernels.end())
      return it->second;
    if (kernels.size() == kMaxCachedKernels)
      kernels.clear();
    std::vector<vk::DescriptorSetLayoutBinding> bindings;
    for (uint32_t index = 0; index < launch.parameters.size(); ++index)
      bindings.emplace_back(index, vk::DescriptorType::eStorageBuffer, 1,
                            vk::ShaderStageFlagBits::eCompute);
    Kernel kernel;
    kernel.setLayout = vk::raii::DescriptorSetLayout(device, {{}, bindings});
    kernel.layout = vk::raii::PipelineLayout(device, {{}, *kernel.setLayout});
    std::vector<uint32_t> words(launch.module.size() / sizeof(uint32_t));
    std::memcpy(words.data(), launch.module.data(),
                words.size() * sizeof(uint32_t));
    vk::raii::ShaderModule shader(device, {{}, words});
    vk::PipelineShaderStageCreateInfo stage(
        {}, vk::ShaderStageFlagBits::eCompute, *shader, launch.kernel.c_str());
    if (profile.hasFullSubgroups && launch.block[0] % profile.subgroupSize == 0)
      stage.flags =
          vk::PipelineShaderStageCreateFlagBits::eRequireFullSubgroups;
    kernel.pipeline = vk::raii::Pipeline(
        device, nullptr,
        vk::ComputePipelineCreateInfo({}, stage, *kernel.layout));
    return kernels.emplace(std::move(key), std::move(kernel)).first->second;
  }

  /// Grows `arena`, the mapped buffer that all arguments share, to at least
  /// `size` bytes.
  void reserveArena(vk::DeviceSize size) {
    if (size <= capacity)
      return;
    capacity = 0;
    vk::DeviceSize newCapacity = std::max<vk::DeviceSize>(size, 1 << 20);
    arena = vk::raii::Buffer(
        device, {{}, newCapacity, vk::BufferUsageFlagBits::eStorageBuffer});
    vk::MemoryRequirements requirements = arena.getMemoryRequirements();
    vk::MemoryPropertyFlags requiredFlags =
        vk::MemoryPropertyFlagBits::eHostVisible |
        vk::MemoryPropertyFlagBits::eHostCoherent;
    // The Vulkan specification guarantees a host-visible, coherent memory type
    // for every buffer.
    vk::PhysicalDeviceMemoryProperties memoryProperties =
        physicalDevice.getMemoryProperties();
    uint32_t typeIndex = 0;
    while (!(requirements.memoryTypeBits >> typeIndex & 1) ||
           (memoryProperties.memoryTypes[typeIndex].propertyFlags &
            requiredFlags) != requiredFlags)
      ++typeIndex;
    memory = vk::raii::DeviceMemory(device, {requirements.size, typeIndex});
    arena.bindMemory(*memory, 0);
    mappedMemory = static_cast<uint8_t *>(memory.mapMemory(0, VK_WHOLE_SIZE));
    capacity = newCapacity;
  }

  /// Copies the buffers and then the scalars of `launch` into `arena`, and
  /// returns their ranges in that order.
  std::vector<vk::DescriptorBufferInfo>
  uploadArguments(const DeviceLaunch &launch) {
    auto roundUp = [](vk::DeviceSize size, vk::DeviceSize alignment) {
      return (size + alignment - 1) / alignment * alignment;
    };
    std::vector<std::span<const std::byte>> contents;
    for (const std::vector<uint8_t> &bytes : launch.buffers)
      contents.push_back(std::as_bytes(std::span(bytes)));
    for (const DeviceLaunch::Parameter &parameter : launch.parameters)
      if (!parameter.buffer)
        contents.push_back(
            std::as_bytes(std::span<const uint64_t>(&parameter.bits, 1)));
    std::vector<vk::DescriptorBufferInfo> ranges;
    vk::DeviceSize end = 0;
    for (std::span<const std::byte> bytes : contents) {
      // Add padding, because a binding must not be empty and narrow elements
      // may be read as whole words.
      vk::DeviceSize size = roundUp(bytes.size() + 1, 8);
      ranges.emplace_back(nullptr, end, size);
      end = roundUp(end + size, limits.minStorageBufferOffsetAlignment);
    }
    reserveArena(end);
    for (size_t index = 0; index < ranges.size(); ++index) {
      ranges[index].buffer = *arena;
      std::ranges::copy(
          contents[index],
          reinterpret_cast<std::byte *>(mappedMemory + ranges[index].offset));
    }
    return ranges;
  }

  /// Returns the buffer range of each kernel parameter. Parameter i uses
  /// binding i.
  static std::vector<vk::DescriptorBufferInfo>
  getBindings(const DeviceLaunch &launch,
              const std::vector<vk::DescriptorBufferInfo> &uploadedRanges) {
    std::vector<vk::DescriptorBufferInfo> bindings;
    size_t nextScalar = launch.buffers.size();
    for (const auto &[buffer, bits] : launch.parameters) {
      auto &binding = bindings.emplace_back(
          uploadedRanges[buffer ? *buffer : nextScalar++]);
      binding.offset += buffer ? bits : 0;
      binding.range -= buffer ? bits : 0;
    }
    return bindings;
  }

  void runKernel(DeviceLaunch &launch) {
    const Kernel &kernel = getOrCompileKernel(launch);
    std::vector<vk::DescriptorBufferInfo> uploadedRanges =
        uploadArguments(launch);
    std::vector<vk::DescriptorBufferInfo> ranges =
        getBindings(launch, uploadedRanges);
    vk::raii::DescriptorSet descriptorSet = std::move(
        device.allocateDescriptorSets({*descriptorPool, *kernel.setLayout})
            .front());
    std::vector<vk::WriteDescriptorSet> writes;
    for (uint32_t index = 0; index < ranges.size(); ++index)
      writes.emplace_back(*descriptorSet, index, 0, 1,
                          vk::DescriptorType::eStorageBuffer, nullptr,
                          &ranges[index]);
    device.updateDescriptorSets(writes, {});

    commandBuffer.begin({vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
    commandBuffer.bindPipeline(vk::PipelineBindPoint::eCompute,
                               *kernel.pipeline);
    commandBuffer.bindDescriptorSets(vk::PipelineBindPoint::eCompute,
                                     *kernel.layout, 0, *descriptorSet, {});
    commandBuffer.dispatch(launch.grid[0], launch.grid[1], launch.grid[2]);
    commandBuffer.pipelineBarrier(
        vk::PipelineStageFlagBits::eComputeShader,
        vk::PipelineStageFlagBits::eHost, {},
        vk::MemoryBarrier(vk::AccessFlagBits::eShaderWrite,
                          vk::AccessFlagBits::eHostRead),
        {}, {});
    commandBuffer.end();
    queue.submit(vk::SubmitInfo({}, {}, *commandBuffer));
    queue.waitIdle();

    for (size_t index = 0; index < launch.buffers.size(); ++index) {
      std::vector<uint8_t> &bytes = launch.buffers[index];
      std::copy_n(mappedMemory + uploadedRanges[index].offset, bytes.size(),
                  bytes.begin());
    }
  }

  vk::raii::Context context;
  vk::raii::Instance instance;
  vk::raii::PhysicalDevice physicalDevice;
  DeviceProfile profile;
  vk::PhysicalDeviceLimits limits;
  vk::raii::Device device;
  vk::raii::Queue queue;
  vk::raii::CommandPool commandPool;
  vk::raii::CommandBuffer commandBuffer;
  vk::raii::DescriptorPool descriptorPool = nullptr;
  vk::raii::DeviceMemory memory = nullptr;
  vk::raii::Buffer arena = nullptr;
  vk::DeviceSize capacity = 0;
  uint8_t *mappedMemory = nullptr;
  std::map<std::string, Kernel> kernels;
};

} // namespace

OpenDriverResult openVulkanDriver(const std::string &requestedName) try {
  // Fuzzed shaders do not repeat, so the shader caches would only fill the
  // disk.
  setenv("MESA_SHADER_CACHE_DISABLE", "true", /*replace=*/0);
  setenv("__GL_SHADER_DISK_CACHE", "0", /*replace=*/0);
  // Disable lavapipe's optimizer, which is not under test and dominates the run
  // time.
  setenv("GALLIVM_PERF", "nopt", /*replace=*/0);
  vk::raii::Context context;
  vk::ApplicationInfo application("redcheck", 0, nullptr, 0,
                                  VK_API_VERSION_1_3);
  vk::raii::Instance instance(context,
                              vk::InstanceCreateInfo({}, &application));
  std::vector<vk::raii::PhysicalDevice> devices =
      instance.enumeratePhysicalDevices();
  std::ranges::sort(devices, {}, [](const vk::raii::PhysicalDevice &device) {
    vk::PhysicalDeviceProperties properties = device.getProperties();
    return std::tuple(properties.deviceType == vk::PhysicalDeviceType::eCpu,
                      properties.deviceType !=
                          vk::PhysicalDeviceType::eDiscreteGpu,
                      properties.deviceID);
  });
  std::vector<std::string> names;
  std::string unusableGpu;
  for (vk::raii::PhysicalDevice &device : devices) {
    vk::PhysicalDeviceProperties properties = device.getProperties();
    std::optional<uint32_t> queueFamily = findComputeQueueFamily(device);
    bool isCpu = properties.deviceType == vk::PhysicalDeviceType::eCpu;
    if (!queueFamily || properties.apiVersion < VK_API_VERSION_1_2) {
      if (!isCpu)
        unusableGpu = properties.deviceName.data();
      continue;
    }
    if (isCpu && requestedName.empty() && !unusableGpu.empty())
      return {nullptr,
              unusableGpu +
                  " does not support Vulkan 1.2 or has no compute queue",
              true};
    if (names.emplace_back(properties.deviceName.data()).find(requestedName) !=
        std::string::npos)
      return {std::make_unique<VulkanDriver>(std::move(context),
                                             std::move(instance),
                                             std::move(device), *queueFamily),
              ""};
  }
  if (names.empty())
    return {nullptr, "there is no Vulkan 1.2 device"};
  return {nullptr,
          concat("no Vulkan device has '", requestedName,
                 "' in its name; available devices: ", join(names, "; "))};
} catch (const std::exception &error) {
  return {nullptr, concat("cannot initialize Vulkan: ", error.what())};
}

} // namespace redcheck::runners
