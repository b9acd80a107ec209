#include "generator/MainFunction.h"

#include "generator/Syntax.h"

#include <algorithm>
#include <set>

namespace redcheck::generator {

/// Returns the runtime library function that prints a memref of `type`.
static std::string getPrintFunctionName(ScalarType type) {
  std::string suffix(type == ScalarType::Index ? "Ind"
                                               : stringifyScalarType(type));
  if (type != ScalarType::Index)
    std::ranges::transform(suffix, suffix.begin(),
                           [](char c) { return char(std::toupper(c)); });
  return "@printMemref" + suffix;
}

/// Returns a loop nest that prints the memref `value` element by element. The
/// upstream runtime library has no suitable function for narrow element types.
static std::string emitPrintLoops(const std::string &value,
                                  const std::string &type,
                                  const Buffer &contents) {
  std::string text = concat("  ", value, "_0 = arith.constant 0 : index\n  ",
                            value, "_1 = arith.constant 1 : index\n");
  StringList inductionVariables;
  for (int64_t size : contents.shape) {
    const std::string &inductionVariable = inductionVariables.emplace_back(
        concat(value, "_i", inductionVariables.size()));
    text += concat("  ", inductionVariable, "_end = arith.constant ", size,
                   " : index\n  scf.for ", inductionVariable, " = ", value,
                   "_0 to ", inductionVariable, "_end step ", value, "_1 {\n");
  }
  return concat(text, "    ", value, "_element = memref.load ", value, "[",
                join(inductionVariables), "] : ", type, "\n    vector.print ",
                value, "_element : ", stringifyScalarType(contents.type),
                "\n  ", std::string(inductionVariables.size(), '}'), "\n");
}

std::string emitMain(const Call &call, std::string_view name) {
  std::string globals;
  std::string prologue;
  std::string epilogue;
  std::set<std::string> declarations;
  StringList arguments;
  StringList types;
  for (size_t index = 0; index < call.inputs.size(); ++index) {
    const Buffer &input = call.inputs[index];
    const std::string &value = arguments.emplace_back(concat("%arg", index));
    const std::string &type =
        types.emplace_back(formatType(call.parameters[index]));
    if (!call.parameters[index].isMemRef) {
      prologue +=
          concat("  ", value, " = arith.constant ", input.toAttribute(), "\n");
      continue;
    }
    std::string globalType = formatType({input.type, input.shape, true});
    std::string global = concat("@", name, "_arg", index, " : ", globalType);
    globals += concat("memref.global \"private\" ", global, " = ",
                      input.toDenseLiteral(), "\n");
    prologue += concat("  ", value, globalType == type ? "" : "_data",
                       " = memref.get_global ", global, "\n");
    if (globalType != type)
      prologue += concat("  ", value, " = memref.cast ", value,
                         "_data : ", globalType, " to ", type, "\n");
    // The upstream print function reads an element even if the memref is empty.
    if (!std::ranges::count(call.printedArguments, index) || input.size() == 0)
      continue;
    if (getBitWidth(input.type) < 32) {
      epilogue += emitPrintLoops(value, type, input);
      continue;
    }
    std::string unrankedType =
        concat("memref<*x", stringifyScalarType(input.type), ">");
    declarations.insert(concat("func.func private ",
                               getPrintFunctionName(input.type), "(",
                               unrankedType, ")\n"));
    epilogue +=
        concat("  ", value, "_any = memref.cast ", value, " : ", type, " to ",
               unrankedType, "\n  call ", getPrintFunctionName(input.type), "(",
               value, "_any) : (", unrankedType, ") -> ()\n");
  }
  StringList results = getResultNames("%result", call.results.size());
  StringList resultTypes;
  for (size_t index = 0; index < results.size(); ++index)
    epilogue +=
        concat("  vector.print ", results[index], " : ",
               resultTypes.emplace_back(formatType(call.results[index])), "\n");
  return concat(globals, join(declarations, ""), "func.func @", name, "() {\n",
                prologue, "  ",
                formatResultDefinition("%result", results.size()), "call @",
                call.function, "(", join(arguments), ") : (", join(types),
                ") -> (", join(resultTypes), ")\n", epilogue, "  return\n}\n");
}

} // namespace redcheck::generator
