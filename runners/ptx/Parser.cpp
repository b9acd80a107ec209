#include "runners/ptx/Syntax.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace redcheck::runners::ptx {
namespace {

/// A recursive descent parser for PTX. An error discards the remaining input,
/// so that every loop terminates.
class Parser {
public:
  explicit Parser(StringRef source) : remainingInput(source) { consumeToken(); }

  llvm::Expected<Module> parseModule() {
    Module module;
    while (!token.empty()) {
      if (isOneOf({".version", ".target", ".address_size", ".file"}))
        skipLine();
      else if (isOneOf({".visible", ".extern", ".weak", ".common"}))
        consumeToken();
      else if (consumeIf(".entry"))
        module.entries.push_back(parseEntry());
      else if (isOneOf({".shared", ".global", ".const"}))
        module.variables.push_back(parseDeclaration());
      else if (isOneOf({".func", ".section", ".pragma"}))
        skipDefinition();
      else
        reportUnexpectedToken();
    }
    if (!errorMessage.empty())
      return llvm::createStringError(errorMessage);
    return module;
  }

private:
  static bool isWordCharacter(char character) {
    return llvm::isAlnum(character) || character == '_' || character == '$' ||
           character == '%' || character == '.' || character == ':';
  }

  void skipCharacters(size_t length) {
    line += remainingInput.take_front(length).count('\n');
    remainingInput = remainingInput.substr(length);
  }

  /// Returns the current token and lexes the next one.
  StringRef consumeToken() {
    for (skipCharacters(remainingInput.find_first_not_of(" \t\r\n"));
         remainingInput.starts_with("//") || remainingInput.starts_with("/*");
         skipCharacters(remainingInput.find_first_not_of(" \t\r\n")))
      skipCharacters(
          remainingInput[1] == '/'
              ? remainingInput.find('\n')
              : std::min(remainingInput.find("*/"), remainingInput.size()) + 2);
    size_t length =
        std::max<size_t>(remainingInput.take_while(isWordCharacter).size(), 1);
    StringRef consumed =
        std::exchange(token, remainingInput.take_front(length));
    remainingInput = remainingInput.substr(length);
    return consumed;
  }

  void reportUnexpectedToken() {
    if (errorMessage.empty())
      errorMessage = ("PTX line " + llvm::Twine(line) +
                      ": the emulator cannot parse the token '" + token + "'")
                         .str();
    remainingInput = token = "";
  }

  bool isOneOf(std::initializer_list<StringRef> spellings) const {
    return llvm::is_contained(spellings, token);
  }
  bool consumeIf(StringRef spelling) {
    return token == spelling && !consumeToken().empty();
  }
  void expectToken(StringRef spelling) {
    if (!consumeIf(spelling))
      reportUnexpectedToken();
  }
  /// Returns true if there are more tokens before `terminator`, and otherwise
  /// consumes it. Reports an error and returns false at the end of the input.
  bool hasTokensBefore(StringRef terminator) {
    if (token.empty())
      reportUnexpectedToken();
    return !token.empty() && !consumeIf(terminator);
  }
  StringRef parseWord() {
    if (token.empty() || !isWordCharacter(token.front()))
      reportUnexpectedToken();
    return consumeToken();
  }
  int64_t parseInteger() {
    bool isNegative = consumeIf("-");
    int64_t value = 0;
    if (token.getAsInteger(0, value))
      reportUnexpectedToken();
    consumeToken();
    return isNegative ? -value : value;
  }

  void skipLine() {
    remainingInput = remainingInput.substr(remainingInput.find('\n'));
    consumeToken();
  }

  /// Skips past a semicolon or a braced body.
  void skipDefinition() {
    for (unsigned depth = 0; !token.empty();) {
      StringRef skipped = consumeToken();
      depth += skipped == "{";
      if (skipped == "}" ? --depth == 0 : skipped == ";" && depth == 0)
        return;
    }
  }

