#include "machine/Comparisons.h"
#include "machine/ControlOps.h"
#include "machine/FloatOps.h"
#include "machine/IntegerOps.h"
#include "oracle/OpTable.h"
#include "oracle/dialects/ControlFlow.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"

namespace redcheck::oracle {

using namespace machine;
namespace spirv = mlir::spirv;
using mlir::Operation;

/// Registers an elementwise op whose operands all have one type. `emitLane`
/// emits the code for each lane.
static void addElementwiseOp(OpTable &table, llvm::StringRef name,
                             auto emitLane) {
  table.add(name, [emitLane](Translator &translator, Operation *op) {
    ScalarType type = translator.getScalarType(op->getOperand(0));
    translator.emitElementwise(op->getResult(0), op->getOperands(),
                               [&](const Regs &operands) {
                                 return emitLane(translator, type, operands);
                               });
  });
}

static void addComparison(OpTable &table, const std::string &name,
                          const std::string &predicate) {
  addElementwiseOp(
      table, "spirv." + name,
      [=](Translator &translator, ScalarType type, const Regs &operands) {
        return translator.emit((isFloat(type)
                                    ? getFloatComparison
                                    : getIntegerComparison)(predicate, type),
                               operands[0], operands[1]);
      });
}

static void addComparisons(OpTable &table) {
  for (const auto &[suffix, predicate] :
       std::initializer_list<std::pair<std::string, std::string>>{
           {"Equal", "eq"},
           {"NotEqual", "ne"},
           {"LessThan", "lt"},
           {"LessThanEqual", "le"},
           {"GreaterThan", "gt"},
           {"GreaterThanEqual", "ge"}}) {
    bool isRelational = predicate != "eq" && predicate != "ne";
    addComparison(table, (isRelational ? "S" : "I") + suffix, "s" + predicate);
    addComparison(table, (isRelational ? "U" : "Logical") + suffix,
                  "u" + predicate);
    addComparison(table, "FOrd" + suffix, "o" + predicate);
    addComparison(table, "FUnord" + suffix, "u" + predicate);
  }
  addComparison(table, "Ordered", "ord");
  addComparison(table, "Unordered", "uno");
}

static void translateSpirvConstant(Translator &translator,
                                   spirv::ConstantOp op) {
  translator.defineConstant(op, op.getValue());
}

static void translateUndef(Translator &translator, spirv::UndefOp op) {
  translator.defineValue(op);
}

static Reg getCompositeElementReg(Translator &translator, mlir::Value composite,
                                  mlir::ArrayAttr indices) {
  return translator.getReg(composite) +
         llvm::cast<mlir::IntegerAttr>(indices[0]).getInt();
}

static void translateSpirvExtract(Translator &translator,
                                  spirv::CompositeExtractOp op) {
  translator.defineAlias(
      op,
      getCompositeElementReg(translator, op.getComposite(), op.getIndices()));
}

static void translateSpirvInsert(Translator &translator,
                                 spirv::CompositeInsertOp op) {
  translator.copy(translator.defineValue(op),
                  translator.getReg(op.getComposite()),
                  translator.countRegisters(op.getType()));
  translator.copy(getCompositeElementReg(translator, op, op.getIndices()),
                  translator.getReg(op.getObject()));
}

static void translateConstruct(Translator &translator,
                               spirv::CompositeConstructOp op) {
  Reg lane = translator.defineValue(op);
  for (mlir::Value constituent : op.getConstituents()) {
    size_t count = translator.countRegisters(constituent.getType());
    translator.copy(lane, translator.getReg(constituent), count);
    lane += count;
  }
}

static void translateStructuredControlFlow(Translator &translator,
                                           Operation *op) {
  translator.translateRegion(op->getRegion(0), op->getResults());
}

static void addControlFlow(OpTable &table) {
  table.add("spirv.mlir.loop", translateStructuredControlFlow);
  table.add("spirv.mlir.selection", translateStructuredControlFlow);
  table.add("spirv.Branch", translateBranch);
  table.add("spirv.BranchConditional", translateConditionalBranch);
  table.add("spirv.FunctionCall", translateCall);
  table.add("spirv.Return", translateReturn);
  table.add("spirv.ReturnValue", translateReturn);
  table.add("spirv.Unreachable", translateUnreachable);
}

static void addExtendedInstructions(OpTable &table) {
  table.addStep("spirv.GL.SMin", minInt);
  table.addStep("spirv.GL.SMax", maxInt);
  table.addStep("spirv.GL.UMin", minInt, kUnsigned);
  table.addStep("spirv.GL.UMax", maxInt, kUnsigned);
  table.addStep("spirv.GL.SAbs", absInt);
  table.addStep("spirv.GL.FAbs", absFloat);
  table.addStep("spirv.GL.Fma", fmaFloat);
  // These ops are specified as a compare and a select, so they do not order
  // signed zeros.
  for (auto [name, predicate] :
       {std::pair("spirv.GL.FMin", "olt"), std::pair("spirv.GL.FMax", "ogt")})
    addElementwiseOp(table, name,
                     [predicate](Translator &translator, ScalarType type,
                                 const Regs &operands) {
                       return translator.emit(
                           {machine::select},
                           translator.emit(getFloatComparison(predicate, type),
                                           operands[1], operands[0]),
                           operands[1], operands[0]);
                     });
  table.addFunction("spirv.GL.InverseSqrt", "rsqrt");
  for (llvm::StringRef name :
       {"Floor", "Ceil", "RoundEven", "Sqrt", "Exp", "Exp2", "Log", "Log2",
        "Pow", "Sin", "Cos", "Tan", "Asin", "Acos", "Atan", "Sinh", "Cosh",
        "Tanh"})
    table.addFunction("spirv.GL." + name.str(), name.lower());
}

void addSpirvArithmeticOps(OpTable &table) {
  table.add(translateSpirvConstant);
  table.add(translateUndef);
  table.add(translateSpirvExtract);
  table.add(translateSpirvInsert);
  table.add(translateConstruct);
  table.addStep("spirv.Select", machine::select);
  addComparisons(table);
  addControlFlow(table);
  addExtendedInstructions(table);

  table.addStep("spirv.IAdd", addInt);
  table.addStep("spirv.ISub", subInt);
  table.addStep("spirv.IMul", mulInt);
  table.addStep("spirv.SDiv", divInt);
  table.addStep("spirv.UDiv", divInt, kUnsigned);
  // On Vulkan, the result of these ops is undefined if an operand is negative.
  for (const char *name : {"spirv.SRem", "spirv.SMod"})
    addElementwiseOp(
        table, name,
        [](Translator &translator, ScalarType type, const Regs &operands) {
          Reg isNegative = translator.emit(
              getIntegerComparison("slt", type),
              translator.emit({orInt, type}, operands[0], operands[1]),
              translator.getConstant(0));
          return translator.emit({machine::select}, isNegative,
                                 translator.createRegisters(),
                                 translator.emit({remInt, type, 0, kUnsigned},
                                                 operands[0], operands[1]));
        });
  table.addStep("spirv.UMod", remInt, kUnsigned);
  table.addStep("spirv.BitwiseAnd", andInt, kHardwareSemantics);
  table.addStep("spirv.BitwiseOr", orInt, kHardwareSemantics);
  table.addStep("spirv.BitwiseXor", xorInt);
  table.addStep("spirv.LogicalAnd", andInt, kHardwareSemantics);
  table.addStep("spirv.LogicalOr", orInt, kHardwareSemantics);
  table.addStep("spirv.ShiftLeftLogical", shiftLeft);
  table.addStep("spirv.ShiftRightArithmetic", shiftRight);
  table.addStep("spirv.ShiftRightLogical", shiftRight, kUnsigned);
  table.addStep("spirv.BitCount", countOnes);
  addElementwiseOp(
      table, "spirv.SNegate",
      [](Translator &translator, ScalarType type, const Regs &operands) {
        return translator.emit({subInt, type}, translator.getConstant(0),
                               operands[0]);
      });
  for (const char *name : {"spirv.Not", "spirv.LogicalNot"})
    addElementwiseOp(
        table, name,
        [](Translator &translator, ScalarType type, const Regs &operands) {
          return translator.emit(
              {xorInt, type}, operands[0],
              translator.getConstant(getBitMask(getBitWidth(type))));
        });

  table.addStep("spirv.FAdd", addFloat);
  table.addStep("spirv.FSub", subFloat);
  table.addStep("spirv.FMul", mulFloat);
  table.addStep("spirv.FDiv", divFloat);
  table.addStep("spirv.FNegate", negFloat);
  table.addFunction("spirv.FRem", "fmod");
  table.addStep("spirv.IsNan", compareFloat, 0, kUnordered);

  table.addConversion("spirv.SConvert", resizeInt);
  table.addConversion("spirv.UConvert", resizeInt, kUnsigned);
  table.addConversion("spirv.FConvert", floatToFloat);
  table.addConversion("spirv.ConvertSToF", intToFloat);
  table.addConversion("spirv.ConvertUToF", intToFloat, kUnsigned);
  table.addConversion("spirv.ConvertFToS", floatToInt);
  table.addConversion("spirv.ConvertFToU", floatToInt, kUnsigned);
  table.addConversion("spirv.Bitcast", bitcast);
}

} // namespace redcheck::oracle
