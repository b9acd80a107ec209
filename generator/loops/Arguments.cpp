#include "generator/loops/Arguments.h"

#include <algorithm>

namespace redcheck::generator {

std::vector<Argument> getArguments(const Program &program,
                                   const Extents &extents) {
  using Role = Argument::Role;
  std::vector<Argument> arguments;
  for (size_t id = 0; id < program.arrays.size(); ++id)
    if (const Array &array = program.arrays[id];
        array.storage == Array::Storage::Argument)
      arguments.push_back(
          {Role::Array,
           Id(id),
           {array.type,
            array.hasDynamicShape ? std::vector(array.rank, kDynamic)
                                  : extents.sizes[id],
            true}});
  for (size_t id = 0; id < program.variables.size(); ++id)
    if (program.variables[id].initKind == Variable::InitKind::Argument)
      arguments.push_back(
          {Role::Variable, Id(id), {program.variables[id].type}});
  for (size_t id = 0; id < program.symbols.size(); ++id)
    arguments.push_back({Role::Symbol, Id(id), {ScalarType::Index}});
  return arguments;
}

Signature getSignature(const Program &program) {
  Signature signature;
  for (const Argument &argument :
       getArguments(program, Extents::compute(program)))
    signature.push_back(argument.type);
  return signature;
}

std::vector<Id> getResultVariables(const Program &program) {
  std::vector<Id> results = collectAssignedVariables(program.body);
  std::erase_if(results, [&](Id id) {
    return program.variables[id].initKind == Variable::InitKind::Local &&
           std::ranges::none_of(program.body, [&](const Statement &statement) {
             return statement.getIf<Update>() &&
                    statement.getIf<Update>()->target == LValue{id};
           });
  });
  return results;
}

} // namespace redcheck::generator
