#include "core/Error.h"
#include "lowering/Compiler.h"
#include "lowering/StackSignature.h"
#include "process/ipc/MemoryFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

using namespace mlir;

namespace redcheck::lowering {

/// The file name under which `mlir-opt` reports errors in its input.
static constexpr StringLiteral kInputName = "<stdin>";
static constexpr StringLiteral kEmptyModule = "module {}\n";
/// The timeout of the invocations that the sandbox does not supervise.
static constexpr unsigned kInvocationTimeoutSeconds = 10;

/// Returns the most informative line of the standard error of a tool.
static std::string findErrorLine(StringRef log) {
  for (StringRef marker :
       {"Assertion", "LLVM ERROR", "restricted to '", "error"})
    for (StringRef line : llvm::split(log, '\n'))
      if (line.contains(marker))
        return line.trim().str();
  return log.trim().split('\n').first.str();
}

namespace {

/// The result of one run of the tool.
struct Invocation {
  enum class Status : uint8_t { Succeeded, Failed, Crashed };

  bool hasSucceeded() const { return status == Status::Succeeded; }
  /// True if the tool exited with an error, but did not crash.
  bool hasFailed() const { return status == Status::Failed; }
  bool hasCrashed() const { return status == Status::Crashed; }
  /// True if the tool reported an error at a location in its input.
  bool hasErrorInInput() const {
    return hasFailed() && StringRef(errorLine).starts_with(kInputName);
  }
  std::string getErrorWithoutLocation() const {
    return StringRef(errorLine).starts_with(kInputName)
               ? StringRef(errorLine).split("error: ").second.str()
               : errorLine;
  }

  Status status;
  std::string output;
  std::string errorLine;
  std::string crashSignature;
  bool hasSanitizerReport = false;
};

class ExternalCompiler : public Compiler {
public:
  ExternalCompiler(std::string path, Plugins plugins, MLIRContext &context)
      : path(std::move(path)), plugins(std::move(plugins)), context(context) {}

  std::string getVersion() const override {
    MemoryFile output;
    llvm::sys::ExecuteAndWait(path, {path, "--version"}, std::nullopt,
                              {StringRef(), output.getPath(), StringRef()},
                              kInvocationTimeoutSeconds);
    return StringRef(output.read())
        .split("LLVM version ")
        .second.take_until(llvm::isSpace)
        .str();
  }

  Pipeline nestPasses(const Pipeline &pipeline) override {
    if (pipeline.empty() || !probe(pipeline).hasFailed())
      return pipeline;
    std::vector<Pipeline::Pass> passes = pipeline.getPasses();
    for (Pipeline::Pass &pass : passes) {
      if (!pass.anchors.empty())
        continue;
      StringRef errorLine = probe(Pipeline(pass)).errorLine;
      if (StringRef op =
              errorLine.split("restricted to '").second.split('\'').first;
          !op.empty())
        pass.anchors = {op.str()};
      else if (errorLine.contains("trying to schedule"))
        pass.anchors = {"func.func"};
    }
    return Pipeline(passes);
  }

  llvm::Error prepare(const Pipeline &pipeline) override {
    // The tool parses its pipeline before its input, so an error in the input
    // shows that the passes exist.
    const Invocation &invocation = probe(pipeline);
    if (invocation.hasFailed() && !invocation.hasErrorInInput())
      return createError("{0} cannot run the pipeline: {1}", path,
                         invocation.errorLine);
    if (invocation.hasSucceeded() && pipeline.empty() &&
        !StringRef(invocation.output).contains("module"))
      return createError(
          "{0} prints no IR; --opt expects a tool that behaves like mlir-opt",
          path);
    return llvm::Error::success();
  }

  CompileResult run(const Pipeline &pipeline, ModuleOp module) override {
    if (pipeline.empty())
      return {module.clone()};
    std::string input = printModule(module);
    Invocation invocation = invoke(pipeline, input);
    // The generic form is more stable across versions than custom syntax.
    if (invocation.hasErrorInInput() && invoke({}, input).hasFailed()) {
      input = printModule(module, /*isGeneric=*/true);
      invocation = invoke(pipeline, input);
    }
    if (!invocation.hasSucceeded())
      return {nullptr, diagnoseFailure(pipeline, input, invocation)};
    return parseOutput(pipeline, input, invocation.output);
  }

