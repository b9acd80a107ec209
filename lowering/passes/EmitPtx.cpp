#include "lowering/passes/Passes.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

using namespace mlir;

namespace redcheck::lowering {

#define GEN_PASS_DEF_EMITPTX
#include "lowering/passes/Passes.h.inc"

static bool hasExternalFunctions(const llvm::Module &module) {
  return llvm::any_of(module, [](const llvm::Function &function) {
    return function.isDeclaration() && !function.isIntrinsic();
  });
}

namespace {

/// The NVPTX backend for one target. It is cached because creating it takes
/// longer than compiling a kernel.
class NvptxBackend {
public:
  explicit NvptxBackend(NVVM::NVVMTargetAttr target) {
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
    std::string errorMessage;
    llvm::Triple triple(target.getTriple());
    if (const llvm::Target *llvmTarget =
            llvm::TargetRegistry::lookupTarget(triple, errorMessage))
      targetMachine.reset(llvmTarget->createTargetMachine(
          triple, target.getChip(), target.getFeatures(), {}, {}, {},
          llvm::CodeGenOptLevel::None));
  }

  /// Attaches the target's data layout to `source` if it has none. Without a
  /// data layout, an i64 has 4-byte alignment and is stored in two halves, the
  /// low one by an `st.b32` of the 64-bit register. ptxas 13.0 miscompiles that
  /// store if a floating-point op wrote the register.
  void attachDataLayout(gpu::GPUModuleOp source) const {
    StringRef name = LLVM::LLVMDialect::getDataLayoutAttrName();
    if (targetMachine && !source->hasAttr(name) && !source.getDataLayoutSpec())
      source->setAttr(
          name,
          StringAttr::get(
              source.getContext(),
              targetMachine->createDataLayout().getStringRepresentation()));
  }

  /// Returns the PTX for `source`, or an empty vector on failure.
  SmallVector<char, 0> compileToPtx(gpu::GPUModuleOp source) {
    llvm::LLVMContext context;
    std::unique_ptr<llvm::Module> module =
        translateModuleToLLVMIR(source, context);
    SmallVector<char, 0> ptx;
    if (!targetMachine || !module || hasExternalFunctions(*module))
      return ptx;
    module->setDataLayout(targetMachine->createDataLayout());
    module->setTargetTriple(targetMachine->getTargetTriple());
    {
      llvm::raw_svector_ostream stream(ptx);
      llvm::legacy::PassManager passManager;
      if (!targetMachine->addPassesToEmitFile(
              passManager, stream, nullptr,
              llvm::CodeGenFileType::AssemblyFile))
        passManager.run(*module);
    }
    return ptx;
  }

private:
  std::unique_ptr<llvm::TargetMachine> targetMachine;
};

struct EmitPtx : impl::EmitPtxBase<EmitPtx> {
  void runOnOperation() override {
    for (auto source :
         llvm::to_vector(getOperation().getOps<gpu::GPUModuleOp>())) {
      ArrayAttr targets = source.getTargetsAttr();
      auto target = targets && targets.size() == 1
                        ? dyn_cast<NVVM::NVVMTargetAttr>(targets[0])
                        : nullptr;
      if (!target)
        continue;
      std::shared_ptr<NvptxBackend> &backend = backends[target];
      if (!backend)
        backend = std::make_shared<NvptxBackend>(target);
      backend->attachDataLayout(source);
      if (target.getO() != 0)
        continue;
      SmallVector<char, 0> ptx = backend->compileToPtx(source);
      if (ptx.empty())
        continue;
      OpBuilder b(source);
      Attribute object =
          b.getAttr<gpu::ObjectAttr>(target, gpu::CompilationTarget::Assembly,
                                     b.getStringAttr(ptx), nullptr, nullptr);
      gpu::BinaryOp::create(b, source.getLoc(), source.getName(),
                            source.getOffloadingHandlerAttr(),
                            b.getArrayAttr(object));
      source.erase();
    }
  }

  DenseMap<Attribute, std::shared_ptr<NvptxBackend>> backends;
};

} // namespace
} // namespace redcheck::lowering
