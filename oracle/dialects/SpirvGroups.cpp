#include "machine/GridOps.h"
#include "oracle/Collectives.h"
#include "oracle/Combiners.h"
#include "oracle/OpTable.h"
#include "oracle/dialects/SpirvFences.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace redcheck::oracle {

static spirv::Scope getExecutionScope(Translator &translator, Operation *op) {
  spirv::Scope scope =
      op->getAttrOfType<spirv::ScopeAttr>("execution_scope").getValue();
  if (scope != spirv::Scope::Workgroup && scope != spirv::Scope::Subgroup)
    translator.throwUnsupported("unsupported execution scope " +
                                stringifyEnum(scope));
  return scope;
}

static void translateSpirvBarrier(Translator &translator,
                                  spirv::ControlBarrierOp op) {
  emitFences(translator, op, [&] {
    if (getExecutionScope(translator, op) == spirv::Scope::Workgroup)
      translator.emitWithoutResult({machine::syncBlock});
    else
      translator.emitWithoutResult(
          {.run = machine::syncLanes, .flags = machine::kHardwareSemantics}, 0,
          translator.getConstant(~0ULL));
  });
}

static void translateSpirvReduction(Translator &translator, Operation *op,
                                    StringRef kind) {
  auto operation =
      op->getAttrOfType<spirv::GroupOperationAttr>("group_operation")
          .getValue();
  Cluster cluster;
  APInt size;
  if (operation == spirv::GroupOperation::ClusteredReduce &&
      op->getNumOperands() > 1 &&
      matchPattern(op->getOperand(1), m_ConstantInt(&size)))
    cluster.size = size.getZExtValue();
  else if (operation != spirv::GroupOperation::Reduce)
    translator.throwUnsupported("unsupported group operation " +
                                stringifyEnum(operation));
  Op step = NamedCombiner::lookupKind(
                translator, kind, translator.getScalarType(op->getResult(0)))
                .op;
  auto combine = [&](Reg lhs, Reg rhs) {
    return translator.emit(step, lhs, rhs);
  };
  translator.emitElementwise(
      op->getResult(0), op->getOperand(0), [&](const Regs &operands) {
        return getExecutionScope(translator, op) == spirv::Scope::Workgroup
                   ? emitBlockReduction(translator, operands[0], combine)
                   : emitSubgroupReduction(translator, operands[0], cluster,
                                           combine);
      });
}

template <ShuffleMode Mode>
static void translateSpirvShuffle(Translator &translator, Operation *op) {
  if (getExecutionScope(translator, op) != spirv::Scope::Subgroup)
    translator.throwUnsupported(
        "shuffles with Workgroup scope are not supported");
  Reg sourceLane = emitShuffleSourceLane(translator, Mode,
                                         translator.getReg(op->getOperand(1)));
  translator.emitElementwise(
      op->getResult(0), op->getOperand(0), [&](const Regs &operands) {
        return emitShuffle(translator, operands[0],
                           translator.getConstant(~0ULL), sourceLane);
      });
}

void addSpirvGroupOps(OpTable &table) {
  table.add(translateSpirvBarrier);
  table.add("spirv.MemoryBarrier", [](Translator &translator, Operation *op) {
    emitFences(translator, op, [] {});
  });
  table.add("spirv.GroupNonUniformShuffle",
            translateSpirvShuffle<ShuffleMode::Index>);
  table.add("spirv.GroupNonUniformBroadcast",
            translateSpirvShuffle<ShuffleMode::Index>);
  table.add("spirv.GroupNonUniformShuffleXor",
            translateSpirvShuffle<ShuffleMode::Xor>);
  table.add("spirv.GroupNonUniformShuffleUp",
            translateSpirvShuffle<ShuffleMode::Up>);
  table.add("spirv.GroupNonUniformShuffleDown",
            translateSpirvShuffle<ShuffleMode::Down>);
  // FMin and FMax ignore NaN operands.
  for (auto [name, kind] :
       std::initializer_list<std::pair<StringRef, StringRef>>{
           {"IAdd", "add"},
           {"FAdd", "add"},
           {"IMul", "mul"},
           {"FMul", "mul"},
           {"SMin", "minsi"},
           {"SMax", "maxsi"},
           {"UMin", "minui"},
           {"UMax", "maxui"},
           {"FMin", "minnumf"},
           {"FMax", "maxnumf"},
           {"BitwiseAnd", "and"},
           {"BitwiseOr", "or"},
           {"BitwiseXor", "xor"},
           {"LogicalAnd", "and"},
           {"LogicalOr", "or"},
           {"LogicalXor", "xor"}})
    for (StringRef prefix :
         {"spirv.GroupNonUniform", "spirv.Group", "spirv.KHR.Group"})
      table.add((prefix + name).str(),
                [kind](Translator &translator, Operation *op) {
                  translateSpirvReduction(translator, op, kind);
                });
}

} // namespace redcheck::oracle
