#include "tools/redcheck/CommandLine.h"

#include "core/Shell.h"
#include "reports/Formats.h"
#include "testcase/ConfigOptions.h"

#include "llvm/ADT/StringExtras.h"

#include <CLI/CLI.hpp>

#include <charconv>
#include <regex>

namespace redcheck::cli {

/// Converts a duration such as "1h30m" to seconds.
static std::string convertDuration(std::string &text) {
  static const CLI::AsNumberWithUnit kConvertPart(std::map<std::string, double>{
      {"ms", 0.001}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}});
  static const std::regex kPartPattern(
      "[^a-zA-Z]+(e[0-9]+)?[a-zA-Z]*|[a-zA-Z]+");
  double seconds = 0;
  for (std::sregex_iterator match(text.begin(), text.end(), kPartPattern), end;
       match != end; ++match) {
    std::string part = match->str();
    if (std::string error = kConvertPart(part); !error.empty())
      return error;
    seconds += std::stod(part);
  }
  text = std::to_string(seconds);
  return "";
}

static std::optional<uint64_t> parseDecimal(std::string_view text) {
  uint64_t value = 0;
  auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end())
    return std::nullopt;
  return value;
}

/// CLI11 would read "-1" as a huge unsigned number, and "010" as octal.
static std::string normalizeDecimal(std::string &text) {
  std::optional<uint64_t> value = parseDecimal(text);
  if (!value)
    return "expected a whole number, not '" + text + "'";
  text = std::to_string(*value);
  return "";
}

static std::string checkPositive(const std::string &text) {
  return std::strtod(text.c_str(), nullptr) > 0
             ? ""
             : "expected more than 0, not " + text;
}

static CLI::Option *addNumber(CLI::App &command, const std::string &name,
                              auto &value, const std::string &help) {
  return command.add_option(name, value, help)
      ->type_name("N")
      ->transform(CLI::Validator(normalizeDecimal, ""));
}

static void addDuration(CLI::App &command, const std::string &name,
                        std::optional<double> &seconds,
                        const std::string &help) {
  command.add_option(name, seconds, help)
      ->type_name("TIME")
      ->transform(CLI::Validator(convertDuration, ""))
      ->check(checkPositive);
}

static CLI::Option *addString(CLI::App &command, const std::string &name,
                              const std::string &valueName, auto &value,
                              const std::string &help) {
  return command.add_option(name, value, help)->type_name(valueName);
}

/// Adds an option that takes one value each time that it occurs.
static CLI::Option *addRepeatable(CLI::App &command, const std::string &name,
                                  const std::string &valueName,
                                  std::vector<std::string> &values,
                                  const std::string &help) {
  return addString(command, name, valueName, values, help)
      ->allow_extra_args(false);
}

static void addJsonFlag(CLI::App &command, Options &options) {
  command.add_flag("--json", options.json, "Print one JSON object");
}

static void addDeviceOptions(CLI::App &command, Options &options) {
  CLI::Option *device =
      addString(command, "--vulkan-device", "NAME", options.vulkanDevice,
                "Use the Vulkan device whose name contains NAME");
  CLI::Option *emulate =
      command
          .add_flag("--emulate", options.emulate,
                    "Use the PTX emulator and lavapipe even with a GPU")
          ->excludes(device);
  command
      .add_flag(
          "--require-gpu", options.requireGpu,
          "Refuse to run cuda or vulkan on the PTX emulator or on the CPU")
      ->excludes(emulate);
  addJsonFlag(command, options);
}

static void addCompilerOptions(CLI::App &command, Options &options) {
  addString(command, "--opt", "TOOL", options.tool,
            "Test this mlir-opt-like program instead of the linked MLIR");
  addRepeatable(command, "--load-pass-plugin", "FILE", options.plugins,
                "Load passes into the compiler under test");
  addRepeatable(command, "--load-dialect-plugin", "FILE",
                options.dialectPlugins,
                "Load dialects into the compiler under test");
  addDuration(command, "--timeout", options.timeoutSeconds,
              "The time limit for each pass and each kernel launch [10s]");
  addDeviceOptions(command, options);
}

