#include "testcase/CaseHeader.h"

#include "core/Error.h"
#include "lowering/Context.h"
#include "oracle/Executable.h"
#include "testcase/ConfigOptions.h"
#include "testcase/Migration.h"

#include "mlir/AsmParser/AsmParser.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace redcheck {

static constexpr llvm::StringLiteral kVersionKey = "redcheck-case";

/// Parses the `at`, `offset` and `strides` fields of a memref argument.
static llvm::Error parseLayout(mlir::DictionaryAttr fields, Buffer &input) {
  if (auto start = fields.getAs<mlir::IntegerAttr>("at"))
    input.sharedOffset = start.getValue().getLimitedValue(UINT32_MAX);
  if (!fields.contains("offset") && !fields.contains("strides"))
    return llvm::Error::success();
  auto offset = fields.getAs<mlir::IntegerAttr>("offset");
  auto strides = fields.getAs<mlir::ArrayAttr>("strides");
  if (!offset || !strides ||
      !llvm::all_of(strides, llvm::IsaPred<mlir::IntegerAttr>))
    return createError(
        "expected an integer 'offset' and a list of integer 'strides'");
  input.layout = {int64_t(offset.getValue().getLimitedValue(INT64_MAX))};
  for (const llvm::APInt &stride : strides.getAsValueRange<mlir::IntegerAttr>())
    input.layout->strides.push_back(int64_t(stride.getLimitedValue(INT64_MAX)));
  return llvm::Error::success();
}

static llvm::Expected<InputSet> parseInputSet(StringRef text,
                                              mlir::MLIRContext &context) {
  lowering::FirstErrorHandler handler(&context);
  auto values = llvm::dyn_cast_or_null<mlir::ArrayAttr>(
      mlir::parseAttribute(text, &context));
  if (!values)
    return llvm::createStringError(
        handler.getMessage("expected a list of values"));
  InputSet inputs;
  for (mlir::Attribute value : values) {
    auto fields = llvm::dyn_cast<mlir::DictionaryAttr>(value);
    if (fields && fields.contains("data"))
      value = fields.get("data");
    Buffer &input = inputs.emplace_back();
    if (llvm::Error error =
            oracle::convertAttributeToBuffer(value).moveInto(input))
      return std::move(error);
    if (fields)
      if (llvm::Error error = parseLayout(fields, input))
        return std::move(error);
  }
  return inputs;
}

static llvm::Error parseVerdicts(StringRef text, Expectation &expectation) {
  llvm::SmallVector<StringRef> items;
  llvm::SplitString(text, items);
  for (StringRef item : items) {
    auto [versionText, verdictText] = item.split('=');
    unsigned version = 0;
    std::optional<Verdict> verdict = findVerdict(verdictText);
    if (versionText.getAsInteger(10, version) || !verdict)
      return createError(
          "expected VERSION=VERDICT, such as 22=miscompile, not '{0}'", item);
    expectation.verdicts[version] = *verdict;
  }
  return llvm::Error::success();
}

static llvm::Error parseUnsigned(StringRef text, auto &value) {
  return text.getAsInteger(10, value)
             ? createError("expected a whole number, not '{0}'", text)
             : llvm::Error::success();
}

/// Applies one line of a header. An unknown key is a comment.
static llvm::Error parseHeaderLine(StringRef key, StringRef value,
                                   TestCase &testCase, Expectation &expectation,
                                   mlir::MLIRContext &context) {
  if (const ConfigOption *option = findConfigOption(key))
    return option->parse(value, testCase.config);
  if (key == "input")
    return parseInputSet(value, context)
        .moveInto(testCase.inputs.emplace_back());
  if (key == "input-seed")
    return parseUnsigned(value, testCase.inputSeed);
  if (key == "input-sets")
    return parseUnsigned(value, testCase.inputSetCount);
  if (key == "expect") {
    testCase.origin = TestCase::Origin::Reproducer;
    return parseVerdicts(value, expectation);
  }
  if (key == "schedule") {
    testCase.schedule = machine::ThreadSchedule::parse(value);
    if (!testCase.schedule)
      return createError(
          "expected forward, reverse, lockstep, random N or rotated N");
  } else if (key == "entry") {
    testCase.entry = value.ltrim('@');
  } else if (key == "reference") {
    testCase.reference += value.str() + "\n";
    testCase.referenceName = "the reference in " + testCase.name;
  } else if (key == "failing-pass" && !value.empty()) {
    auto passes = llvm::to_vector(llvm::split(value, ','));
    expectation.failingPasses.assign(passes.begin(), passes.end());
  } else if (key == "signature") {
    for (StringRef trait : llvm::split(value, ';'))
      expectation.signature.emplace(trait.trim());
    expectation.signature.erase("");
  } else if (key == "crash-signature") {
    expectation.crashSignature = value;
  } else if (key == "flaky") {
    return parseBoolean(value, expectation.isFlaky);
  }
  return llvm::Error::success();
}

