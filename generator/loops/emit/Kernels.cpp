#include "generator/loops/emit/Emitter.h"

namespace redcheck::generator {

using enum ScalarType;

std::string Emitter::emitCollective(const Value &value,
                                    const std::string &operand,
                                    ScalarType type) {
  using enum CollectiveKind;
  std::string signature = concat(" : (", stringifyScalarType(type), ") -> ",
                                 stringifyScalarType(type));
  std::string_view kind = value.combiner->gpuKind;
  if (value.collectiveKind == AllReduce)
    return emitOp("gpu.all_reduce ", kind, " ", operand, " uniform {}",
                  signature);
  if (value.collectiveKind == AllReduceRegion)
    return emitOp("gpu.all_reduce ", operand,
                  " uniform { ^bb0(%lhs: ", stringifyScalarType(type),
                  ", %rhs: ", stringifyScalarType(type),
                  "): %both = ", value.combiner->op,
                  " %lhs, %rhs : ", stringifyScalarType(type),
                  " gpu.yield %both : ", stringifyScalarType(type), " }",
                  signature);
  if (value.collectiveKind < Exchange)
    return emitOp("gpu.subgroup_reduce ", kind, " ", operand, " uniform",
                  value.collectiveKind == SubgroupReduce ? ""
                  : value.immediate == 3
                      ? " cluster(size = 2, stride = 2)"
                      : concat(" cluster(size = ", 2 * value.immediate, ")"),
                  signature);
  if (value.collectiveKind == Exchange) {
    int64_t threadCount = ranges.getLoop(threadDepth).upper.value.offset;
    std::string buffer = concat("%shared", workgroupBuffers.size());
    std::string bufferType =
        concat("memref<", threadCount, "x", stringifyScalarType(type),
               ", #gpu.address_space<workgroup>>");
    workgroupBuffers.push_back(concat(buffer, " : ", bufferType));
    emitLine("memref.store ", operand, ", ", buffer, "[",
             emitInductionVariableAsIndex(threadDepth), "] : ", bufferType);
    emitLine("gpu.barrier");
    std::string neighbor = emitIndex(IndexExpr{value.immediate,
                                               {{Id(threadDepth)}},
                                               IndexExpr::DivisionKind::Mod,
                                               threadCount});
    std::string result =
        emitOp("memref.load ", buffer, "[", neighbor, "] : ", bufferType);
    emitLine("gpu.barrier");
    return result;
  }
  std::string width = emitCast(emitOp("gpu.subgroup_size : index"), Index, I32);
  std::string offset = emitNumber(I32, value.immediate);
  std::string shuffled = createValueName();
  emitLine(
      shuffled, ":2 = gpu.shuffle ",
      std::array{"xor ", "up ", "down ",
                 "idx "}[size_t(value.collectiveKind) - size_t(ShuffleXor)],
      operand, ", ", offset, ", ", width, " : ", stringifyScalarType(type));
  return emitOp("arith.select ", shuffled, "#1, ", shuffled, "#0, ", operand,
                " : ", stringifyScalarType(type));
}

void Emitter::emitLaunch(const Dimensions &dimensions, const Block &body) {
  bool hasBlocks = dimensions.size() > 1;
  std::string one = emitNumber(Index, 1);
  std::string blockCount =
      hasBlocks ? emitIndex(dimensions.front()->upper.value) : one;
  std::string threadCount = emitIndex(dimensions.back()->upper.value);
  emitLine("gpu.launch blocks(", hasBlocks ? getInductionVariableName() : "%bx",
           ", %by, %bz) in (%gx = ", blockCount, ", %gy = ", one,
           ", %gz = ", one, ") threads(", getInductionVariableName(hasBlocks),
           ", %ty, %tz) in (%sx = ", threadCount, ", %sy = ", one,
           ", %sz = ", one, ") {");
  size_t attributionOffset = text.size() - 2;
  threadDepth = ranges.getDepth() + hasBlocks;
  workgroupBuffers.clear();
  emitRegion(body, {}, dimensions);
  emitLine("  gpu.terminator");
  emitLine("}");
  if (!workgroupBuffers.empty())
    text.insert(attributionOffset,
                concat("workgroup(", join(workgroupBuffers), ") "));
}

} // namespace redcheck::generator
