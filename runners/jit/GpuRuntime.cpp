#include "runners/jit/GpuRuntime.h"

#include "core/Signature.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ExecutionEngine/Orc/Core.h"

using namespace mlir;

namespace redcheck::runners {

/// The GPU runtime of the current run. It is global because JIT-compiled code
/// calls free functions that take no context argument.
static GpuRuntime *activeGpuRuntime = nullptr;

GpuRuntime::GpuRuntime(ModuleOp hostModule, Binaries binaries,
                       std::unique_ptr<machine::KernelLauncher> launcher)
    : binaries(std::move(binaries)), launcher(std::move(launcher)) {
  hostModule.walk([&](gpu::LaunchFuncOp launch) {
    Kernel kernel{launch.getKernelModuleName().str(),
                  launch.getKernelName().str()};
    for (Type type : launch.getKernelOperands().getTypes()) {
      using enum Parameter::Form;
      // A launcher needs only the size of a value, so use an integer type.
      Type elementType = getElementTypeOrSelf(type);
      ScalarType storageType = getIntegerScalarType(
          elementType.isIntOrFloat()
              ? std::clamp<unsigned>(
                    llvm::PowerOf2Ceil(elementType.getIntOrFloatBitWidth()), 8,
                    64)
              : 64);
      auto memref = dyn_cast<MemRefType>(type);
      kernel.parameters.push_back({memref ? Descriptor
                                   : isa<LLVM::LLVMPointerType>(type) ? Pointer
                                                                      : Scalar,
                                   storageType, memref ? memref.getRank() : 0});
    }
    kernels.push_back(std::move(kernel));
  });
}

void GpuRuntime::activate(const machine::RunOptions &runOptions) {
  options = runOptions;
  activeGpuRuntime = this;
}

const GpuRuntime::Kernel *GpuRuntime::findKernel(const char *image,
                                                 std::string_view name) const {
  for (const Kernel &kernel : kernels) {
    const std::string &code = binaries.at(kernel.module);
    // std::mismatch stops at the first difference, so it does not read past the
    // end of a shorter image.
    if (kernel.name == name &&
        std::mismatch(code.begin(), code.end(), image).first == code.end())
      return &kernel;
  }
  return nullptr;
}

namespace {

/// Copies host memory into VM memory for the duration of one launch.
class HostMemoryMirror {
public:
  explicit HostMemoryMirror(machine::Execution &execution)
      : execution(execution) {}

  /// Returns the VM address that corresponds to the host address `pointer`.
  /// Records a fault and returns 0 if the memory is not accessible to a device.
  machine::Address mapHostPointer(int64_t pointer) {
    auto *hostAddress = std::bit_cast<uint8_t *>(pointer);
    std::optional<std::span<uint8_t>> range =
        Runtime::getCurrent().findRange(hostAddress);
    if (!range) {
      execution.fail(FailureKind::Unsupported,
                     "a kernel is passed memory that was neither allocated nor "
                     "registered");
      return 0;
    }
    auto [copy, isNew] = copies.try_emplace(range->data());
    if (isNew) {
      copy->second.original = {
          ScalarType::I8, {}, {range->begin(), range->end()}};
      copy->second.address =
          execution.allocate(copy->second.original, machine::Storage::Device);
    }
    return copy->second.address + (hostAddress - range->data());
  }

