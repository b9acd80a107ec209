#include "runners/jit/Jit.h"

#include "core/Aliasing.h"
#include "runners/jit/GpuRuntime.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/OpenMP/OpenMPToLLVMIRTranslation.h"
#include "llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

using namespace mlir;

namespace redcheck::runners {

std::string getOpenMpLibraryPath() {
  return REDCHECK_LLVM_LIBRARY_DIR "/libomp.so";
}

Jit::Jit(ModuleOp module) : module(module) {}
Jit::~Jit() = default;

static llvm::Expected<std::unique_ptr<llvm::TargetMachine>>
createHostTargetMachine() {
  auto builder = llvm::orc::JITTargetMachineBuilder::detectHost();
  if (!builder)
    return builder.takeError();
  // LLVM uses these extensions to round to bf16, although their instructions
  // flush subnormals.
  if (builder->getTargetTriple().isX86())
    builder->addFeatures({"-avx512bf16", "-avxneconvert"});
  return builder->createTargetMachine();
}

llvm::Error Jit::compile() {
  if (engine)
    return llvm::Error::success();
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  MLIRContext &context = *module.getContext();
  registerBuiltinDialectTranslation(context);
  registerLLVMDialectTranslation(context);
  registerOpenMPDialectTranslation(context);

  SmallVector<std::string> libraries = {REDCHECK_LLVM_LIBRARY_DIR
                                        "/libmlir_c_runner_utils.so"};
  auto isOpenMp = [](Operation *op) {
    return op->getName().getDialectNamespace() == "omp"
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  if (module.walk(isOpenMp).wasInterrupted()) {
    // Use several threads even on a machine with few cores, and do not let them
    // spin between cases.
    setenv("OMP_NUM_THREADS", "4", /*replace=*/0);
    setenv("KMP_BLOCKTIME", "0", /*replace=*/0);
    libraries.push_back(getOpenMpLibraryPath());
  }
  SmallVector<StringRef> paths(libraries.begin(), libraries.end());
  ExecutionEngineOptions options;
  options.sharedLibPaths = paths;
  auto exportGlobals = [this](llvm::Module *llvmModule) {
    for (llvm::GlobalVariable &global : llvmModule->globals())
      if (!global.isConstant() && global.hasInitializer() &&
          module.lookupSymbol(global.getName())) {
        global.setLinkage(llvm::GlobalValue::ExternalLinkage);
        globalSizes[global.getName()] =
            llvmModule->getDataLayout().getTypeAllocSize(global.getValueType());
      }
    return llvm::Error::success();
  };
  options.transformer = exportGlobals;
  options.jitCodeGenOptLevel = llvm::CodeGenOptLevel::None;
  options.enableGDBNotificationListener = false;
  options.enablePerfNotificationListener = false;
  std::string diagnostic;
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &error) {
    diagnostic = diagnostic.empty() ? ": " + error.str() : diagnostic;
  });
  llvm::Expected<std::unique_ptr<llvm::TargetMachine>> targetMachine =
      createHostTargetMachine();
  if (!targetMachine)
    return targetMachine.takeError();
  if (llvm::Error error =
          ExecutionEngine::create(module, options, std::move(*targetMachine))
              .moveInto(engine))
    return llvm::createStringError(toString(std::move(error)) + diagnostic);
  engine->registerSymbols(Runtime::getSymbols);
  engine->registerSymbols(GpuRuntime::getSymbols);
  return llvm::Error::success();
}

/// Returns the number of words that represent `type`: one for a scalar, and the
/// size of the descriptor for a memref.
static size_t getValueWordCount(const ValueType &type) {
  return type.isMemRef ? RawMemRef::getWordCount(int64_t(type.shape.size()))
                       : 1;
}

/// Copies `input` into `allocation` and returns the words of its descriptor.
static std::vector<int64_t>
marshalMemRef(const ValueType &type, const Buffer &input, uint8_t *allocation) {
  MemRefLayout layout = type.computeLayout(input);
  uint8_t *start =
      allocation + input.sharedOffset.value_or(0) * getByteWidth(input.type);
  std::vector<int64_t> words = {std::bit_cast<int64_t>(allocation),
                                std::bit_cast<int64_t>(start), layout.offset};
  llvm::append_range(words,
                     llvm::concat<const int64_t>(layout.sizes, layout.strides));
  RawMemRef memref(words.data(), int64_t(input.shape.size()));
  unsigned elementBytes = getByteWidth(input.type);
  for (size_t index = 0; index < input.size(); ++index)
    std::memcpy(memref.getElementAddress(index, input.type),
                &input.bytes[index * elementBytes], elementBytes);
  return words;
}

/// Allocates the memref arguments, and returns the words of each argument.
static std::vector<std::vector<int64_t>>
marshalArguments(const Signature &parameters, const InputSet &inputs,
                 Runtime &runtime) {
  // The interpreter assumes that an allocation is aligned for any access.
  constexpr size_t kAlignment = 256;
  std::vector<std::vector<int64_t>> arguments;
  std::map<ScalarType, uint8_t *> sharedAllocations;
  for (auto [index, type, input] : llvm::enumerate(parameters, inputs)) {
    uint8_t *privateAllocation = nullptr;
    uint8_t *&allocation =
        input.sharedOffset ? sharedAllocations[input.type] : privateAllocation;
    if (type.isMemRef && !allocation)
      allocation = static_cast<uint8_t *>(runtime.allocate(
          kAlignment, getAllocationExtent(parameters, inputs, index) *
                          getByteWidth(input.type)));
    arguments.push_back(type.isMemRef ? marshalMemRef(type, input, allocation)
                                      : std::vector{int64_t(input.get(0))});
  }
  return arguments;
}

