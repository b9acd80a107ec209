#ifndef REDCHECK_GENERATOR_SYNTAX_H
#define REDCHECK_GENERATOR_SYNTAX_H

#include "core/Signature.h"
#include "core/Text.h"

/// Helpers that format fragments of MLIR text.
namespace redcheck::generator {

using StringList = std::vector<std::string>;

inline std::string formatType(const ValueType &type) {
  return type.isMemRef
             ? concat("memref<", formatShape(type.shape, type.type), ">")
             : std::string(stringifyScalarType(type.type));
}

/// Returns the SSA names of the `count` results of an op that defines `name`.
inline StringList getResultNames(const std::string &name, size_t count) {
  StringList results;
  for (size_t index = 0; index < count; ++index)
    results.push_back(count == 1 ? name : concat(name, "#", index));
  return results;
}

/// Returns the text that precedes an op with `count` results, such as "%0:2 =
/// ".
inline std::string formatResultDefinition(const std::string &name,
                                          size_t count) {
  if (count == 0)
    return "";
  return count == 1 ? name + " = " : concat(name, ":", count, " = ");
}

/// Returns the operand list of a terminator, such as " %a, %b : i32, f32".
inline std::string formatTypedOperands(const StringList &values,
                                       const StringList &types) {
  return values.empty() ? "" : concat(" ", join(values), " : ", join(types));
}

/// Returns a result type list such as " -> (i32, f32)", or "" if there are no
/// `types`.
inline std::string formatResultTypes(const StringList &types) {
  return types.empty() ? "" : concat(" -> (", join(types), ")");
}

} // namespace redcheck::generator

#endif
