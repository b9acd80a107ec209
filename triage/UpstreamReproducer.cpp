#include "triage/UpstreamReproducer.h"

#include "generator/MainFunction.h"
#include "runners/ProgramOutput.h"

#include "llvm/ADT/StringExtras.h"

namespace redcheck::triage {

/// Runs `testCase` and returns the lines that it prints, except for blank lines
/// and those with an address. Returns nothing if the run fails.
static std::optional<std::vector<std::string>>
getPrintedLines(const TestCase &testCase, harness::Sandbox &sandbox) {
  std::optional<Outcome> outcome = sandbox.run(testCase).outcome;
  if (!outcome || outcome->fault)
    return std::nullopt;
  std::string text = runners::formatPrints(outcome->prints);
  std::vector<std::string> lines;
  for (llvm::StringRef line : llvm::split(text, '\n'))
    if (!line.trim().empty() && !line.contains("base@"))
      lines.emplace_back(line.trim());
  return lines;
}

/// Returns a function `name` that calls the entry of `reproducer`, and prints
/// its results and the mismatching argument.
static std::optional<std::string> emitCaller(const TestCase &reproducer,
                                             const Diagnostic &failure,
                                             mlir::ModuleOp module,
                                             llvm::StringRef name) {
  std::optional<oracle::FunctionSignature> function = expectedToStdOptional(
      oracle::getFunctionSignature(module, reproducer.entry));
  if (!function)
    return std::nullopt;
  generator::Call call{reproducer.entry, function->parameters,
                       function->results, reproducer.inputs.front()};
  if (failure.mismatch && failure.mismatch->argumentIndex)
    call.printedArguments = {*failure.mismatch->argumentIndex};
  return emitMain(call, name);
}

/// Returns `testCase` after `pipeline` and the upstream lowering, for the JIT.
static TestCase lowerForJit(TestCase testCase,
                            const lowering::Pipeline &pipeline,
                            harness::Sandbox &sandbox) {
  std::vector<lowering::Pipeline::Pass> passes = pipeline.getPasses();
  llvm::append_range(
      passes,
      cantFail(lowering::Pipeline::parse(kUpstreamLowering)).getPasses());
  testCase.config.pipeline = lowering::Pipeline(passes);
  testCase.source = sandbox.lower({testCase}, passes.size());
  testCase.config = {.targets = {Target::Cpu}};
  return testCase;
}

std::optional<UpstreamReproducer>
findUpstreamReproducer(const TestCase &reproducer, const Diagnostic &failure,
                       harness::Sandbox &sandbox) {
  constexpr size_t kMaxExpectedLines = 40;
  // A race may not reproduce, and upstream tools do not include the reference
  // lowering.
  if (failure.verdict != Verdict::Miscompile || !failure.race.empty() ||
      reproducer.config.isLowered() || reproducer.config.aliasArgs ||
      !reproducer.reference.empty() || reproducer.inputs.empty())
    return std::nullopt;
  lowering::OwnedModule module = cantFail(lowering::parseModule(
      reproducer.source, "", sandbox.toolchain.getContext()));
  std::string entry = module->lookupSymbol("main") ? "print_main" : "main";
  std::optional<std::string> code =
      emitCaller(reproducer, failure, *module, entry);
  if (!code)
    return std::nullopt;

  // If `emitMain` does not support the types, the text fails to parse.
  TestCase interpreted{.source = reproducer.source + *code,
                       .config = {.targets = {Target::Interp}},
                       .entry = entry};
  auto expected = getPrintedLines(interpreted, sandbox);
  TestCase compiled =
      lowerForJit(interpreted, reproducer.config.pipeline, sandbox);
  auto actual = compiled.source.empty() ? std::nullopt
                                        : getPrintedLines(compiled, sandbox);
  // The miscompiled code may have corrupted the process.
  sandbox.restartProcess();
  if (!expected || !actual || expected == actual || expected->empty() ||
      expected->size() > kMaxExpectedLines)
    return std::nullopt;
  return UpstreamReproducer{entry, *code, *expected};
}

} // namespace redcheck::triage