static void addConfigOption(CLI::App &command, const ConfigOption &option,
                            Options &options) {
  std::string flag = "--" + option.name.str();
  auto store = [&](const std::vector<std::string> &values) {
    options.configValues[option.name.str()] = values;
  };
  if (option.isFlag()) {
    command.add_flag_callback(
        flag, [=] { store({"true"}); }, option.help.str());
    return;
  }
  CLI::Option *added =
      option.isRepeatable
          ? command.add_option_function<std::vector<std::string>>(flag, store)
          : command.add_option_function<std::string>(
                flag, [=](const std::string &value) { store({value}); });
  added->description(option.help.str())
      ->type_name(option.valueName.str())
      ->allow_extra_args(false);
}

static void addConfigOptions(CLI::App &command, Options &options) {
  addString(
      command, "-p,--pipeline,--pass-pipeline", "PIPELINE", options.pipeline,
      "The passes under test, in MLIR's textual form or as mlir-opt flags");
  // Unknown flags name passes, as they do for mlir-opt.
  command.allow_extras();
  for (const ConfigOption &option : getConfigOptions())
    if (option.isOnCommandLine())
      addConfigOption(command, option, options);
  addCompilerOptions(command, options);
}

static void addJobsOption(CLI::App &command, Options &options) {
  addNumber(command, "-j,--jobs", options.jobCount,
            "The number of worker processes [one for each core]")
      ->check(CLI::Range(1, 1024).description(""));
}

static void addCorpusOptions(CLI::App &command, Options &options) {
  addRepeatable(command, "--corpus", "DIR", options.corpora,
                "A directory of your own cases, used with the shipped ones");
  command.add_flag("--no-shipped-corpus", options.noShippedCorpus,
                   "Ignore the shipped cases");
}

static CLI::Option *addInputFiles(CLI::App &command, Options &options) {
  return command
      .add_option("FILE", options.files,
                  "MLIR text or bytecode; - for standard input")
      ->required();
}

static void addEntryOption(CLI::App &command, Options &options,
                           const std::string &help) {
  addString(command, "--entry", "NAME", options.entry, help)
      ->transform([](const std::string &name) {
        return name.substr(name.starts_with('@'));
      });
}

/// Adds the options of the commands that judge a user's file.
static void addFileOptions(CLI::App &command, Options &options) {
  addEntryOption(command, options, "The function to check [each public one]");
  addString(command, "--reference", "FILE", options.reference,
            "Compare each function with the one of the same name in this file");
  addNumber(command, "--seed", options.seed,
            "The seed of the generated inputs [0]");
  addNumber(command, "--input-sets", options.inputSetCount,
            "The number of input sets for each function [depends on its cost]")
      ->check(CLI::Range(1, 1'000'000).description(""));
  addConfigOptions(command, options);
}

static void addResultOptions(CLI::App &command, Options &options) {
  addJobsOption(command, options);
  addString(command, "--out", "DIR", options.outputPath,
            "Where results are saved [for a campaign, a directory in "
            "redcheck-out]");
  addString(command, "--min-judged", "FRACTION", options.minJudged,
            "Exit 3 if a smaller fraction of the functions was judged [0.5]")
      ->check(CLI::Range(0.0, 1.0).description(""));
}

static void parseShard(const std::string &text, Options &options) {
  auto [indexText, countText] = llvm::StringRef(text).split('/');
  std::optional<uint64_t> index = parseDecimal(indexText);
  std::optional<uint64_t> count = parseDecimal(countText);
  if (!index || !count || index >= count)
    throw CLI::ValidationError(
        "--shard", "expected I/N with I from 0 to N-1, not '" + text + "'");
  options.shardIndex = *index;
  options.shardCount = *count;
}

static void addCampaignOptions(CLI::App &command, Options &options) {
  addNumber(command, "--seed", options.seed,
            "The seed that determines every case [for fuzz, random]");
  addNumber(command, "--cases", options.caseCount,
            "The number of cases [1000, unless --time is given]")
      ->check(checkPositive);
  addDuration(command, "--time", options.timeLimitSeconds,
              "How long to run, such as 60s or 8h");
  command.add_flag("--fail-fast", options.failFast,
                   "Stop at the first new finding");
  command
      .add_option_function<std::string>(
          "--shard",
          [&](const std::string &text) { parseShard(text, options); },
          "Run only the cases whose index is I modulo N")
      ->type_name("I/N");
  addNumber(command, "--min-changed", options.minChanged,
            "Exit 3 if your pipeline or stage changed fewer programs [1]");
  addRepeatable(command, "--passes", "FILE", options.passFiles,
                "A YAML file of your own passes for the pool");
  command.add_flag("--no-stock-passes", options.noStockPasses,
                   "Sample only the passes of --passes");
  addRepeatable(command, "--enable", "LIST", options.enabledFeatures,
                "Generator features that every case may use")
      ->delimiter(',');
  addRepeatable(command, "--disable", "LIST", options.disabledFeatures,
                "Generator features that no case may use")
      ->delimiter(',');
  addConfigOptions(command, options);
  addResultOptions(command, options);
  addCorpusOptions(command, options);
}