/// Reads the results of a call from `bytes`, where multiple results form a
/// struct with C layout. Appends the view of each result to `views`, or
/// std::nullopt for a scalar.
static std::vector<Buffer>
readResults(const Signature &types, const uint8_t *bytes,
            std::vector<std::optional<ResultView>> &views) {
  std::vector<Buffer> results;
  size_t offset = 0;
  for (const ValueType &type : types) {
    size_t fieldSize =
        type.isMemRef ? sizeof(int64_t) : getByteWidth(type.type);
    offset = llvm::alignTo(offset, fieldSize);
    std::vector<int64_t> words(getValueWordCount(type));
    std::memcpy(words.data(), bytes + offset, fieldSize * words.size());
    offset += fieldSize * words.size();
    views.emplace_back();
    if (RawMemRef memref(words.data(), int64_t(type.shape.size()));
        type.isMemRef)
      views.back() = {
          uint64_t(words[1] + memref.getOffset() * getByteWidth(type.type)),
          getByteWidth(type.type), memref.getSizes(), memref.getStrides()};
    results.push_back(
        type.isMemRef
            ? RawMemRef(words.data(), int64_t(type.shape.size()))
                  .readElements(type.type)
            : Buffer::createScalar(
                  type.type, words[0] & getBitMask(getBitWidth(type.type))));
  }
  return results;
}

const uint8_t *Jit::findGlobal(const GlobalVariable &global) const {
  if (globalSizes.lookup(global.name) !=
      uint64_t(getElementCount(global.shape)) * getByteWidth(global.type))
    return nullptr;
  return static_cast<const uint8_t *>(
      expectedToStdOptional(engine->lookup(global.name)).value_or(nullptr));
}

Outcome Jit::run(StringRef entry, const Signature &parameters,
                 const Signature &results, ArrayRef<GlobalVariable> globals,
                 const InputSet &inputs, unsigned callCount) {
  auto makeUnsupportedOutcome = [](std::string errorMessage) {
    return Outcome{
        .fault = Fault{FailureKind::Unsupported, std::move(errorMessage)}};
  };
  for (const ValueType &type :
       llvm::concat<const ValueType>(parameters, results))
    if (type.isMemRef ? !type.isRanked : !type.shape.empty())
      return makeUnsupportedOutcome(
          "the JIT cannot pass vectors or unranked memrefs");
  Runtime runtime;
  size_t resultWordCount = 1;
  for (const ValueType &type : results)
    resultWordCount += getValueWordCount(type);
  std::vector<int64_t> resultStorage(resultWordCount);
  std::vector<std::vector<int64_t>> arguments;
  engine->initialize();
  for (unsigned callIndex = 0; callIndex < callCount; ++callIndex) {
    arguments = marshalArguments(parameters, inputs, runtime);
    SmallVector<void *> packedArguments;
    for (std::vector<int64_t> &words : arguments)
      llvm::append_range(packedArguments, llvm::make_pointer_range(words));
    auto function = module.lookupSymbol<LLVM::LLVMFuncOp>(entry);
    if (!function || function.getNumArguments() != packedArguments.size())
      return makeUnsupportedOutcome("@" + entry.str() +
                                    " is missing from the lowered module, or "
                                    "has a different calling convention");
    packedArguments.push_back(resultStorage.data());
    if (llvm::Error error = engine->invokePacked(entry, packedArguments))
      return makeUnsupportedOutcome(toString(std::move(error)));
  }

  Outcome outcome = std::move(runtime.outcome);
  std::vector<std::optional<ResultView>> views;
  outcome.results = readResults(
      results, reinterpret_cast<uint8_t *>(resultStorage.data()), views);
  std::vector<MemoryRegion> regions;
  for (auto [index, type, words] : llvm::enumerate(parameters, arguments))
    if (type.isMemRef)
      regions.push_back({"argument " + std::to_string(index),
                         uint64_t(words[0]),
                         getAllocationExtent(parameters, inputs, index) *
                             getByteWidth(type.type)});
  for (const GlobalVariable &global : globals)
    if (const uint8_t *bytes = findGlobal(global)) {
      Buffer &contents = outcome.globals[global.name] =
          Buffer::createZeroed(global.type, global.shape);
      std::copy_n(bytes, contents.bytes.size(), contents.bytes.begin());
      regions.push_back({"@" + global.name, std::bit_cast<uint64_t>(bytes),
                         contents.bytes.size()});
    }
  outcome.resultAliases = describeAliases(views, std::move(regions));
  for (auto [type, words] : llvm::zip_equal(parameters, arguments)) {
    bool isLiveMemRef =
        type.isMemRef && runtime.isLive(std::bit_cast<void *>(words[0]));
    outcome.arguments.push_back(
        isLiveMemRef ? RawMemRef(words.data(), int64_t(type.shape.size()))
                           .readElements(type.type)
                     : Buffer());
  }
  // Force recompilation, so that the next run starts with the initial values of
  // the globals.
  if (!llvm::all_of(module.getOps<LLVM::GlobalOp>(),
                    [](LLVM::GlobalOp global) { return global.getConstant(); }))
    engine = nullptr;
  return outcome;
}

} // namespace redcheck::runners
