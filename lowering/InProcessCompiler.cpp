#include "lowering/Anchors.h"
#include "lowering/Compiler.h"
#include "lowering/IRFingerprint.h"

#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Config/llvm-config.h"

using namespace mlir;

namespace redcheck::lowering {

static Diagnostic makeUseAfterErase(const std::string &value) {
  return {.verdict = Verdict::Crash,
          .kind = FailureKind::Crash,
          .message = "the pass erases " + value + " that is still used",
          .crashSignature = "use after erase of " + value};
}

/// Returns the messages of a pipeline parse error, without the source excerpts.
static std::string summarizeParseError(StringRef log) {
  SmallVector<StringRef> messages;
  for (StringRef line : llvm::split(log, '\n'))
    if (StringRef message = line.split("error: ").second; !message.empty())
      messages.push_back(message);
  return messages.empty() ? log.trim().str() : llvm::join(messages, "; ");
}

namespace {

/// The state of the pass manager run that is in progress.
struct RunState {
  /// The running passes, outermost first. A pass may run nested pipelines.
  SmallVector<StringRef> runningPasses;
  StringRef lastPass;
  std::optional<Diagnostic> failure;
  /// The IR after the last pass, or at the start of the running one.
  IRFingerprint fingerprint;
  std::map<std::string, PassEffect> *passEffects = nullptr;
};

/// Runs the verifier after each pass. The pass manager's own verification does
/// not distinguish invalid output from a pass that signals failure.
class VerifierInstrumentation : public PassInstrumentation {
public:
  VerifierInstrumentation(RunState &state, Compiler &compiler)
      : state(state), compiler(compiler) {}

  void runBeforePass(Pass *pass, Operation *op) override {
    if (isAdaptor(pass))
      return;
    state.runningPasses.push_back(pass->getArgument());
    // After a failure, an adaptor continues with its remaining ops.
    if (!state.failure)
      state.lastPass = state.runningPasses.front();
    compiler.onPassesStart(state.lastPass);
    if (state.runningPasses.size() == 1 && state.fingerprint.getRoot() != op)
      state.fingerprint = IRFingerprint(op);
  }

  void runAfterPass(Pass *pass, Operation *op) override {
    // The IR may be invalid between the passes of a nested pipeline.
    bool isOutermost = state.runningPasses.size() == (isAdaptor(pass) ? 0 : 1);
    if (isOutermost && !state.failure) {
      state.failure = isAdaptor(pass) ? verifyOp(op, /*isRecursive=*/false)
                                      : checkPassOutput(op);
      if (state.failure)
        signalPassFailure(pass);
    }
    popPass(pass);
  }

  void runAfterPassFailed(Pass *pass, Operation *) override {
    if (state.runningPasses.size() == 1 && !isAdaptor(pass) && !state.failure)
      state.failure = {Verdict::Rejected};
    popPass(pass);
  }

private:
  /// An adaptor only runs a nested pipeline, and has no name.
  static bool isAdaptor(Pass *pass) { return pass->getArgument().empty(); }

  static std::optional<Diagnostic> verifyOp(Operation *op, bool isRecursive) {
    FirstErrorHandler handler(op->getContext());
    if (succeeded(verify(op, isRecursive)))
      return std::nullopt;
    return makeVerifierError(handler.getMessage());
  }

  /// Records the effect of the last pass on `op`, and verifies it if it
  /// changed.
  std::optional<Diagnostic> checkPassOutput(Operation *op) {
    IRFingerprint before = std::exchange(state.fingerprint, IRFingerprint(op));
    bool isChanged = before.differsFrom(state.fingerprint);
    PassEffect &effect = (*state.passEffects)[state.lastPass.str()];
    if (isChanged && effect != PassEffect::AddsOps)
      effect = before.hasAddedOps(state.fingerprint)
                   ? PassEffect::AddsOps
                   : PassEffect::ModifiesOrErasesOps;
    if (std::optional<std::string> value =
            before.findErasedValue(state.fingerprint))
      return makeUseAfterErase(*value);
    return isChanged ? verifyOp(op, /*isRecursive=*/true) : std::nullopt;
  }

  void popPass(Pass *pass) {
    if (!isAdaptor(pass))
      state.runningPasses.pop_back();
  }

  RunState &state;
  Compiler &compiler;
};

class InProcessCompiler : public Compiler {
public:
  explicit InProcessCompiler(MLIRContext &context) : context(context) {}

  std::string getVersion() const override { return LLVM_VERSION_STRING; }

  Pipeline nestPasses(const Pipeline &pipeline) override {
    std::vector<Pipeline::Pass> passes = pipeline.getPasses();
    for (Pipeline::Pass &pass : passes)
      if (std::string anchor =
              pass.anchors.empty() ? findRequiredAnchor(pass, context) : "";
          !anchor.empty())
        pass.anchors = {anchor};
    return Pipeline(passes);
  }

