#include "oracle/SpirvKernels.h"

#include "machine/ControlOps.h"
#include "oracle/Translator.h"
#include "oracle/dialects/SpirvFences.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"
#include "mlir/Target/SPIRV/Deserialization.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace redcheck::oracle {

/// Returns the bit width of the first scalar in `type`, looking through
/// pointers.
static unsigned getFirstScalarBitWidth(Type type) {
  if (auto pointer = dyn_cast<spirv::PointerType>(type))
    return getFirstScalarBitWidth(pointer.getPointeeType());
  if (auto composite = dyn_cast<spirv::CompositeType>(type))
    return getFirstScalarBitWidth(composite.getElementType(0));
  return type.isIntOrFloat() ? type.getIntOrFloatBitWidth() : 0;
}

static std::optional<Dim3> getDeclaredBlockSize(spirv::FuncOp function,
                                                spirv::ModuleOp module) {
  if (auto abi = spirv::lookupEntryPointABI(function);
      abi && abi.getWorkgroupSize()) {
    ArrayRef<int32_t> size = abi.getWorkgroupSize().asArrayRef();
    if (size.size() == 3)
      return Dim3{size[0], size[1], size[2]};
  }
  for (auto mode : module.getOps<spirv::ExecutionModeOp>())
    if (mode.getFn() == function.getName() &&
        mode.getExecutionMode() == spirv::ExecutionMode::LocalSize &&
        mode.getValues().size() == 3) {
      auto getSize = [&](int dim) {
        return cast<IntegerAttr>(mode.getValues()[dim]).getInt();
      };
      return Dim3{getSize(0), getSize(1), getSize(2)};
    }
  return std::nullopt;
}

SpirvKernels::Kernel SpirvKernels::compileKernel(spirv::FuncOp function,
                                                 spirv::ModuleOp module) {
  Kernel kernel;
  Translator translator({});
  translator.location.opName = function->getName().getStringRef();
  translator.isInKernel = true;
  translator.tracksFences = hasPartialBarrier(module);
  for (BlockArgument argument : function.getArguments())
    kernel.parameters[argument.getArgNumber()] = {
        translator.getReg(argument),
        isa<spirv::PointerType>(argument.getType()),
        getFirstScalarBitWidth(argument.getType())};
  translator.emitCall(function);
  translator.emitWithoutResult({machine::exitThread});
  function.walk([&](spirv::AddressOfOp addressOp) {
    auto global =
        module.lookupSymbol<spirv::GlobalVariableOp>(addressOp.getVariable());
    if (std::optional<uint32_t> binding = global.getBinding())
      kernel.parameters[*binding].bitWidth =
          getFirstScalarBitWidth(global.getType());
  });
  for (auto [binding, reg] : translator.bindings)
    kernel.parameters[binding].reg = reg;
  kernel.program = std::move(translator).finish();
  kernel.blockSize = getDeclaredBlockSize(function, module);
  return kernel;
}

llvm::Error SpirvKernels::add(StringRef name, spirv::ModuleOp module) {
  DenseSet<StringRef> entryPoints;
  for (auto entryPoint : module.getOps<spirv::EntryPointOp>())
    entryPoints.insert(entryPoint.getFn());
  try {
    for (auto function : module.getOps<spirv::FuncOp>())
      if (entryPoints.contains(function.getName()) ||
          spirv::lookupEntryPointABI(function))
        kernels[{name.str(), function.getName().str()}] =
            compileKernel(function, module);
  } catch (const UnsupportedError &error) {
    return llvm::createStringError(error.message);
  }
  return llvm::Error::success();
}

llvm::Error SpirvKernels::add(StringRef name, std::string_view binary,
                              MLIRContext &context) {
  std::vector<uint32_t> words(binary.size() / sizeof(uint32_t));
  binary.copy(reinterpret_cast<char *>(words.data()),
              words.size() * sizeof(uint32_t));
  std::string errorMessage;
  ScopedDiagnosticHandler handler(&context, [&](mlir::Diagnostic &diagnostic) {
    errorMessage = diagnostic.str();
  });
  context.loadDialect<spirv::SPIRVDialect>();
  // The VM executes unstructured branches, so structurization is unnecessary.
  OwningOpRef<spirv::ModuleOp> module = spirv::deserialize(
      words, &context, {.enableControlFlowStructurization = false});
  if (!module)
    return llvm::createStringError("cannot deserialize the SPIR-V binary: " +
                                   errorMessage);
  return add(name, *module);
}

bool SpirvKernels::launch(const machine::KernelLaunch &launch,
                          machine::Execution &execution) {
  auto failUnsupported = [&](const std::string &reason) {
    execution.fail(
        FailureKind::Unsupported,
        llvm::formatv("the kernel @{0} {1}", launch.kernel, reason).str());
    return false;
  };
  auto it =
      kernels.find({std::string(launch.module), std::string(launch.kernel)});
  if (it == kernels.end())
    return failUnsupported("is not in a format that the interpreter supports");
  const Kernel &kernel = it->second;
  if (kernel.blockSize != launch.shape.block)
    return failUnsupported("declares a workgroup size that differs from the "
                           "block size of the launch");

  std::vector<machine::Value> regs = kernel.program.registers;
  std::vector<machine::Address> scalarBuffers;
  for (const auto &[index, parameter] : kernel.parameters) {
    if (index >= launch.arguments.size())
      return failUnsupported(
          llvm::formatv("uses binding {0}, but the launch has {1} arguments",
                        index, launch.arguments.size())
              .str());
    const machine::KernelArgument &argument = launch.arguments[index];
    ScalarType type = argument.view.type;
    // Narrow integers may be packed into words. No other type may change its
    // width.
    bool hasDifferentWidth =
        parameter.bitWidth && parameter.bitWidth != getBitWidth(type);
    if (hasDifferentWidth &&
        (isFloat(type) ||
         (argument.isMemRef && getBitWidth(type) > parameter.bitWidth)))
      return failUnsupported(
          llvm::formatv("declares argument {0} of type {1} with bit width {2}",
                        index, stringifyScalarType(type), parameter.bitWidth)
              .str());
    if (argument.isMemRef) {
      regs[parameter.reg].set(argument.view.base);
    } else if (parameter.isPointer) {
      machine::Address address = execution.allocate(
          Buffer::createScalar(ScalarType::I64, argument.scalar.bits),
          machine::Storage::Stack);
      if (!address)
        return false;
      regs[parameter.reg].set(scalarBuffers.emplace_back(address));
    } else {
      regs[parameter.reg].set(argument.scalar.bits &
                                  getBitMask(parameter.bitWidth),
                              argument.scalar.valueFlags);
    }
  }
  bool succeeded =
      runGrid(execution, kernel.program, kernel.program.code.data(),
              regs.data(), launch.shape);
  for (machine::Address address : scalarBuffers)
    execution.memory.release(address);
  return succeeded;
}

} // namespace redcheck::oracle
