#include "oracle/Executable.h"

#include "core/Aliasing.h"
#include "machine/ControlOps.h"
#include "machine/FloatStep.h"
#include "machine/MemoryOps.h"
#include "oracle/dialects/MemRefAccess.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace redcheck::oracle {

using machine::Address;
using machine::Storage;
using machine::Thread;

static FunctionSignature buildSignature(const Translator &translator,
                                        TypeRange parameters,
                                        TypeRange results) {
  FunctionSignature signature;
  for (Type type : parameters)
    if (!signature.parameters.emplace_back(translator.getValueType(type))
             .isRanked)
      translator.throwUnsupported(
          "unranked memref arguments are not supported");
  for (Type type : results)
    signature.results.push_back(translator.getValueType(type));
  return signature;
}

llvm::Expected<FunctionSignature> getFunctionSignature(ModuleOp module,
                                                       StringRef name) try {
  auto function = module.lookupSymbol<FunctionOpInterface>(name);
  if (!function)
    return llvm::createStringError("there is no function @" + name);
  Translator translator({});
  translator.location.opName = function->getName().getStringRef();
  FunctionSignature signature = buildSignature(
      translator, function.getArgumentTypes(), function.getResultTypes());
  signature.name = name;
  return signature;
} catch (const UnsupportedError &error) {
  return llvm::createStringError(error.message);
}

llvm::Expected<Buffer> convertAttributeToBuffer(Attribute attribute) try {
  Translator translator({});
  translator.location.opName = "a value";
  return translator.convertConstant(attribute);
} catch (const UnsupportedError &error) {
  return llvm::createStringError(error.message);
}

/// Declares every mutable global that the VM can represent, because one of two
/// compared programs may write a global that the other never references.
static std::vector<GlobalVariable> declareMutableGlobals(Translator &translator,
                                                         ModuleOp module) {
  std::vector<GlobalVariable> variables;
  for (auto global : module.getOps<memref::GlobalOp>())
    try {
      if (global.getConstant() || global.getType().getMemorySpace())
        continue;
      bool isObservable =
          global.isPublic() ||
          llvm::any_of(module.getOps(), [&](Operation &user) {
            return !translator.isTranslated(&user) &&
                   isa<FunctionOpInterface>(user) &&
                   !SymbolTable::symbolKnownUseEmpty(global, &user);
          });
      const Global &declared = declareGlobal(translator, global);
      variables.push_back(
          {declared.name, declared.type, declared.shape, isObservable});
    } catch (const UnsupportedError &) {
      // The function does not use this global; otherwise its translation would
      // have failed.
      continue;
    }
  return variables;
}

llvm::Expected<Executable>
Executable::compile(ModuleOp module, StringRef name,
                    const TranslateOptions &options) {
  Operation *symbol = module.lookupSymbol(name);
  auto function = dyn_cast_or_null<func::FuncOp>(symbol);
  if (symbol && !function)
    return llvm::createStringError(
        symbol->getName().getStringRef() +
        ": the interpreter does not support this op");
  if (!function || function.isExternal())
    return llvm::createStringError("there is no function @" + name +
                                   " with a body");
  std::vector<GlobalVariable> variables;
  llvm::Expected<Executable> executable =
      compile(function.front(), function.getResultTypes(), options,
              [&](Translator &translator) {
                Regs resultRegs = translator.emitCall(function);
                variables = declareMutableGlobals(translator, module);
                return resultRegs;
              });
  if (executable)
    executable->signature.globals = std::move(variables);
  return executable;
}

llvm::Expected<Executable> Executable::compile(Block &block) {
  return compile(block, block.getTerminator()->getOperandTypes(), {},
                 [&](Translator &translator) {
                   return translator.getRegs(
                       translator.translateBlockBody(block));
                 });
}

llvm::Expected<Executable>
Executable::compile(Block &entryBlock, TypeRange resultTypes,
                    const TranslateOptions &options,
                    function_ref<Regs(Translator &)> emitBody) {
  Executable executable;
  Translator translator(options);
  translator.location.opName =
      entryBlock.getParentOp()->getName().getStringRef();
  try {
    executable.signature =
        buildSignature(translator, entryBlock.getArgumentTypes(), resultTypes);
    executable.argumentRegs = translator.getRegs(entryBlock.getArguments());
    executable.resultRegs = emitBody(translator);
  } catch (const UnsupportedError &error) {
    return llvm::createStringError(error.message);
  }
  translator.emitWithoutResult({machine::exitThread});
  for (auto &[op, global] : translator.globals)
    executable.globals.push_back(std::move(global));
  executable.isSubgroupSizeDependent = translator.dependsOnSubgroupSize;
  executable.loopCount = translator.loopCount;
  executable.program = std::move(translator).finish();
  return executable;
}