  /// Copies back only the bytes that changed, because a registered range on the
  /// stack may have been reused since.
  void copyBack() const {
    for (const auto &[start, copy] : copies)
      for (auto [index, oldByte, newByte] :
           llvm::enumerate(copy.original.bytes,
                           execution.memory.getAllocation(copy.address)->bytes))
        if (oldByte != newByte)
          start[index] = newByte;
  }

private:
  struct Copy {
    Buffer original;
    machine::Address address = 0;
  };
  machine::Execution &execution;
  std::map<uint8_t *, Copy> copies;
};

} // namespace

void GpuRuntime::launchKernel(const Kernel *kernel,
                              const machine::GridShape &shape,
                              void **parameterPointers) const {
  Outcome &outcome = Runtime::getCurrent().outcome;
  if (!kernel && !outcome.fault)
    outcome.fault =
        Fault{FailureKind::MissingKernel,
              "the launched kernel is not defined in its GPU module"};
  if (outcome.fault)
    return;
  auto readParameter = [&](unsigned byteCount = sizeof(int64_t)) {
    int64_t bits = 0;
    std::memcpy(&bits, *parameterPointers++, byteCount);
    return bits;
  };
  machine::Execution execution(options);
  HostMemoryMirror mirror(execution);
  machine::KernelLaunch request{kernel->module, kernel->name, shape, {}};
  for (const auto &[form, type, rank] : kernel->parameters) {
    machine::KernelArgument &argument =
        request.arguments.emplace_back(form != Parameter::Form::Scalar);
    machine::View &view = argument.view = {.type = type};
    if (!argument.isMemRef) {
      argument.scalar.set(readParameter(getByteWidth(type)));
      continue;
    }
    bool isDescriptor = form == Parameter::Form::Descriptor;
    parameterPointers += isDescriptor;
    int64_t pointer = readParameter();
    int64_t offset = isDescriptor ? readParameter() : 0;
    for (std::vector<int64_t> *values : {&view.sizes, &view.strides})
      std::generate_n(std::back_inserter(*values), rank, readParameter);
    // The pointer of an empty memref may be invalid, so do not translate it.
    view.base = getElementCount(view.sizes)
                    ? mirror.mapHostPointer(pointer)
                    : execution.allocate(Buffer(), machine::Storage::Device);
    view.origin = view.base + offset * getByteWidth(type);
  }
  if (!execution.hasFailed() && launcher->launch(request, execution))
    mirror.copyBack();
  outcome.fault = execution.outcome.fault;
  outcome.statistics.hasLaunchedKernel |=
      execution.outcome.statistics.hasLaunchedKernel;
  outcome.statistics.hasCrossThreadOps |=
      execution.outcome.statistics.hasCrossThreadOps;
}

static void registerMemRef(int64_t rank, const int64_t *descriptor,
                           int64_t elementBytes) {
  RawMemRef memref(descriptor, rank);
  MemRefLayout layout{memref.getOffset(), memref.getSizes(),
                      memref.getStrides()};
  Runtime::getCurrent().registerRange({std::bit_cast<uint8_t *>(descriptor[1]),
                                       layout.getExtent() * elementBytes});
}

template <typename Word>
static void fillMemory(Word *start, Word value, size_t count) {
  std::fill_n(start, count, value);
}

llvm::orc::SymbolMap
GpuRuntime::getSymbols(llvm::orc::MangleAndInterner mangle) {
  constexpr size_t kDeviceAlignment = 256;
  llvm::orc::SymbolMap symbols;
  auto addSymbol = [&](const char *name, auto *function) {
    symbols[mangle(name)] = getSymbolDefinition(function);
  };
  // The implementations omit the trailing parameters that they do not use.
  for (const char *name :
       {"mgpuStreamCreate", "mgpuStreamDestroy", "mgpuStreamSynchronize",
        "mgpuStreamWaitEvent", "mgpuEventCreate", "mgpuEventDestroy",
        "mgpuEventSynchronize", "mgpuEventRecord", "mgpuModuleUnload",
        "mgpuMemHostUnregisterMemRef"})
    addSymbol(name, +[]() -> void * { return nullptr; });
  for (const char *name : {"mgpuModuleLoad", "mgpuModuleLoadJIT"})
    addSymbol(name, +[](const char *image) { return image; });
  addSymbol(
      "mgpuModuleGetFunction", +[](const char *image, const char *name) {
        return activeGpuRuntime->findKernel(image, name);
      });
  addSymbol(
      "mgpuLaunchKernel",
      +[](const Kernel *kernel, int64_t gridX, int64_t gridY, int64_t gridZ,
          int64_t blockX, int64_t blockY, int64_t blockZ, uint32_t sharedBytes,
          void *, void **parameterPointers) {
        activeGpuRuntime->launchKernel(
            kernel,
            {{gridX, gridY, gridZ}, {blockX, blockY, blockZ}, sharedBytes},
            parameterPointers);
      });
  addSymbol(
      "mgpuMemAlloc", +[](size_t byteCount) {
        ++Runtime::getCurrent().outcome.statistics.leakedDeviceAllocations;
        return Runtime::getCurrent().allocate(kDeviceAlignment, byteCount);
      });
  addSymbol(
      "mgpuMemFree", +[](void *pointer) {
        --Runtime::getCurrent().outcome.statistics.leakedDeviceAllocations;
        Runtime::getCurrent().release(pointer);
      });
  addSymbol(
      "mgpuMemcpy",
      +[](void *destination, const void *source, size_t byteCount) {
        std::memmove(destination, source, byteCount);
      });
  addSymbol("mgpuMemset16", fillMemory<uint16_t>);
  addSymbol("mgpuMemset32", fillMemory<uint32_t>);
  addSymbol("mgpuMemHostRegisterMemRef", registerMemRef);
  return symbols;
}

} // namespace redcheck::runners
