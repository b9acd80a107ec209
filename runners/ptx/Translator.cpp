#include "runners/ptx/Translator.h"

#include "machine/ControlOps.h"
#include "machine/GridOps.h"
#include "machine/IntegerOps.h"
#include "machine/MemoryOps.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using llvm::StringRef;

namespace redcheck::runners::ptx {

using machine::Coordinate;

namespace {
/// Thrown to abort a translation. It is always caught in this file.
struct UnsupportedError {
  std::string message;
};
} // namespace

static const Translator::RuleTable &getRuleTable() {
  static const Translator::RuleTable table = [] {
    Translator::RuleTable rules;
    for (auto *addRules :
         {addArithmeticRules, addBitRules, addControlRules, addDataRules})
      addRules(rules);
    return rules;
  }();
  return table;
}

static std::optional<Type> parseType(StringRef name) {
  for (ScalarType floatType :
       {ScalarType::F16, ScalarType::BF16, ScalarType::F32, ScalarType::F64})
    if (name == StringRef(stringifyScalarType(floatType)))
      return Type{floatType};
  if (name == "pred")
    return kPredicate;
  unsigned width = 0;
  if (name.empty() || !StringRef("bus").contains(name.front()) ||
      name.drop_front().getAsInteger(10, width) ||
      !llvm::is_contained({8U, 16U, 32U, 64U}, width))
    return std::nullopt;
  return Type{getIntegerScalarType(width), name.front() == 's'};
}

void Translator::reportUnsupported(const llvm::Twine &feature) const {
  throw UnsupportedError{("PTX " + location.format() +
                          ": the emulator does not support " + feature)
                             .str()};
}

bool Translator::consumeQualifier(StringRef qualifier) {
  auto *it = llvm::find(qualifiers, qualifier);
  if (it == qualifiers.end())
    return false;
  qualifiers.erase(it);
  return true;
}

StringRef Translator::consumeOneOf(std::initializer_list<StringRef> choices) {
  for (StringRef choice : choices)
    if (consumeQualifier(choice))
      return choice;
  return "";
}

Type Translator::consumeType() {
  for (StringRef qualifier : qualifiers)
    if (std::optional<Type> type = parseType(qualifier)) {
      consumeQualifier(qualifier);
      return *type;
    }
  reportUnsupported("this type");
}

const Operand &Translator::getOperand(size_t index) const {
  if (index >= getOperandCount() || statement->operands[index].parts.empty())
    reportUnsupported();
  return statement->operands[index];
}

unsigned Translator::getRegisterWidth(StringRef name) const {
  if (unsigned width = registerWidths.lookup(name))
    return width;
  return registerWidths.lookup(name.rtrim("0123456789"));
}

Reg Translator::getOrCreateRegister(StringRef name) {
  Reg &reg = registers[name];
  return reg = reg ? reg : createRegisters();
}

std::optional<Reg> Translator::readSpecialRegister(StringRef name) {
  using enum Coordinate;
  auto [base, axis] = name.split('.');
  auto coordinate = llvm::StringSwitch<std::optional<Coordinate>>(base)
                        .Case("%tid", ThreadId)
                        .Case("%ntid", BlockSize)
                        .Case("%ctaid", BlockId)
                        .Case("%nctaid", GridSize)
                        .Case("%laneid", LaneId)
                        .Case("WARP_SZ", SubgroupSize)
                        .Default(std::nullopt);
  size_t dim = StringRef("xyz").find(axis);
  if (!coordinate || dim == StringRef::npos)
    return std::nullopt;
  return emit(readCoordinate(*coordinate, dim));
}

std::optional<Reg> Translator::parseLiteral(StringRef text, Type type,
                                            bool isNegated) {
  uint64_t bits = 0;
  // The prefixes 0f and 0d introduce the hexadecimal bits of an f32 and an f64.
  bool isSinglePrecision = text.consume_front_insensitive("0f");
  if (isSinglePrecision || text.consume_front_insensitive("0d")) {
    if (isNegated || type.getWidth() != (isSinglePrecision ? 32 : 64) ||
        text.getAsInteger(16, bits))
      return std::nullopt;
    return getConstant(bits);
  }
  if (text.rtrim('U').getAsInteger(0, bits))
    return std::nullopt;
  if (type.scalar == ScalarType::I1)
    return getConstant(bits != 0);
  return getConstant((isNegated ? -bits : bits) & getBitMask(type.getWidth()));
}

Reg Translator::readSource(StringRef name, Type type, bool isNegated) {
  if (std::optional<Reg> value = parseLiteral(name, type, isNegated))
    return *value;
  if (unsigned width = getRegisterWidth(name);
      width >= type.getWidth() && (!isNegated || width == 1)) {
    Reg reg = getOrCreateRegister(name);
    if (isNegated)
      return emit(kPredicate.makeOp(machine::xorInt), reg, getConstant(1));
    if (width > type.getWidth())
      return emit(machine::resize(getIntegerScalarType(width),
                                  getIntegerScalarType(type.getWidth())),
                  reg);
    return reg;
  }
  if (std::optional<Reg> coordinate = readSpecialRegister(name))
    return *coordinate;
  if (Reg address = arrayAddresses.lookup(name);
      address && type.getWidth() == 64)
    return address;
  reportUnsupported("the operand " + name);
}

Reg Translator::readSource(size_t index, Type type) {
  const Operand &operand = getOperand(index);
  if (operand.form != Operand::Form::Plain)
    reportUnsupported();
  return readSource(operand.parts[0], type, operand.isNegated);
}

Reg Translator::getDestination(StringRef name, Type type) {
  if (name == "_")
    return createRegisters();
  if (getRegisterWidth(name) != type.getWidth())
    reportUnsupported("the destination " + name);
  return getOrCreateRegister(name);
}

Reg Translator::getDestination(Type type) {
  if (getOperand(0).form != Operand::Form::Plain)
    reportUnsupported();
  return getDestination(getOperand(0).parts[0], type);
}

void Translator::writeDestination(StringRef name, Reg value, Type type) {
  unsigned width = getRegisterWidth(name);
  if (width <= type.getWidth())
    return copy(getDestination(name, type), value);
  emitTo(getOrCreateRegister(name),
         machine::resize(getIntegerScalarType(type.getWidth()),
                         getIntegerScalarType(width), type.getFlags()),
         value);
}

Reg Translator::getParameter(const Operand &address) {
  Reg reg = parameters.lookup(address.parts[0]);
  if (!reg || address.offset != 0)
    reportUnsupported("this access to a parameter");
  return reg;
}

machine::Assembler::Label Translator::getLabel(StringRef name) {
  auto it = labels.find(name);
  if (it == labels.end())
    reportUnsupported("the label " + name);
  return it->second;
}

void Translator::declareVariable(const Variable &variable) {
  std::optional<Type> type = parseType(variable.type);
  if (!type)
    return;
  if (variable.space == "reg") {
    registerWidths[variable.name] = type->getWidth();
  } else if (variable.space == "local") {
    arrayAddresses[variable.name] = emit({machine::allocateStack, type->scalar},
                                         getConstant(variable.elementCount));
  } else if (variable.space == "shared" &&
             referenceCounts.contains(variable.name)) {
    // All unsized arrays alias the dynamic shared memory of the launch.
    bool isDynamic = variable.elementCount == 0;
    Op array{.run = machine::getWorkgroupArray,
             .type = isDynamic ? ScalarType::I8 : type->scalar,
             .imm = isDynamic ? 0 : int32_t(arrayAddresses.size() + 1)};
    arrayAddresses[variable.name] = emit(
        array, isDynamic ? emit(readCoordinate(Coordinate::DynamicSharedBytes))
                         : getConstant(variable.elementCount));
  }
}

void Translator::translateInstruction() {
  location = {statement->name, statement->line};
  qualifiers.clear();
  statement->name.split(qualifiers, '.');
  auto rule = getRuleTable().find(qualifiers.front());
  if (rule == getRuleTable().end())
    reportUnsupported("this instruction");
  qualifiers.erase(qualifiers.begin());
  const std::optional<Operand> &guard = statement->guard;
  if (guard && guard->parts.empty())
    reportUnsupported();
  if (guard && rule->first() == "bra") {
    consumeQualifier("uni");
    emitJump(getLabel(getOperand(0).parts[0]),
             kPredicate.makeOp(guard->isNegated ? machine::jumpUnless
                                                : machine::jumpIf),
             readSource(guard->parts[0], kPredicate));
  } else if (guard) {
    emitIf(
        readSource(guard->parts[0], kPredicate, guard->isNegated),
        [&] { rule->second(*this); }, machine::kHardwareSemantics);
  } else {
    rule->second(*this);
  }
  if (!qualifiers.empty())
    reportUnsupported("the qualifier ." + qualifiers.front());
}

Kernel Translator::translateKernel(const Module &module,
                                   const Entry &entry) && {
  Kernel kernel;
  location = {entry.name};
  for (const Variable &parameter : entry.parameters) {
    std::optional<Type> type = parseType(parameter.type);
    // A 16-bit float parameter is declared as an array of two bytes.
    if (type && type->getWidth() == 8 && parameter.elementCount == 2)
      type = Type{ScalarType::I16};
    else if (!type || parameter.elementCount != 1)
      reportUnsupported("the non-scalar parameter " + parameter.name);
    kernel.parameters.push_back(
        {parameters[parameter.name] = createRegisters(), type->getWidth()});
  }
  for (const Statement &bodyStatement : entry.body) {
    if (bodyStatement.kind == Statement::Kind::Label &&
        !labels.try_emplace(bodyStatement.name, createLabel()).second)
      reportUnsupported("redefining the label " + bodyStatement.name +
                        " in a nested scope");
    for (const Operand &operand : bodyStatement.operands)
      for (StringRef name : operand.parts)
        ++referenceCounts[name];
  }
  // Allocate the arrays first, so that no branch can skip an allocation.
  for (const Variable &variable : module.variables)
    declareVariable(variable);
  for (const Statement &bodyStatement : entry.body)
    if (bodyStatement.kind == Statement::Kind::Declaration &&
        bodyStatement.variable.space != "reg")
      declareVariable(bodyStatement.variable);
  for (const Statement &bodyStatement : entry.body) {
    statement = &bodyStatement;
    if (bodyStatement.kind == Statement::Kind::Instruction)
      translateInstruction();
    else if (bodyStatement.kind == Statement::Kind::Label)
      bind(getLabel(bodyStatement.name));
    else if (bodyStatement.variable.space == "reg")
      declareVariable(bodyStatement.variable);
  }
  emitWithoutResult({machine::exitThread});
  kernel.program = std::move(*this).finish();
  return kernel;
}

llvm::Expected<Kernel> translateKernel(const Module &module,
                                       const Entry &entry) {
  try {
    return Translator().translateKernel(module, entry);
  } catch (const UnsupportedError &error) {
    return llvm::createStringError(error.message);
  }
}

} // namespace redcheck::runners::ptx