  std::vector<std::string> runBatch(const Pipeline &pipeline,
                                    ArrayRef<std::string> inputs) override {
    constexpr StringLiteral kMarker = "// -----\n";
    // A crash discards the tool's buffered output. A marker longer than the
    // buffer flushes the earlier outputs, which identifies the crashing input.
    constexpr size_t kBufferSize = 4096;
    std::string markerOption = "--output-split-marker=" + kMarker.str() +
                               std::string(kBufferSize, ' ');
    std::vector<std::string> outputs;
    while (outputs.size() < inputs.size()) {
      ArrayRef<std::string> remaining = inputs.drop_front(outputs.size());
      Invocation invocation = invoke(pipeline, llvm::join(remaining, kMarker),
                                     {"--split-input-file", markerOption},
                                     kInvocationTimeoutSeconds);
      // A sanitizer may continue after its report, so the report cannot be
      // attributed to one input.
      if (invocation.hasSanitizerReport)
        break;
      auto parts = llvm::to_vector(llvm::split(invocation.output, kMarker));
      // The tool may not support these options, or may omit the markers.
      if (invocation.hasCrashed() ? parts.size() > remaining.size()
                                  : parts.size() != remaining.size())
        break;
      if (invocation.hasCrashed())
        parts.pop_back();
      for (StringRef part : parts)
        outputs.emplace_back(part.trim());
      // `ExecuteAndWait` reports a timeout only in its error string.
      if (StringRef(invocation.errorLine).contains("timed out"))
        break;
      if (invocation.hasCrashed())
        outputs.emplace_back();
    }
    return outputs;
  }

private:
  /// Runs `pipeline` on an empty module, and caches the result.
  const Invocation &probe(const Pipeline &pipeline) {
    auto [entry, isNew] = probes.try_emplace(pipeline.str());
    if (isNew)
      entry->second = invoke(pipeline, kEmptyModule);
    return entry->second;
  }

  Invocation invoke(const Pipeline &pipeline, StringRef input,
                    ArrayRef<StringRef> options = {},
                    unsigned timeoutSeconds = 0) const {
    using enum Invocation::Status;
    if (!timeoutSeconds)
      onPassesStart(llvm::to_vector_of<StringRef>(pipeline.getPassNames()));
    std::vector<std::string> arguments = {path};
    for (const auto &[flag, plugin] : plugins.getFlags())
      arguments.push_back(llvm::formatv("{0}={1}", flag, plugin));
    arguments.push_back("--pass-pipeline=" + pipeline.str());
    arguments.insert(arguments.end(), options.begin(), options.end());
    MemoryFile inputFile(input);
    MemoryFile outputFile;
    MemoryFile logFile;
    std::string systemError;
    int exitStatus = llvm::sys::ExecuteAndWait(
        path, llvm::to_vector_of<StringRef>(arguments), std::nullopt,
        {inputFile.getPath(), outputFile.getPath(), logFile.getPath()},
        timeoutSeconds, 0, &systemError);
    std::string log = logFile.read();
    if (std::string report = findSanitizerReport(log); !report.empty())
      return {Crashed, "", report,
              StringRef(report).rsplit(" in ").second.split('(').first.str(),
              /*hasSanitizerReport=*/true};
    // A wrapper script exits with 128 plus the signal of its child.
    bool hasCrashed = exitStatus < 0 || exitStatus > 128;
    std::string errorLine = findErrorLine(log);
    if (hasCrashed && !StringRef(errorLine).contains_insensitive("error") &&
        !StringRef(errorLine).contains("Assertion"))
      errorLine = systemError;
    if (errorLine.empty())
      errorLine = llvm::formatv("exit status {0}", exitStatus);
    if (hasCrashed)
      return {Crashed, outputFile.read(), errorLine, parseStackSignature(log)};
    return {exitStatus == 0 ? Succeeded : Failed, outputFile.read(), errorLine};
  }