  /// The transform dialect keeps preloaded libraries in the context.
  void resetState() override {
    preloadedLibraries.clear();
    if (auto *dialect = context.getLoadedDialect<transform::TransformDialect>())
      dialect->getLibraryModule().getBody()->clear();
  }

  llvm::Error prepare(const Pipeline &pipeline) override {
    std::string text = pipeline.str();
    if (managers.contains(text))
      return llvm::Error::success();
    std::string log;
    llvm::raw_string_ostream stream(log);
    FailureOr<OpPassManager> parsed = parsePassPipeline(text, stream);
    if (failed(parsed))
      return llvm::createStringError(summarizeParseError(log));
    auto manager =
        std::make_unique<PassManager>(&context, ModuleOp::getOperationName());
    static_cast<OpPassManager &>(*manager) = std::move(*parsed);
    manager->enableVerifier(false);
    manager->addInstrumentation(
        std::make_unique<VerifierInstrumentation>(state, *this));
    // Load the dialects now, so that forked workers share them and the set of
    // loaded dialects does not depend on earlier cases.
    DialectRegistry dependentDialects;
    manager->getDependentDialects(dependentDialects);
    context.appendDialectRegistry(dependentDialects);
    for (StringRef dialect : dependentDialects.getDialectNames())
      context.getOrLoadDialect(dialect);
    managers[text] = std::move(manager);
    return llvm::Error::success();
  }

  CompileResult run(const Pipeline &pipeline, ModuleOp input) override {
    CompileResult result{input.clone()};
    if (!runIfPrepared(pipeline, result))
      runPassByPass(pipeline, result);
    return result;
  }

private:
  /// Avoids building a pass manager for a pipeline that may be run only once.
  void runPassByPass(const Pipeline &pipeline, CompileResult &result) {
    for (const Pipeline::Pass &pass : pipeline.getPasses()) {
      Pipeline singlePass(pass);
      if (llvm::Error error = prepare(singlePass)) {
        result.module = nullptr;
        result.failure = {.verdict = Verdict::Rejected,
                          .message = toString(std::move(error)),
                          .suspectPasses = {pass.name}};
        return;
      }
      runIfPrepared(singlePass, result);
      if (result.failure)
        return;
    }
  }

  bool runIfPrepared(const Pipeline &pipeline, CompileResult &result) {
    auto manager = managers.find(pipeline.str());
    if (manager == managers.end())
      return false;
    // Loading a library a second time means that the pipeline has restarted.
    for (const Pipeline::Pass &pass : pipeline.getPasses())
      if (pass.name == "transform-preload-library") {
        if (preloadedLibraries.contains(pass.options))
          resetState();
        preloadedLibraries.insert(pass.options);
      }
    runManager(*manager->second, result);
    return true;
  }

  void runManager(PassManager &manager, CompileResult &result) {
    FirstErrorHandler errorHandler(&context);
    ScopedDiagnosticHandler remarkHandler(
        &context, [&](mlir::Diagnostic &diagnostic) {
          if (diagnostic.getSeverity() != DiagnosticSeverity::Remark)
            return failure();
          result.remarks.push_back(
              {diagnostic.getLocation(), diagnostic.str()});
          return success();
        });
    state = {.passEffects = &result.passEffects};
    if (succeeded(manager.run(*result.module)))
      return;
    result.failure = state.failure.value_or(Diagnostic{Verdict::Rejected});
    result.failure->suspectPasses = {state.lastPass.str()};
    if (result.failure->verdict == Verdict::Rejected)
      result.failure->message =
          errorHandler.getMessage("the pass failed without a diagnostic");
    else // Destroying invalid IR may crash, so leak it.
      (void)result.module.release();
    result.module = nullptr;
  }

  MLIRContext &context;
  RunState state;
  llvm::StringMap<std::unique_ptr<PassManager>> managers;
  /// The options of the `transform-preload-library` passes that have run.
  llvm::StringSet<> preloadedLibraries;
};

} // namespace

std::unique_ptr<Compiler> createInProcessCompiler(MLIRContext &context) {
  return std::make_unique<InProcessCompiler>(context);
}

llvm::Error loadPlugins(const Plugins &plugins, MLIRContext &context) {
  for (const std::string &path : plugins.dialects) {
    llvm::Expected<DialectPlugin> plugin = DialectPlugin::load(path);
    if (!plugin)
      return plugin.takeError();
    DialectRegistry registry;
    plugin->registerDialectRegistryCallbacks(registry);
    context.appendDialectRegistry(registry);
  }
  for (const std::string &path : plugins.passes) {
    llvm::Expected<PassPlugin> plugin = PassPlugin::load(path);
    if (!plugin)
      return plugin.takeError();
    plugin->registerPassRegistryCallbacks();
  }
  return llvm::Error::success();
}

} // namespace redcheck::lowering