static void addCheckOptions(CLI::App &command, Options &options) {
  addInputFiles(command, options);
  addFileOptions(command, options);
  addResultOptions(command, options);
  addNumber(command, "--min-changed", options.minChanged,
            "With 0, accept a pass that never ran [1]");
}

static void addRunOptions(CLI::App &command, Options &options) {
  addInputFiles(command, options)->expected(1);
  addEntryOption(command, options, "The function to call [main]");
  addConfigOptions(command, options);
}

static void addGenOptions(CLI::App &command, Options &options) {
  addNumber(command, "--case", options.caseIndex, "The index of the case [0]");
  addNumber(command, "--input", options.inputSetIndex,
            "The input set that @main passes [depends on the case]");
  addCampaignOptions(command, options);
}

static void addShrinkOptions(CLI::App &command, Options &options) {
  addInputFiles(command, options)->expected(1);
  addFileOptions(command, options);
}

static void addReplayOptions(CLI::App &command, Options &options) {
  command.add_option("PATH", options.files,
                     "Case files, or directories of them [the corpus]");
  addString(command, "--junit", "FILE", options.junitPath,
            "Also write the results as JUnit XML");
  addCorpusOptions(command, options);
  addCompilerOptions(command, options);
  addJobsOption(command, options);
}

static void addCorpusAddOptions(CLI::App &corpus, Options &options) {
  CLI::App &command = *corpus.require_subcommand(1)->add_subcommand(
      "add", "Add a reproducer, or any failing file, as a known bug");
  addInputFiles(command, options);
  addRepeatable(command, "--corpus", "DIR", options.corpora,
                "The directory to add to [that of the shipped cases]")
      ->expected(1)
      ->allow_extra_args(false);
  addFileOptions(command, options);
}

static void addSideOptions(CLI::App &command, const std::string &name,
                           SideOptions &side) {
  addString(command, "--" + name + "-opt", "TOOL", side.tool,
            "Like --opt, only for " + name);
  addString(command, "--" + name + "-pipeline", "PIPELINE", side.pipeline,
            "Like --pipeline, only for " + name);
  addRepeatable(command, "--" + name + "-plugin", "FILE", side.plugins,
                "Like --load-pass-plugin, only for " + name);
}

static void addCompareOptions(CLI::App &command, Options &options) {
  addSideOptions(command, "base", options.base);
  addSideOptions(command, "head", options.head);
  addCampaignOptions(command, options);
}

static void addReportOptions(CLI::App &command, Options &options) {
  command
      .add_option("DIR", options.files,
                  "The campaign directory, or a parent of which it is the most "
                  "recent subdirectory")
      ->required()
      ->expected(1);
  std::vector<std::string> names;
  for (const reports::ReportFormat &format : reports::kReportFormats)
    names.emplace_back(format.name);
  command
      .add_option_function<std::string>(
          "--format",
          [&options, names](const std::string &name) {
            options.reportFormatIndex =
                std::ranges::find(names, name) - names.begin();
          },
          "The output format [" + names.front() + "]")
      ->type_name("FORMAT")
      ->check(CLI::IsMember(names));
  addString(command, "-o", "FILE", options.outputPath, "Write to this file");
}

static void addMergeOptions(CLI::App &command, Options &options) {
  command.add_option("DIR", options.files, "The directories of the shards")
      ->required();
  addString(command, "--out", "DIR", options.outputPath,
            "The directory for the merged campaign")
      ->required();
  addJsonFlag(command, options);
}

static void addBundleOptions(CLI::App &command, Options &options) {
  addString(command, "--profile", "FILE", options.profilePath,
            "The output of `redcheck-runner profile` [the local devices]");
  addCampaignOptions(command, options);
  command.get_option("--out")
      ->description("The file to write")
      ->type_name("PATH")
      ->required();
}