std::optional<std::string>
FunctionSignature::validateInputs(const InputSet &inputs) const {
  if (inputs.size() != parameters.size())
    return llvm::formatv(
               "the function takes {0} arguments, and the input has {1}",
               parameters.size(), inputs.size())
        .str();
  for (auto [index, parameter, input] : llvm::enumerate(parameters, inputs))
    if (parameter.type != input.type ||
        !llvm::equal(parameter.shape, input.shape,
                     [](int64_t staticSize, int64_t size) {
                       return staticSize < 0 || staticSize == size;
                     }))
      return llvm::formatv("argument {0} has type {1}, and the input has {2}",
                           index, formatShape(parameter.shape, parameter.type),
                           formatShape(input.shape, input.type))
          .str();
  for (auto [index, parameter, input] : llvm::enumerate(parameters, inputs))
    if (input.layout &&
        (parameter.hasIdentityLayout ||
         input.layout->strides.size() != input.shape.size() ||
         input.layout->offset < 0 ||
         llvm::any_of(
             input.layout->strides,
             [](int64_t stride) { return stride < 1; }) ||
         !parameter.acceptsLayout(parameter.computeLayout(input))))
      return llvm::formatv("the offset and strides of the input do not fit the "
                           "layout of argument {0}",
                           index)
          .str();
  return std::nullopt;
}

static bool isPacked(const ValueType &type, const Buffer &input) {
  MemRefLayout layout = type.computeLayout(input);
  return !input.sharedOffset && layout.offset == 0 &&
         layout.strides == getRowMajorStrides(input.shape);
}

/// Copies `input` to VM memory and writes its descriptor at `firstReg`.
/// `allocation` is 0 for a packed memref, which is allocated here and copied in
/// bulk. Returns false after a fault.
static bool passMemRefArgument(const ValueType &type, Reg firstReg,
                               const Buffer &input, Address allocation,
                               Thread &host) {
  MemRefLayout layout = type.computeLayout(input);
  bool isPackedInput = !allocation;
  Address address = isPackedInput
                        ? host.execution->allocate(input, Storage::Argument)
                        : allocation + input.sharedOffset.value_or(0) *
                                           getByteWidth(input.type);
  machine::View view = createView(address, input.type, std::move(layout));
  Descriptor(firstReg, input.type).writeView(host.regs, view);
  size_t index = 0;
  return address &&
         (isPackedInput || forEachAddress(view, [&](Address element) {
            return storeValue(host, element, input.type,
                              machine::Value::fromBits(input.get(index++)));
          }));
}

/// Reads the value of `type` at `firstReg`. Returns an empty buffer after a
/// fault.
static Buffer readOutput(const ValueType &type, Reg firstReg, Thread &host) {
  if (!type.isMemRef) {
    Buffer buffer = Buffer::createZeroed(type.type, type.shape);
    for (size_t lane = 0; lane < buffer.size(); ++lane)
      setElement(buffer, lane, host.regs[firstReg + lane]);
    return buffer;
  }
  std::optional<machine::View> view =
      Descriptor(firstReg, type.type).readView(host.regs, host);
  return view ? readBuffer(host, *view).value_or(Buffer()) : Buffer();
}

/// Adds the value flags of Vulkan float arithmetic to each element of `output`.
/// A kernel may compute with a float that the source program only forwards, for
/// example by combining the initial value of an empty loop with an identity.
static void applyVulkanValueFlags(Buffer &output) {
  if (!isFloat(output.type))
    return;
  for (size_t index = 0; index < output.size(); ++index)
    output.annotate(
        index,
        output.getValueFlags(index) |
            machine::getVulkanValueFlags(
                decodeFloat(output.type, output.get(index)), output.type),
        0);
}

void Executable::allocateGlobals(Thread &host) const {
  for (const Global &global : globals)
    host.regs[global.address].set(
        global.contents
            ? host.execution->allocate(*global.contents, global.storage)
            : host.execution->allocate(getElementCount(global.shape),
                                       getByteWidth(global.type),
                                       global.storage));
}

