// Runs each scalar op on the edge values of each type, and compares the
// interpreter with the compiled code.

#include "core/Text.h"
#include "tests/unit/Support.h"

#include "llvm/Support/FormatVariadic.h"

#include <gtest/gtest.h>

namespace redcheck::test {
namespace {

using enum ScalarType;

constexpr std::array kIntegerTypes = {I1, I8, I16, I32, I64, Index};
constexpr std::array kFloatTypes = {F16, BF16, F32, F64};

/// Code that defines %r from the first `arity` of %x0, %x1 and %x2.
struct OpInstance {
  std::string code;
  size_t arity;
  ScalarType operandType;
  ScalarType resultType;
};
using OpInstances = std::vector<OpInstance>;

std::string formatOperands(size_t arity) {
  return std::string("%x0, %x1, %x2", 5 * arity - 2);
}

void addOps(OpInstances &ops, llvm::ArrayRef<ScalarType> types, size_t arity,
            std::initializer_list<std::string_view> names,
            std::string_view flags = "",
            std::optional<ScalarType> resultType = std::nullopt) {
  for (std::string_view name : names)
    for (ScalarType type : types)
      ops.push_back(
          {concat("%r = ", name, " ", formatOperands(arity), " ", flags,
                  name.starts_with("index.")
                      ? ""
                      : concat(" : ", stringifyScalarType(type))),
           arity, type, resultType.value_or(type)});
}

OpInstances getIntegerOps() {
  OpInstances ops;
  addOps(
      ops, kIntegerTypes, 2,
      {"arith.addi",      "arith.subi",       "arith.muli",  "arith.divsi",
       "arith.divui",     "arith.remsi",      "arith.remui", "arith.ceildivsi",
       "arith.ceildivui", "arith.floordivsi", "arith.andi",  "arith.ori",
       "arith.xori",      "arith.shli",       "arith.shrsi", "arith.shrui",
       "arith.minsi",     "arith.minui",      "arith.maxsi", "arith.maxui"});
  addOps(ops, {I8, I64}, 2,
         {"arith.addi", "arith.subi", "arith.muli", "arith.shli"},
         "overflow<nsw, nuw>");
  for (std::string_view predicate :
       {"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"})
    addOps(ops, kIntegerTypes, 2, {concat("arith.cmpi ", predicate, ",")}, "",
           I1);
  addOps(ops, {I8, I16, I32, I64}, 1, {"math.absi"});
  for (ScalarType type : {I8, I16, I32, I64}) {
    for (std::string_view name : {"mulsi_extended", "mului_extended"})
      ops.push_back({concat("%low, %r = arith.", name,
                            " %x0, %x1 : ", stringifyScalarType(type)),
                     2, type, type});
    ops.push_back({concat("%sum, %r = arith.addui_extended %x0, %x1 : ",
                          stringifyScalarType(type), ", i1"),
                   2, type, I1});
  }
  addOps(ops, Index, 2,
         {"index.add",      "index.sub",       "index.mul",  "index.divs",
          "index.divu",     "index.rems",      "index.remu", "index.ceildivs",
          "index.ceildivu", "index.floordivs", "index.and",  "index.or",
          "index.xor",      "index.shl",       "index.shrs", "index.shru",
          "index.mins",     "index.minu",      "index.maxs", "index.maxu"});
  return ops;
}

OpInstances getFloatOps() {
  OpInstances ops;
  addOps(ops, kFloatTypes, 2,
         {"arith.addf", "arith.subf", "arith.mulf", "arith.divf",
          "arith.minimumf", "arith.maximumf", "arith.minnumf", "arith.maxnumf",
          "math.copysign"});
  addOps(ops, kFloatTypes, 1, {"arith.negf", "math.absf"});
  for (std::string_view predicate :
       {"oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge",
        "ult", "ule", "une", "uno"})
    addOps(ops, kFloatTypes, 2, {concat("arith.cmpf ", predicate, ",")}, "",
           I1);
  return ops;
}

OpInstances getLibraryOps() {
  OpInstances ops;
  addOps(
      ops, kFloatTypes, 1,
      {"math.floor", "math.ceil",  "math.trunc", "math.round", "math.roundeven",
       "math.sqrt",  "math.rsqrt", "math.cbrt",  "math.exp",   "math.exp2",
       "math.expm1", "math.log",   "math.log2",  "math.log10", "math.log1p",
       "math.sin",   "math.cos",   "math.tan",   "math.asin",  "math.acos",
       "math.atan",  "math.sinh",  "math.cosh",  "math.tanh",  "math.asinh",
       "math.acosh", "math.atanh", "math.erf",   "math.erfc"});
  addOps(ops, kFloatTypes, 1,
         {"math.isnan", "math.isinf", "math.isfinite", "math.isnormal"}, "",
         I1);
  addOps(ops, kFloatTypes, 2, {"arith.remf", "math.powf", "math.atan2"});
  addOps(ops, kFloatTypes, 3, {"math.fma"});
  addOps(ops, {I8, I16, I32, I64}, 1, {"math.ctlz", "math.cttz", "math.ctpop"});
  addOps(ops, {I8, I16, I32, I64}, 2, {"math.ipowi"});
  return ops;
}

std::vector<std::string_view> getConversionNames(ScalarType from,
                                                 ScalarType to) {
  using Names = std::vector<std::string_view>;
  bool isWidening = getBitWidth(from) < getBitWidth(to);
  if (from == Index || to == Index)
    return isFloat(from) || isFloat(to) ? Names()
                                        : Names{"index_cast", "index_castui"};
  Names names;
  if (getBitWidth(from) == getBitWidth(to))
    names = {"bitcast"};
  if (isFloat(from) != isFloat(to))
    names.insert(names.end(), {isFloat(from) ? "fptosi" : "sitofp",
                               isFloat(from) ? "fptoui" : "uitofp"});
  else if (names.empty() && isFloat(from))
    names = {isWidening ? "extf" : "truncf"};
  else if (names.empty())
    names = isWidening ? Names{"extsi", "extui"} : Names{"trunci"};
  return names;
}

OpInstances getConversionOps() {
  OpInstances ops;
  for (ScalarType from :
       llvm::concat<const ScalarType>(kIntegerTypes, kFloatTypes))
    for (ScalarType to :
         llvm::concat<const ScalarType>(kIntegerTypes, kFloatTypes))
      if (from != to)
        for (std::string_view name : getConversionNames(from, to))
          ops.push_back(
              {concat("%r = arith.", name, " %x0 : ", stringifyScalarType(from),
                      " to ", stringifyScalarType(to)),
               1, from, to});
  return ops;
}

CheckRequest makeRequest(const OpInstance &op, Target target) {
  std::vector<std::string> parameters;
  std::vector<InputSet> inputSets = {
      {Buffer::createZeroed(op.resultType, {1})}};
  for (size_t index = 0; index < op.arity; ++index) {
    parameters.push_back(
        concat("%x", index, ": ", stringifyScalarType(op.operandType)));
    for (const InputSet &prefix : std::exchange(inputSets, {}))
      for (uint64_t bits : getEdgeValues(op.operandType))
        inputSets.emplace_back(prefix).push_back(
            Buffer::createScalar(op.operandType, bits));
  }
  std::string body =
      llvm::formatv("{0}\n memref.store %r, %out[%c0] : memref<1x{1}>\n",
                    op.code, stringifyScalarType(op.resultType));
  if (isGpu(target))
    body =
        "gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) "
        "threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {\n" +
        body + "gpu.terminator }\n";
  TestCase testCase{
      .name = "sweep",
      .source = concat(
          "func.func @f(%out: memref<1x", stringifyScalarType(op.resultType),
          ">, ", join(parameters), ") {\n",
          "%c0 = arith.constant 0 : index\n%c1 = arith.constant 1 : index\n",
          body, "return }"),
      .config = {.targets = {target}},
      .entry = "f",
      .inputs = std::move(inputSets)};
  return {std::move(testCase), {.runExpensiveChecks = false}};
}

void checkOps(OpInstances ops, Target target) {
  // lavapipe does not support bf16.
  std::erase_if(ops, [&](const OpInstance &op) {
    return target == Target::Vulkan &&
           (op.operandType == BF16 || op.resultType == BF16);
  });
  std::vector<CheckRequest> requests;
  for (const OpInstance &op : ops)
    requests.push_back(makeRequest(op, target));
  ASSERT_FALSE(requests.empty());
  for (auto [op, request, result] :
       llvm::zip_equal(ops, requests, checkCases(requests))) {
    // Newer versions of lavapipe flush subnormals, as Vulkan allows.
    if (result.diagnostic.kind == FailureKind::DeviceFloatRules)
      continue;
    EXPECT_EQ(formatFailure(result), "") << op.code;
    // Only an ill-defined input set may be skipped.
    size_t executionCount = result.coverage.targetRuns[target].executionCount;
    EXPECT_GT(executionCount, 0U) << op.code;
    EXPECT_EQ(executionCount + result.coverage.droppedInputCount,
              request.testCase.inputs.size())
        << op.code;
  }
}

TEST(OpSweep, IntegersMatchJit) { checkOps(getIntegerOps(), Target::Cpu); }
TEST(OpSweep, FloatsMatchJit) { checkOps(getFloatOps(), Target::Cpu); }
TEST(OpSweep, LibraryFunctionsMatchJit) {
  checkOps(getLibraryOps(), Target::Cpu);
}
TEST(OpSweep, ConversionsMatchJit) {
  checkOps(getConversionOps(), Target::Cpu);
}
TEST(OpSweep, IntegersMatchPtx) { checkOps(getIntegerOps(), Target::Cuda); }
TEST(OpSweep, FloatsMatchPtx) { checkOps(getFloatOps(), Target::Cuda); }
TEST(OpSweep, ConversionsMatchPtx) {
  checkOps(getConversionOps(), Target::Cuda);
}
TEST(OpSweep, IntegersMatchVulkan) {
  checkOps(getIntegerOps(), Target::Vulkan);
}
TEST(OpSweep, FloatsMatchVulkan) { checkOps(getFloatOps(), Target::Vulkan); }
TEST(OpSweep, ConversionsMatchVulkan) {
  checkOps(getConversionOps(), Target::Vulkan);
}

} // namespace
} // namespace redcheck::test