static llvm::Error parseVersion(StringRef text, unsigned &version) {
  if (text.getAsInteger(10, version) || version == 0 ||
      version > kCaseFormatVersion)
    return createError("format {0} needs a newer redcheck", text);
  return llvm::Error::success();
}

llvm::Error parseHeader(TestCase &testCase, Expectation &expectation,
                        mlir::MLIRContext &context) {
  unsigned version = 0;
  unsigned lineNumber = 0;
  for (StringRef line : llvm::split(testCase.source, '\n')) {
    ++lineNumber;
    line = line.trim();
    if (!line.empty() && !line.consume_front("//"))
      break;
    StringRef key = line.split(':').first.trim();
    StringRef value = line.split(':').second.trim();
    if (!version && key != kVersionKey &&
        (key != "pipeline" || !value.starts_with("builtin.module(")))
      continue;
    if (llvm::Error error =
            key == kVersionKey
                ? parseVersion(value, version)
                : parseHeaderLine(version == 1 ? format1::migrateHeaderKey(key)
                                               : key,
                                  value, testCase, expectation, context))
      return createError("{0}:{1}: {2}: {3}", testCase.name, lineNumber, key,
                         toString(std::move(error)));
  }
  if (version == 1) {
    expectation.signature = format1::migrateSignature(expectation.signature);
    expectation.crashSignature =
        format1::migrateCrashSignature(expectation.crashSignature);
  }
  return llvm::Error::success();
}

std::string formatHeaderLine(StringRef key, StringRef value) {
  std::string text = value.str();
  std::ranges::replace_if(
      text, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  for (StringRef directive : {"RUN:", "DEFINE:", "CHECK:", "CHECK-"})
    text = llvm::join(llvm::to_vector(llvm::split(text, directive)),
                      directive.lower());
  return llvm::formatv("// {0}: {1}\n", key, text);
}

std::string formatHeader(const TestCase &testCase,
                         const Expectation &expectation) {
  std::string text;
  auto addLine = [&](StringRef key, StringRef value) {
    text += formatHeaderLine(key, value);
  };
  auto addIfSet = [&](StringRef key, StringRef value) {
    if (!value.empty())
      addLine(key, value);
  };
  addLine(kVersionKey, std::to_string(kCaseFormatVersion));
  std::vector<std::string> verdicts;
  for (auto [version, verdict] : expectation.verdicts)
    verdicts.push_back(
        llvm::formatv("{0}={1}", version, stringifyVerdict(verdict)));
  addIfSet("expect", llvm::join(verdicts, " "));
  addIfSet("failing-pass", llvm::join(expectation.failingPasses, ","));
  addIfSet("signature", llvm::join(expectation.signature, "; "));
  addIfSet("crash-signature", expectation.crashSignature);
  if (expectation.isFlaky)
    addLine("flaky", "true");

  for (const ConfigOption &option : getConfigOptions())
    if (option.isInHeader(option, testCase.config))
      for (const std::string &value : option.format(testCase.config))
        addLine(option.name, value);

  addIfSet("entry", testCase.entry);
  if (testCase.schedule)
    addLine("schedule", testCase.schedule->str());
  for (const InputSet &inputs : testCase.inputs) {
    auto values =
        llvm::map_to_vector(inputs, std::mem_fn(&Buffer::toAttribute));
    addLine("input", "[" + llvm::join(values, ", ") + "]");
  }
  if (testCase.inputs.empty() && testCase.inputSeed)
    addLine("input-seed", std::to_string(testCase.inputSeed));
  if (testCase.inputs.empty() && testCase.inputSetCount)
    addLine("input-sets", std::to_string(testCase.inputSetCount));
  if (!testCase.reference.empty())
    for (StringRef line :
         llvm::split(StringRef(testCase.reference).trim(), '\n'))
      addLine("reference", line);
  return text;
}

} // namespace redcheck
