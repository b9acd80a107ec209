#include "tools/redcheck/SharedOptions.h"

#include "core/Error.h"
#include "testcase/ConfigOptions.h"
#include "testcase/Expectation.h"
#include "tools/redcheck/RepeatCommand.h"

#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Threading.h"

namespace redcheck::cli {

harness::ToolchainOptions getToolchainOptions(const Options &options) {
  return {.tool = options.tool,
          .plugins = {options.plugins, options.dialectPlugins},
          .devices = {.runnerPath = options.getRunnerPath(),
                      .vulkanDevice = options.vulkanDevice,
                      .emulate = options.emulate,
                      .requireGpu = options.requireGpu},
          .dialects = options.dialects,
          .checkCommand = getCheckArguments(options)};
}

Seconds getTimeout(const Options &options) {
  return options.timeoutSeconds ? Seconds(*options.timeoutSeconds)
                                : campaign::Campaign().timeout;
}

llvm::Error applyConfigOptions(const Options &options,
                               llvm::StringRef defaultTargets,
                               TestConfig &config) {
  // A pipeline on the command line replaces all passes under test of a header.
  if (options.pipeline) {
    config.afterStage.reset();
    config.stageReplacements.clear();
    if (llvm::Error error = lowering::Pipeline::parse(*options.pipeline)
                                .moveInto(config.pipeline))
      return error;
  }
  for (const auto &[name, values] : options.configValues)
    for (const std::string &value : values)
      if (llvm::Error error = findConfigOption(name)->parse(value, config))
        return createError("--{0}: {1}", name, toString(std::move(error)));
  if (!config.targets.empty())
    return llvm::Error::success();
  return parseTargets(defaultTargets).moveInto(config.targets);
}

campaign::Campaign makeBaseCampaign(const Options &options) {
  return {.workerCount = options.jobCount.value_or(
              llvm::hardware_concurrency().compute_thread_count()),
          .timeout = getTimeout(options)};
}

void addTargets(const TestConfig &config, harness::Toolchain &toolchain,
                results::Summary &summary) {
  for (Target target : config.targets) {
    const DeviceProfile &device =
        llvm::cantFail(toolchain.getExecutor(target)).profile;
    summary.targets[target].executor = device.executor;
    summary.targets[target].description = device.description;
  }
}

std::set<std::string> getPassesToRun(const TestConfig &config,
                                     const harness::Toolchain &toolchain) {
  // An external compiler does not report which passes of a pipeline ran.
  if (toolchain.hasExternalCompiler() && config.pipeline.getPasses().size() > 1)
    return {};
  std::set<std::string> names;
  for (const lowering::Pipeline::Pass &pass : config.pipeline.getPasses())
    // A registered pipeline runs passes of other names.
    if (!mlir::PassPipelineInfo::lookup(pass.name))
      names.insert(pass.name);
  return names;
}

reports::Provenance getProvenance(const Options &options,
                                  harness::Toolchain &toolchain) {
  return {.compilerVersion = toolchain.getCompilerUnderTest().getVersion(),
          .plugins = {options.plugins, options.dialectPlugins}};
}

unsigned getMajorVersionUnderTest(harness::Toolchain &toolchain) {
  return parseMajorVersion(toolchain.getCompilerUnderTest().getVersion());
}

std::vector<std::string> getCorpusDirectories(const Options &options) {
  std::vector<std::string> directories = options.corpora;
  if (options.noShippedCorpus)
    return directories;
  // In a build directory, the shipped corpus is a link into the source tree.
  std::string shipped = options.getDataDirectory() + "/corpus";
  llvm::SmallString<128> resolved;
  directories.push_back(llvm::sys::fs::real_path(shipped, resolved)
                            ? shipped
                            : std::string(resolved));
  return directories;
}

std::vector<std::string> getCompilerFiles(const Options &options) {
  std::vector<std::string> files = options.plugins;
  llvm::append_range(files, options.dialectPlugins);
  if (!options.tool.empty())
    if (auto path = llvm::sys::findProgramByName(options.tool))
      files.push_back(*path);
  return files;
}

std::vector<std::string> getInputPaths(const Options &options) {
  std::vector<std::string> paths = getCompilerFiles(options);
  llvm::append_values(paths, options.profilePath, options.reference,
                      options.getShippedPassPool());
  llvm::append_range(paths, options.files);
  llvm::append_range(paths, options.passFiles);
  return paths;
}

} // namespace redcheck::cli
