#include "oracle/invariants/OpenMpInvariants.h"

#include "core/Compare.h"
#include "oracle/Executable.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/OpenMP/OpenMPDialect.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace mlir;

namespace redcheck::oracle {

std::optional<Diagnostic> checkReductionPassing(ModuleOp module) {
  std::optional<Diagnostic> diagnostic;
  module.walk([&](Operation *op) {
    auto names = op->getAttrOfType<ArrayAttr>("reduction_syms");
    if (!names || op->getName().getDialectNamespace() != "omp")
      return;
    auto byRefFlags = op->getAttrOfType<DenseBoolArrayAttr>("reduction_byref");
    for (auto [index, name] :
         llvm::enumerate(names.getAsRange<SymbolRefAttr>())) {
      auto declaration =
          SymbolTable::lookupNearestSymbolFrom<omp::DeclareReductionOp>(op,
                                                                        name);
      bool isPassedByRef =
          byRefFlags && index < size_t(byRefFlags.size()) && byRefFlags[index];
      if (isPassedByRef ? !isa<omp::PointerLikeType>(declaration.getType())
                        : !declaration.getAllocRegion().empty())
        diagnostic = makeInvalidIR(
            FailureKind::ReductionPassingMismatch,
            llvm::formatv(
                "@{0} {1}", declaration.getSymName(),
                isPassedByRef
                    ? "is declared by value, but is used with byref"
                    : "has an alloc region, but is used without byref")
                .str());
    }
  });
  return diagnostic;
}

/// Returns the test values for `type`. NaN is excluded, because a
/// compare-and-select combiner has no identity for it.
static std::vector<Buffer> getEdgeValues(ScalarType type) {
  std::vector<Buffer> values;
  uint64_t signBit = getSignBit(getBitWidth(type));
  for (int64_t value : {0, 1, -1, 6, -43})
    values.push_back(Buffer::createScalar(type, encodeNumber(type, value)));
  values.push_back(Buffer::createScalar(type, signBit));
  if (!isFloat(type))
    values.push_back(Buffer::createScalar(type, signBit - 1));
  else
    for (double value : {INFINITY, -INFINITY})
      values.push_back(Buffer::createScalar(type, encodeFloat(type, value)));
  return values;
}

static std::optional<Executable> compileScalarBlock(Block &block) {
  return llvm::expectedToStdOptional(Executable::compile(block));
}

/// Compiles the update of the atomic region of `declaration` as a block with
/// one arith op. Returns nullopt if the region is not recognized.
static std::optional<Executable>
compileAtomicRegion(omp::DeclareReductionOp declaration) {
  auto updates =
      declaration.getAtomicReductionRegion().getOps<LLVM::AtomicRMWOp>();
  if (!llvm::hasSingleElement(updates))
    return std::nullopt;
  LLVM::AtomicRMWOp update = *updates.begin();
  StringRef name =
      llvm::StringSwitch<StringRef>(stringifyEnum(update.getBinOp()))
          .Case("add", "arith.addi")
          .Case("_and", "arith.andi")
          .Case("_or", "arith.ori")
          .Case("_xor", "arith.xori")
          .Case("min", "arith.minsi")
          .Case("max", "arith.maxsi")
          .Case("umin", "arith.minui")
          .Case("umax", "arith.maxui")
          .Case("fadd", "arith.addf")
          .Default("");
  if (name.empty() || !update.getVal().getDefiningOp<LLVM::LoadOp>())
    return std::nullopt;
  declaration.getContext()->loadDialect<arith::ArithDialect>();
  OwningOpRef<omp::DeclareReductionOp> copy = declaration.clone();
  Block &block = copy->getReductionRegion().front();
  OpBuilder builder(block.getTerminator());
  block.getTerminator()->setOperands(
      builder
          .create(update.getLoc(), builder.getStringAttr(name),
                  block.getArguments(), declaration.getType())
          ->getResults());
  return compileScalarBlock(block);
}

static std::optional<Diagnostic>
checkReductionDeclaration(omp::DeclareReductionOp declaration,
                          machine::FloatRules rules) {
  if (!declaration.getInitializerRegion().hasOneBlock() ||
      !declaration.getReductionRegion().hasOneBlock() ||
      !declaration.getType().isIntOrIndexOrFloat())
    return std::nullopt;
  auto initializer =
      compileScalarBlock(declaration.getInitializerRegion().front());
  auto combiner = compileScalarBlock(declaration.getReductionRegion().front());
  if (!initializer || !combiner)
    return std::nullopt;
  std::optional<Executable> atomic = compileAtomicRegion(declaration);
  std::vector<Buffer> values =
      getEdgeValues(combiner->getSignature().parameters.front().type);
  // Two outcomes agree if either one permits the other, or if either run
  // faults.
  auto outcomesDiffer = [](const Outcome &lhs, const Outcome &rhs) {
    return !lhs.fault && !rhs.fault && !compareOutcomes(lhs, rhs).isMatch() &&
           !compareOutcomes(rhs, lhs).isMatch();
  };
  for (const Buffer &value : values) {
    Outcome initOutcome = initializer->run({value}, {});
    if (initOutcome.fault)
      return std::nullopt;
    const Buffer &identity = initOutcome.results.front();
    Outcome combined = combiner->run({identity, value}, {.floatRules = rules});
    if (outcomesDiffer(combined, Outcome{.results = {value},
                                         .arguments = combined.arguments}))
      return makeInvalidIR(
          FailureKind::NonNeutralIdentity,
          llvm::formatv("@{0}: the identity {1} is not neutral: combining it "
                        "with {2} gives {3}",
                        declaration.getSymName(), identity.format(0),
                        value.format(0), combined.results.front().format(0))
              .str());
    for (const Buffer &otherValue : values)
      if (atomic && outcomesDiffer(combiner->run({value, otherValue},
                                                 {.floatRules = rules}),
                                   atomic->run({value, otherValue}, {})))
        return makeInvalidIR(FailureKind::AtomicCombinerMismatch,
                             llvm::formatv("@{0}: the atomic region and the "
                                           "combiner disagree on {1} and {2}",
                                           declaration.getSymName(),
                                           value.format(0),
                                           otherValue.format(0))
                                 .str());
  }
  return std::nullopt;
}

std::optional<Diagnostic>
checkReductionDeclarations(ModuleOp module, machine::FloatRules rules) {
  for (auto declaration : module.getOps<omp::DeclareReductionOp>())
    if (std::optional<Diagnostic> diagnostic =
            checkReductionDeclaration(declaration, rules))
      return diagnostic;
  return std::nullopt;
}

} // namespace redcheck::oracle
