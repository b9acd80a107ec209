#include "reports/Reproducer.h"

#include "core/Shell.h"
#include "reports/Markdown.h"
#include "reports/Phrases.h"
#include "testcase/CaseHeader.h"
#include "testcase/ConfigOptions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FormatVariadic.h"

namespace redcheck::reports {

/// Returns " flag=value", quoted for the shell and for lit.
static std::string formatLitFlag(llvm::StringRef flag, std::string_view value) {
  std::string quoted = quoteForShell(value);
  return llvm::formatv(
      " {0}={1}", flag,
      llvm::join(llvm::to_vector(llvm::split(quoted, '%')), "%%"));
}

/// True if `mlir-opt` alone shows the failure, with no execution or lowering.
static bool failsInMlirOpt(const Failure &failure) {
  const Diagnostic &diagnostic = failure.result.diagnostic;
  const TestConfig &config = failure.reproducer->config;
  return failure.result.executor.empty() && !diagnostic.inputSetIndex &&
         !config.isLowered() && !diagnostic.suspectPasses.empty() &&
         llvm::all_of(diagnostic.suspectPasses, [&](const std::string &pass) {
           return config.pipeline.contains(pass);
         });
}

/// Returns the commands of a lit pipeline of upstream tools that fails on `%s`,
/// or none if those tools cannot show the failure.
static std::vector<std::string>
getUpstreamCommands(const Failure &failure, const Provenance &provenance) {
  std::string compile = "mlir-opt %s";
  for (const auto &[flag, plugin] : provenance.plugins.getFlags())
    compile += formatLitFlag(flag, plugin);
  compile += formatLitFlag("--pass-pipeline",
                           failure.reproducer->config.pipeline.str());
  if (failsInMlirOpt(failure))
    return {compile};
  if (!failure.upstream)
    return {};
  return {compile,
          "mlir-opt" + formatLitFlag("--pass-pipeline", kUpstreamLowering),
          "mlir-runner -e " + failure.upstream->entry +
              " -entry-point-result=void "
              "-shared-libs=%mlir_runner_utils,%mlir_c_runner_utils",
          "FileCheck %s --match-full-lines"};
}

/// Returns the RUN lines, the program and the CHECK lines.
static std::string formatLitTest(const Failure &failure,
                                 const Provenance &provenance) {
  std::vector<std::string> commands = getUpstreamCommands(failure, provenance);
  std::string text =
      commands.empty()
          ? "// No command with only upstream tools was found that shows this "
            "failure.\n// RUN: redcheck check %s"
          : "// RUN: " + llvm::join(commands, " | \\\n// RUN:   ");
  text += "\n\n" + failure.reproducer->source;
  if (!failure.upstream)
    return text;
  text += "\n" + failure.upstream->code + "\n";
  // FileCheck would read "[[" as the start of a variable.
  for (auto [index, line] : llvm::enumerate(failure.upstream->expectedLines))
    text += llvm::formatv(
        "// CHECK{0}{1}: {2}\n", index ? "-NEXT" : "",
        llvm::StringRef(line).contains("[[") ? "{LITERAL}" : "", line);
  return text;
}

static std::string formatCompilerName(const Provenance &provenance) {
  return provenance.compilerVersion.empty()
             ? "a compiler of unknown version"
             : "MLIR " + provenance.compilerVersion;
}

std::string formatReproducer(const Failure &failure,
                             const Provenance &provenance) {
  const Diagnostic &diagnostic = failure.result.diagnostic;
  unsigned majorVersion = provenance.compilerVersion.empty()
                              ? LLVM_VERSION_MAJOR
                              : parseMajorVersion(provenance.compilerVersion);
  std::string text = formatHeader(
      *failure.reproducer, {.verdicts = {{majorVersion, diagnostic.verdict}},
                            .failingPasses = diagnostic.suspectPasses,
                            .signature = failure.signature,
                            .crashSignature = diagnostic.crashSignature,
                            .isFlaky = diagnostic.isFlaky});
  text += formatHeaderLine("observed", diagnostic.format());
  text += formatHeaderLine(
      "found",
      llvm::formatv("by redcheck {0} in {1}, from {2}", REDCHECK_VERSION,
                    formatCompilerName(provenance), provenance.caseName)
          .str());
  if (!provenance.command.empty())
    text += formatHeaderLine("repeat with", provenance.command);
  return text + "\n" + formatLitTest(failure, provenance);
}

/// Returns the paragraphs that qualify a failure.
static std::string formatNotes(const Failure &failure) {
  std::string text;
  if (!failure.result.executor.empty())
    text += "The output was executed by: " + failure.result.executor + ".\n\n";
  for (const ConfigOption &option : getConfigOptions())
    if (!option.reportNote.empty() &&
        !option.isDefault(failure.reproducer->config))
      text += option.reportNote.str() + "\n\n";
  if (failure.unshrunkCaseIndex)
    text += "The run ended before it was shrunk: use `redcheck shrink` on the "
            "reproducer.\n\n";
  if (failure.result.diagnostic.isFlaky)
    text += "It does not happen every time.\n\n";
  return text;
}

std::string formatBugReport(const Failure &failure,
                            const Provenance &provenance) {
  auto details = results::FailureDetails::fromResult(failure.result);
  std::erase_if(details.passes, [](char c) { return c == '`' || c == '\n'; });
  std::string description = llvm::formatv(
      "  {0}\n  pipeline: {1}\n{2}", formatCompilerName(provenance),
      failure.reproducer->config.pipeline.str(), formatDetails(details));
  std::string text = llvm::formatv(
      "# [mlir] `{0}`: {1}\n\n"
      "Found by a fuzzer (redcheck) and reduced automatically. No person has "
      "checked this draft.\n\n"
      "## What happens\n\n{2}{3}"
      "## Input\n\n{4}",
      details.passes, stringifyVerdict(details.verdict),
      formatCodeBlock("", description), formatNotes(failure),
      formatCodeBlock("mlir", formatLitTest(failure, provenance)));
  if (!failure.output.empty())
    text +=
        "## Output of the pass\n\n" + formatCodeBlock("mlir", failure.output);
  text.pop_back();
  return text;
}

} // namespace redcheck::reports