namespace {

struct Command {
  const char *name;
  const char *description;
  const char *exampleArguments;
  void (*addOptions)(CLI::App &, Options &);
  CommandFunction run;
};

} // namespace

static constexpr auto kCommands = std::to_array<Command>({
    {"fuzz", "Check generated programs",
     "--time 60s --pipeline 'func.func(affine-loop-unroll)'",
     addCampaignOptions, runFuzzCommand},
    {"check", "Check your own programs, or a saved failure",
     "kernel.mlir --pipeline canonicalize --target interp,cuda",
     addCheckOptions, runCheckCommand},
    {"run", "Execute a program written for mlir-runner",
     "all-reduce.mlir --target cuda", addRunOptions, runRunCommand},
    {"gen", "Print a generated case as a program for mlir-runner",
     "--seed 1 --case 17", addGenOptions, runGenCommand},
    {"shrink", "Minimise a failing program, and print it",
     "kernel.mlir --pipeline canonicalize,cse > small.mlir", addShrinkOptions,
     runShrinkCommand},
    {"replay", "Check that the cases of a corpus give the expected verdicts",
     "--opt build/bin/mlir-opt --junit corpus.xml", addReplayOptions,
     runReplayCommand},
    {"corpus", "Manage a corpus",
     "add redcheck-out/ID/CASE.mlir --corpus my-bugs", addCorpusAddOptions,
     runCorpusAddCommand},
    {"compare", "Report what a change to a compiler breaks and fixes",
     "--base-opt old/bin/mlir-opt --head-opt new/bin/mlir-opt --pipeline cse",
     addCompareOptions, runCompareCommand},
    {"report", "Show the stored results of a campaign",
     "redcheck-out --format html -o report.html", addReportOptions,
     runReportCommand},
    {"merge", "Merge the shards of a campaign", "night/shard-* --out night/all",
     addMergeOptions, runMergeCommand},
    {"bundle", "Compile cases for `redcheck-runner replay`",
     "--profile device.json --cases 2000 --out night.bundle", addBundleOptions,
     runBundleCommand},
    {"doctor", "List the targets that work here, and their devices", "",
     addDeviceOptions, runDoctorCommand},
});

/// Builds the pipeline from the flags that are not options of redcheck.
static void parsePassFlags(std::vector<std::string> flags, Options &options) {
  // These mlir-opt flags enable behaviour that is always on in redcheck.
  static const std::regex kImpliedFlag(
      "--?(split-input-file|allow-unregistered-dialect|verify-each|"
      "mlir-disable-threading)");
  std::erase_if(flags, [](const std::string &flag) {
    return std::regex_match(flag, kImpliedFlag);
  });
  if (flags.empty())
    return;
  if (options.pipeline ||
      !std::ranges::all_of(
          flags, [](const std::string &flag) { return flag.starts_with('-'); }))
    throw CLI::ExtrasError(flags);
  for (std::string &flag : flags)
    if (size_t equals = flag.find('='); equals != std::string::npos)
      flag = flag.substr(0, equals) + quoteForShell(flag.substr(equals));
  options.pipeline = llvm::join(flags, " ");
}

std::variant<Invocation, ExitStatus>
parseCommandLine(int argc, char **argv, const std::string &version) {
  Invocation invocation{.options = {.programName = argv[0]}};
  CLI::App app("Finds wrong code in MLIR's lowering of reduction loops.",
               "redcheck");
  app.set_version_flag("--version", version);
  app.require_subcommand(0, 1);
  app.footer("Exit status: 0 nothing wrong, 1 a finding, 2 bad usage, input or "
             "environment, or an internal error,\n"
             "3 too little was judged.");
  for (const Command &command : kCommands) {
    CLI::App *subcommand =
        app.add_subcommand(command.name, command.description);
    subcommand->footer(std::string("Example:\n  redcheck ") + command.name +
                       " " + command.exampleArguments);
    subcommand->callback([&] { invocation.command = command.run; });
    command.addOptions(*subcommand, invocation.options);
  }
  try {
    app.parse(argc, argv);
    parsePassFlags(app.remaining(/*recurse=*/true), invocation.options);
  } catch (const CLI::ParseError &error) {
    return app.exit(error) == 0 ? kExitSuccess : kExitError;
  }
  if (!app.get_subcommands().empty())
    return invocation;
  std::cerr << app.help();
  return kExitError;
}

} // namespace redcheck::cli