  Variable parseVariable() {
    Variable variable;
    variable.space = consumeToken().substr(1);
    while (token.starts_with(".")) {
      StringRef qualifier = consumeToken();
      if (qualifier == ".align")
        parseInteger();
      else if (variable.type.empty())
        variable.type = qualifier.substr(1);
    }
    variable.name = parseWord();
    variable.isParameterized = consumeIf("<");
    if (variable.isParameterized || consumeIf("[")) {
      variable.elementCount = token == "]" ? 0 : parseInteger();
      expectToken(variable.isParameterized ? ">" : "]");
    }
    return variable;
  }

  /// Parses a module-level variable. The initializer is skipped, because the
  /// emulator supports only state spaces that have none.
  Variable parseDeclaration() {
    Variable variable = parseVariable();
    while (hasTokensBefore(";"))
      consumeToken();
    return variable;
  }

  Operand parseOperand() {
    Operand operand;
    if (consumeIf("{")) {
      operand.form = Operand::Form::Vector;
      for (; hasTokensBefore("}"); consumeIf(","))
        operand.parts.push_back(parseWord());
      return operand;
    }
    bool isAddress = consumeIf("[");
    operand.isNegated = consumeIf("!") || consumeIf("-");
    operand.parts.push_back(parseWord());
    if (isAddress) {
      operand.form = Operand::Form::Address;
      operand.offset = consumeIf("+") ? parseInteger() : 0;
      expectToken("]");
    } else if (consumeIf("|")) {
      operand.form = Operand::Form::Pair;
      operand.parts.push_back(parseWord());
    }
    return operand;
  }

  void parseStatement(std::vector<Statement> &body) {
    Statement statement;
    statement.line = line;
    if (isOneOf({".reg", ".shared", ".local", ".param"})) {
      statement.kind = Statement::Kind::Declaration;
      statement.variable = parseVariable();
      while (consumeIf(",")) {
        body.push_back(statement);
        statement.variable.name = parseWord();
      }
      expectToken(";");
    } else if (token.ends_with(":")) {
      statement.kind = Statement::Kind::Label;
      statement.name = consumeToken().drop_back();
    } else {
      if (consumeIf("@"))
        statement.guard = parseOperand();
      statement.name = parseWord();
      bool isCall = statement.name.starts_with("call");
      for (; hasTokensBefore(";"); consumeIf(","))
        if (isCall)
          parseCallOperand(statement);
        else
          statement.operands.push_back(parseOperand());
    }
    body.push_back(std::move(statement));
  }

  /// Parses one operand of `call`. Parenthesized lists are skipped, because
  /// only the callee is needed to report the call as unsupported.
  void parseCallOperand(Statement &call) {
    if (!consumeIf("("))
      call.operands.push_back(parseOperand());
    else
      while (hasTokensBefore(")"))
        consumeToken();
  }

  Entry parseEntry() {
    Entry entry;
    entry.name = parseWord();
    expectToken("(");
    for (; hasTokensBefore(")"); consumeIf(","))
      entry.parameters.push_back(parseVariable());
    while (hasTokensBefore("{")) {
      if (consumeToken() != ".maxntid")
        continue;
      entry.maxThreads = 1;
      do
        entry.maxThreads *= std::clamp<int64_t>(parseInteger(), 1, 1 << 16);
      while (entry.maxThreads < INT32_MAX && consumeIf(","));
    }
    for (unsigned depth = 1; depth > 0;) {
      if (token.empty())
        return reportUnexpectedToken(), entry;
      if (consumeIf("{"))
        ++depth;
      else if (consumeIf("}"))
        --depth;
      else if (token == ".loc")
        skipLine();
      else if (token == ".pragma")
        skipDefinition();
      else
        parseStatement(entry.body);
    }
    return entry;
  }

  StringRef remainingInput;
  StringRef token;
  uint32_t line = 1;
  std::string errorMessage;
};

} // namespace

llvm::Expected<Module> parseModule(StringRef source) {
  return Parser(source).parseModule();
}

} // namespace redcheck::runners::ptx
