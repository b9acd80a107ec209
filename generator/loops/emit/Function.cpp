#include "generator/SourceProgram.h"
#include "generator/loops/Arguments.h"
#include "generator/loops/Emit.h"
#include "generator/loops/Inputs.h"
#include "generator/loops/LoopSchedule.h"
#include "generator/loops/emit/Emitter.h"

namespace redcheck::generator {

using Storage = Array::Storage;

std::string Emitter::emitConstant(ScalarType type, uint64_t bits) {
  auto formatDefinition = [&] {
    return concat(
        "arith.constant ", formatLiteral(type, bits),
        type == ScalarType::I1 ? "" : concat(" : ", stringifyScalarType(type)));
  };
  if (program.hasLocalConstants)
    return emitOp(formatDefinition());
  auto [entry, isNew] = constants.try_emplace({type, bits});
  if (isNew) {
    entry->second = concat("%c", constants.size() - 1);
    hoistedConstants +=
        concat("  ", entry->second, " = ", formatDefinition(), "\n");
  }
  return entry->second;
}

std::string Emitter::formatMemRefType(Id id) const {
  const Array &array = program.arrays[id];
  std::string shape =
      formatShape(array.hasDynamicShape || array.storage == Storage::Cast
                      ? std::vector(array.rank, kDynamic)
                      : extents.sizes[id],
                  array.type);
  if (array.storage < Storage::OffsetSubview)
    return concat("memref<", shape, ">");
  std::vector<int64_t> strides = getRowMajorStrides(extents.sizes[array.base]);
  int64_t offset = 0;
  for (int64_t &stride : strides) {
    offset += stride;
    stride *= array.storage == Storage::StridedSubview ? 2 : 1;
  }
  return concat("memref<", shape, ", strided<[", join(strides),
                "], offset: ", offset, ">>");
}

void Emitter::emitFill(Id id) {
  const Array &array = program.arrays[id];
  std::string value = emitNumber(array.type, 1);
  StringList inductionVariables;
  for (int64_t size : extents.sizes[id]) {
    emitLine("affine.for ", inductionVariables.emplace_back(createValueName()),
             " = 0 to ", size, " {");
    ++indent;
  }
  emitLine("affine.store ", value, ", ", bindings.arrays[id], "[",
           join(inductionVariables), "] : ", formatMemRefType(id));
  for (; indent > 1; emitLine("}"))
    --indent;
}

void Emitter::emitArrayDefinitions() {
  for (size_t id = 0; id < program.arrays.size(); ++id) {
    if (program.arrays[id].storage != Storage::Temporary)
      continue;
    bindings.arrays[id] = emitOp("memref.alloc() : ", formatMemRefType(id));
    emitFill(id);
  }
  for (size_t id = 0; id < program.arrays.size(); ++id) {
    const Array &view = program.arrays[id];
    if (!view.isView())
      continue;
    auto repeatPerDimension = [&](int value) {
      return join(std::vector(view.rank, value));
    };
    bool isCast = view.storage == Storage::Cast;
    bindings.arrays[id] = emitOp(
        isCast ? "memref.cast " : "memref.subview ", bindings.arrays[view.base],
        isCast ? ""
               : concat("[", repeatPerDimension(1), "] [",
                        join(extents.sizes[id]), "] [",
                        repeatPerDimension(
                            view.storage == Storage::OffsetSubview ? 1 : 2),
                        "]"),
        " : ", formatMemRefType(view.base), " to ", formatMemRefType(id));
  }
}

std::string Emitter::emitProgram() {
  using Role = Argument::Role;
  bindings = {StringList(program.variables.size()),
              StringList(program.arrays.size())};
  StringList parameters;
  for (const Argument &argument : getArguments(program, extents)) {
    std::string name = concat(
        std::array{"%m", "%x", "%n"}[size_t(argument.role)], int(argument.id));
    if (argument.role != Role::Symbol)
      (argument.role == Role::Array ? bindings.arrays
                                    : bindings.variables)[argument.id] = name;
    parameters.push_back(concat(name, ": ", formatType(argument.type)));
  }
  for (size_t id = 0; id < program.variables.size(); ++id)
    if (program.variables[id].initKind == Variable::InitKind::Constant)
      bindings.variables[id] = emitConstant(program.variables[id].type,
                                            getConstantInitValue(program, id));
  emitArrayDefinitions();
  if (!program.loopSchedule.empty())
    scheduledLoops = getScheduledLoops(program);

  emitBlock(program.body);
  for (size_t id = 0; id < program.arrays.size(); ++id)
    if (program.arrays[id].storage == Storage::Temporary)
      emitLine("memref.dealloc ", bindings.arrays[id], " : ",
               formatMemRefType(id));
  CarriedVariables results{getResultVariables(program)};
  for (Id id : results.ids)
    results.types.emplace_back(stringifyScalarType(program.variables[id].type));
  emitLine("return", formatTypedOperands(lookupValues(results), results.types));

  std::string moduleText = concat(
      "func.func @", kFunctionName, "(", join(parameters), ")",
      formatResultTypes(results.types),
      scheduledLoops.empty() ? ""
                             : concat(" attributes {redcheck.schedule = ",
                                      emitLoopSchedule(program), "}"),
      " {\n", hoistedConstants, text, "}\n");
  for (const auto &[name, helper] : helperFunctions)
    moduleText += helper;
  return moduleText;
}

std::string emitFunction(const Program &program) {
  return Emitter(program).emitProgram();
}

} // namespace redcheck::generator