  CompileResult parseOutput(const Pipeline &pipeline, StringRef input,
                            StringRef output) const {
    llvm::Expected<OwnedModule> parsed =
        parseModule(output, "its output", context);
    if (parsed)
      return {std::move(*parsed)};
    std::string parseError = toString(parsed.takeError());
    // The tool has verified its output, so suspect version skew first.
    if (OwnedModule generic = tryParseModule(
            invoke(pipeline, input, {"--mlir-print-op-generic"}).output,
            context);
        generic && !generic->getBody()->empty())
      return {std::move(generic)};
    Invocation reparse = invoke({}, output);
    Diagnostic failure =
        reparse.hasErrorInInput() && invoke({}, input).hasSucceeded()
            ? makeInvalidIR(FailureKind::UnparsableOutput,
                            "the tool cannot read its own output: " +
                                reparse.errorLine)
            : makeUnsupported(
                  "the linked MLIR cannot read the output of the tool: " +
                  parseError);
    failure.suspectPasses = pipeline.getPassNames();
    return {nullptr, std::move(failure)};
  }

  /// Finds the pass of `pipeline` that made `invocation` fail, and classifies
  /// its failure.
  Diagnostic diagnoseFailure(const Pipeline &pipeline, StringRef input,
                             const Invocation &invocation) const {
    if (Invocation parse = invoke({}, input);
        !parse.hasSucceeded() && !invocation.hasSanitizerReport)
      return makeUnsupported("the tool cannot read the program: " +
                             parse.getErrorWithoutLocation());
    std::string passInput = input.str();
    if (pipeline.getPasses().size() > 1)
      for (const Pipeline::Pass &pass : pipeline.getPasses()) {
        Invocation single = invoke(Pipeline(pass), passInput);
        if (!single.hasSucceeded())
          return classifyFailure(Pipeline(pass), passInput, single);
        passInput = std::move(single.output);
      }
    return classifyFailure(pipeline, input, invocation);
  }

  Diagnostic classifyFailure(const Pipeline &pipeline, StringRef input,
                             const Invocation &invocation) const {
    std::string error = invocation.getErrorWithoutLocation();
    Diagnostic failure;
    if (invocation.hasFailed() && !invocation.hasErrorInInput() &&
        invoke(pipeline, kEmptyModule).hasFailed())
      // Another version may lack a pass of the pool, or one of its options.
      failure = makeUnsupported("the tool cannot run the pass: " + error);
    else if (invocation.errorLine.starts_with("Killed"))
      failure = makeInconclusive("the tool was killed");
    else if (invocation.hasCrashed())
      failure = {.verdict = Verdict::Crash,
                 .kind = FailureKind::Crash,
                 .message = error,
                 .crashSignature = invocation.crashSignature,
                 .externalMessage = error};
    else if (invoke(pipeline, input, {"--verify-each=false"}).hasFailed())
      failure = {.verdict = Verdict::Rejected, .message = error};
    else
      failure = makeVerifierError(error);
    failure.suspectPasses = pipeline.getPassNames();
    return failure;
  }

  std::string path;
  Plugins plugins;
  MLIRContext &context;
  llvm::StringMap<Invocation> probes;
};

} // namespace

llvm::Expected<std::unique_ptr<Compiler>>
createExternalCompiler(StringRef tool, const Plugins &plugins,
                       MLIRContext &context) {
  llvm::ErrorOr<std::string> path = llvm::sys::findProgramByName(tool);
  if (!path || !llvm::sys::fs::can_execute(*path))
    return createError("cannot find a program called '{0}'", tool);
  // Symbolizing a crash would take seconds.
  setenv("LLVM_DISABLE_SYMBOLIZATION", "1", /*replace=*/1);
  auto compiler = std::make_unique<ExternalCompiler>(*path, plugins, context);
  if (llvm::Error error = compiler->prepare({}))
    return std::move(error);
  return std::move(compiler);
}

} // namespace redcheck::lowering
