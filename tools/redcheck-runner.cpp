#include "core/ReadFile.h"
#include "core/Shell.h"
#include "process/ipc/Channel.h"
#include "runners/drivers/Replay.h"

#include <CLI/CLI.hpp>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <unistd.h>

using namespace redcheck;
using namespace redcheck::runners;

namespace {

struct Options {
  std::vector<std::string> targets;
  std::string vulkanDeviceName;
  std::string bundlePath;
  std::string outputDirectory = "redcheck-out";
  unsigned timeoutSeconds = 60;

  OpenDriverResult openDriver(Target target) const {
    return target == Target::Cuda ? openCudaDriver()
                                  : openVulkanDriver(vulkanDeviceName);
  }
  bool hasTarget(Target target) const {
    return std::ranges::count(targets, stringifyTarget(target));
  }
};

int serveLaunches(const Options &options) {
  Channel channel(STDIN_FILENO);
  auto [driver, errorMessage, hasUnusableGpu] = options.openDriver(
      options.hasTarget(Target::Cuda) ? Target::Cuda : Target::Vulkan);
  channel.send(
      Handshake{driver ? std::optional(driver->getProfile()) : std::nullopt,
                errorMessage, hasUnusableGpu});
  while (auto launch =
             driver ? channel.receive<DeviceLaunch>() : std::nullopt) {
    std::optional<Fault> fault = driver->launch(*launch);
    channel.send(LaunchReply{fault, std::move(launch->buffers)});
  }
  return 0;
}

int printProfiles(const Options &options) {
  Profiles profiles;
  for (Target target : {Target::Cuda, Target::Vulkan}) {
    if (!options.targets.empty() && !options.hasTarget(target))
      continue;
    if (auto [driver, errorMessage, hasUnusableGpu] =
            options.openDriver(target);
        driver)
      profiles[target] = driver->getProfile();
    else
      std::cerr << "redcheck-runner: " << stringifyTarget(target) << ": "
                << errorMessage << "\n";
  }
  if (profiles.size() < std::max<size_t>(options.targets.size(), 1))
    return 2;
  std::cout << serializeProfiles(profiles);
  return 0;
}

void saveFailure(const BundledCase &failedCase, Target target,
                 const Options &options) {
  std::filesystem::create_directories(options.outputDirectory);
  std::string path = options.outputDirectory + "/" + failedCase.name + ".mlir";
  if (!(std::ofstream(path) << failedCase.file << std::flush))
    throw std::runtime_error("cannot write " + path);
  std::cout << "  to shrink it on a machine with redcheck and this device: "
               "redcheck shrink "
            << quotePathForShell(path) << " --target "
            << stringifyTarget(target) << "\n";
}

/// Reads and validates the bundle at `path`. Throws a `FileFormatError` that
/// names `path` on failure.
Bundle readBundle(const std::string &path) try {
  constexpr uint64_t kMaxBundleBytes = 4ULL << 30;
  FileContents file = readFile(path, kMaxBundleBytes);
  if (!file.errorMessage.empty())
    throw FileFormatError(file.errorMessage);
  return Bundle::read(file.bytes);
} catch (const FileFormatError &error) {
  throw FileFormatError(path + ": " + error.what());
}

int replayBundle(const Options &options) {
  using Status = ReplayResult::Status;
  Bundle bundle = readBundle(options.bundlePath);
  std::map<Status, size_t> totalCounts;
  for (const auto &[target, profile] : bundle.profiles) {
    if (!options.targets.empty() && !options.hasTarget(target))
      continue;
    std::map<Status, size_t> counts;
    std::string executor;
    replayCases(
        bundle, target, [&] { return options.openDriver(target); },
        options.timeoutSeconds,
        [&](size_t caseIndex, const ReplayResult &result) {
          ++counts[result.status];
          ++totalCounts[result.status];
          if (result.status == Status::Match) {
            executor = " on " + result.message;
          } else if (result.status == Status::NoDevice) {
            std::cerr << "redcheck-runner: error: " << stringifyTarget(target)
                      << ": " << result.message
                      << " (use --target to select the targets to replay)\n";
          } else {
            BundledCase failedCase = unpackCase(bundle.cases[caseIndex]);
            std::cout << failedCase.name << ": " << stringifyTarget(target)
                      << (result.status == Status::Mismatch
                              ? " disagrees: "
                              : " does not support this case: ")
                      << result.message << "\n";
            if (result.status == Status::Mismatch)
              saveFailure(failedCase, target, options);
          }
        });
    std::cout << stringifyTarget(target) << executor << ": "
              << counts[Status::Match] << " agree, " << counts[Status::Mismatch]
              << " disagree, " << counts[Status::Unsupported]
              << " unsupported\n";
  }
  if (totalCounts[Status::Mismatch] || totalCounts[Status::NoDevice])
    return totalCounts[Status::Mismatch] ? 1 : 2;
  return totalCounts[Status::Match] > totalCounts[Status::Unsupported] ? 0 : 3;
}

} // namespace

int main(int argc, char **argv) try {
  Options options;
  CLI::App app(
      "Runs redcheck's kernels on a machine that has only a GPU driver.",
      "redcheck-runner");
  app.set_version_flag("--version", "redcheck-runner " REDCHECK_VERSION);
  app.require_subcommand(1);
  auto addSubcommand = [&](const char *name, const char *help,
                           const std::string &example) {
    CLI::App *command = app.add_subcommand(name, help)
                            ->footer("Example:\n  redcheck-runner " + example);
    command
        ->add_option("--target", options.targets,
                     "Comma-separated targets: cuda, vulkan [all available]")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::IsMember({"cuda", "vulkan"}).description(""));
    command->add_option(
        "--vulkan-device", options.vulkanDeviceName,
        "Use the Vulkan device whose name contains this string");
    return command;
  };
  CLI::App *profileCommand = addSubcommand(
      "profile", "Print the capabilities and limits of the devices as JSON",
      "profile > device.json");
  CLI::App *replayCommand = addSubcommand(
      "replay", "Run the cases of a bundle and check their results",
      "replay night.bundle");
  replayCommand->add_option("BUNDLE", options.bundlePath)
      ->required()
      ->check(CLI::ExistingFile.description(""));
  replayCommand->add_option(
      "--out", options.outputDirectory,
      "Output directory for failing cases [redcheck-out]");
  replayCommand
      ->add_option("--timeout", options.timeoutSeconds,
                   "Timeout for each kernel launch [60s]")
      ->transform(CLI::AsNumberWithUnit(
                      std::map<std::string, unsigned>{{"s", 1}, {"m", 60}})
                      .description(""));
  addSubcommand("serve",
                "Launch kernels on behalf of the parent redcheck process",
                "serve")
      ->group("");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError &error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  return *profileCommand  ? printProfiles(options)
         : *replayCommand ? replayBundle(options)
                          : serveLaunches(options);
} catch (const std::exception &error) {
  std::cerr << "redcheck-runner: error: " << error.what() << "\n";
  return 2;
}