bool Executable::passArguments(const InputSet &inputs, Thread &host) const {
  std::map<ScalarType, Address> sharedAllocations;
  for (auto [index, type, firstReg, input] :
       llvm::enumerate(signature.parameters, argumentRegs, inputs)) {
    if (!type.isMemRef) {
      for (size_t lane = 0; lane < input.size(); ++lane)
        host.regs[firstReg + lane].set(input.get(lane));
      continue;
    }
    Address privateAllocation = 0;
    Address &allocation =
        input.sharedOffset ? sharedAllocations[input.type] : privateAllocation;
    if (!allocation && !isPacked(type, input))
      allocation = host.execution->allocate(
          getAllocationExtent(signature.parameters, inputs, index),
          getByteWidth(input.type), Storage::Argument);
    if (host.execution->hasFailed() ||
        !passMemRefArgument(type, firstReg, input, allocation, host))
      return false;
  }
  return true;
}

std::vector<std::string> Executable::describeResultAliases(Thread &host) const {
  if (llvm::none_of(signature.results, std::mem_fn(&ValueType::isMemRef)))
    return {};
  std::vector<MemoryRegion> regions;
  auto addRegion = [&](std::string name, Reg address) {
    Address base = machine::getBaseAddress(host.regs[address].bits);
    if (const machine::Allocation *allocation =
            host.execution->memory.getAllocation(base))
      regions.push_back({std::move(name), base, allocation->bytes.size()});
  };
  for (auto [index, type, firstReg] :
       llvm::enumerate(signature.parameters, argumentRegs))
    if (type.isMemRef)
      addRegion("argument " + std::to_string(index), firstReg);
  for (const Global &global : globals)
    addRegion(global.storage == Storage::Constant ? "" : "@" + global.name,
              global.address);
  std::vector<std::optional<ResultView>> views(resultRegs.size());
  for (auto [type, firstReg, result] :
       llvm::zip_equal(signature.results, resultRegs, views))
    if (auto view =
            type.isMemRef
                ? Descriptor(firstReg, type.type).readView(host.regs, host)
                : std::nullopt)
      result = {view->origin, getByteWidth(view->type), view->sizes,
                view->strides};
  return describeAliases(views, std::move(regions));
}

void Executable::readOutputs(Thread &host) const {
  machine::Execution &execution = *host.execution;
  Outcome &outcome = execution.outcome;
  host.pc = &program.code.back();
  outcome.statistics.leakedDeviceAllocations =
      execution.memory.countLiveAllocations(Storage::Device);
  for (auto [type, firstReg] : llvm::zip_equal(signature.results, resultRegs))
    outcome.results.push_back(readOutput(type, firstReg, host));
  for (auto [type, firstReg] :
       llvm::zip_equal(signature.parameters, argumentRegs)) {
    // An argument that the function freed has no observable contents.
    bool isLive = type.isMemRef &&
                  execution.memory.getAllocation(host.regs[firstReg].bits);
    outcome.arguments.push_back(isLive ? readOutput(type, firstReg, host)
                                       : Buffer());
  }
  outcome.resultAliases = describeResultAliases(host);
  for (const GlobalVariable &variable : signature.globals) {
    Reg address =
        std::ranges::find(globals, variable.name, &Global::name)->address;
    machine::View view =
        createView(host.regs[address].bits, variable.type,
                   {0, variable.shape, getRowMajorStrides(variable.shape)});
    outcome.globals[variable.name] = readBuffer(host, view).value_or(Buffer());
  }
  if (execution.options.floatRules != machine::FloatRules::Vulkan)
    return;
  for (Buffer &output :
       llvm::concat<Buffer>(outcome.results, outcome.arguments))
    applyVulkanValueFlags(output);
  for (auto &[name, contents] : outcome.globals)
    applyVulkanValueFlags(contents);
}

Outcome Executable::run(const InputSet &inputs,
                        const machine::RunOptions &options) const {
  machine::Execution execution(options);
  std::vector<machine::Value> regs = program.registers;
  Thread host(execution, program, regs.data());
  allocateGlobals(host);
  for (unsigned callIndex = 0;
       callIndex < options.callCount && !execution.hasFailed(); ++callIndex) {
    host.pc = program.code.data();
    if (passArguments(inputs, host))
      host.resume();
  }
  const auto &[address, size, subscript] = execution.overrun;
  for (auto [index, type, firstReg] :
       llvm::enumerate(signature.parameters, argumentRegs))
    if (address && type.isMemRef &&
        machine::getBaseAddress(regs[firstReg].bits) ==
            machine::getBaseAddress(address))
      execution.outcome.statistics.overrun = {index, size, subscript};
  if (!execution.hasFailed())
    readOutputs(host);
  return std::move(execution).finish();
}

} // namespace redcheck::oracle
