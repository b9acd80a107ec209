#include "testcase/CaseFile.h"

#include "core/Error.h"
#include "core/ReadFile.h"
#include "testcase/CaseHeader.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

using llvm::StringRef;

namespace redcheck {

static bool exceedsBracketDepth(StringRef text) {
  unsigned depth = 0;
  for (size_t index = 0; index < text.size() && depth <= kMaxBracketDepth;
       ++index) {
    char c = text[index];
    if (c == '"')
      index = std::min(text.find_first_of("\"\n", index + 1), text.size());
    else if (c == '/' && text.substr(index).starts_with("//"))
      index = std::min(text.find('\n', index), text.size());
    else if (c == '(' || c == '[' || c == '{')
      ++depth;
    else if (c == ')' || c == ']' || c == '}')
      depth -= depth > 0;
  }
  return depth > kMaxBracketDepth;
}

llvm::Expected<CaseFile> readCaseFile(const std::string &path,
                                      mlir::MLIRContext &context) {
  CaseFile file{{.name = path == "-" ? "<stdin>" : path}};
  TestCase &testCase = file.testCase;
  FileContents contents = readFile(path);
  if (!contents.errorMessage.empty())
    return createError("{0}: {1}", testCase.name, contents.errorMessage);
  StringRef text = contents.bytes;
  if (mlir::isBytecode({text, ""})) {
    testCase.source = text;
    return file;
  }
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    return createError("{0}: the file is in UTF-16; save it as UTF-8",
                       testCase.name);
  text.consume_front("\xEF\xBB\xBF");
  if (exceedsBracketDepth(text))
    return createError("{0}: brackets nest past the limit of {1}",
                       testCase.name, kMaxBracketDepth);
  testCase.source = text;
  if (!text.contains('\n'))
    std::ranges::replace(testCase.source, '\r', '\n');
  if (llvm::Error error = parseHeader(testCase, file.expectation, context))
    return std::move(error);
  return file;
}

std::vector<TestCase> splitTestCase(TestCase testCase) {
  if (mlir::isBytecode({testCase.source, ""}))
    return {std::move(testCase)};
  std::string source = std::exchange(testCase.source, "");
  StringRef text = source;
  std::vector<TestCase> parts;
  const char *start = text.begin();
  auto addPart = [&](const char *end) {
    StringRef part(start, end - start);
    parts.emplace_back(testCase).source = part;
    testCase.firstLine += part.count('\n');
    start = end;
  };
  for (StringRef line : llvm::split(text, '\n'))
    if (line.trim() == "// -----")
      addPart(line.begin());
  addPart(text.end());
  return parts;
}

} // namespace redcheck
