#include "shrinker/Steps.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace redcheck::shrinker {

using PassList = std::vector<lowering::Pipeline::Pass>;

static bool isUnrelatedPass(const Shrinker &shrinker,
                            const lowering::Pipeline::Pass &pass) {
  return !shrinker.getDiagnostic().isSuspect(pass.name);
}

/// Removes all passes that are not suspects at once.
bool removeUnrelatedPasses(Shrinker &shrinker) {
  return shrinker.tryChange([&](TestCase &candidate) {
    PassList passes = candidate.config.pipeline.getPasses();
    size_t removedCount = std::erase_if(
        passes, std::bind_front(isUnrelatedPass, std::cref(shrinker)));
    candidate.config.pipeline = lowering::Pipeline(passes);
    return removedCount > 0;
  });
}

/// Returns simpler forms of the pass option "name=value". An empty string
/// removes the option.
static std::vector<std::string> getSimplerOptions(llvm::StringRef option) {
  constexpr uint64_t kMaxSmallValue = 4;
  auto [name, value] = option.split('=');
  std::vector<std::string> alternatives;
  if (int64_t number = 0; !value.getAsInteger(10, number))
    for (uint64_t smaller = 2;
         smaller < uint64_t(number) && smaller <= kMaxSmallValue; ++smaller)
      alternatives.push_back(llvm::formatv("{0}={1}", name, smaller));
  auto elements = llvm::to_vector(llvm::split(value, ','));
  if (elements.size() > 1 && !value.contains('{'))
    for (size_t index = elements.size(); index-- > 0;) {
      auto remaining = elements;
      remaining.erase(remaining.begin() + index);
      alternatives.push_back(
          llvm::formatv("{0}={1}", name, llvm::join(remaining, ",")));
    }
  // Keep a small factor or size, since the default is usually larger.
  bool isSmallNumber =
      value.size() == 1 && llvm::isDigit(value.front()) && value > "1";
  if (!isSmallNumber)
    alternatives.emplace_back();
  return alternatives;
}

namespace {

/// Shrinks the user's pipeline, or the replacement of one stage.
class PipelineShrinker {
public:
  PipelineShrinker(Shrinker &shrinker, std::optional<lowering::Stage> stage)
      : shrinker(shrinker), stage(stage) {}

  bool run() {
    bool isChanged = false;
    for (size_t index = getPasses().size(); index-- > 0;)
      isChanged |= removePass(index) || simplifyOptions(index);
    return isChanged;
  }

private:
  PassList getPasses() const {
    const TestConfig &config = shrinker.getBest().config;
    return (stage ? config.stageReplacements.at(*stage) : config.pipeline)
        .getPasses();
  }

  bool tryPasses(const PassList &passes) {
    return shrinker.tryChange([&](TestCase &candidate) {
      TestConfig &config = candidate.config;
      (stage ? config.stageReplacements[*stage] : config.pipeline) =
          lowering::Pipeline(passes);
      return true;
    });
  }

  /// Does not try to remove the last suspect.
  bool removePass(size_t index) {
    auto isUnrelated = std::bind_front(isUnrelatedPass, std::cref(shrinker));
    PassList passes = getPasses();
    bool isSuspect = !isUnrelated(passes[index]);
    passes.erase(passes.begin() + index);
    return !(isSuspect && llvm::all_of(passes, isUnrelated)) &&
           tryPasses(passes);
  }

  bool simplifyOptions(size_t passIndex) {
    bool isChanged = false;
    for (size_t index = getPasses()[passIndex].splitOptions().size();
         index-- > 0;) {
      auto tryOption = [&](const std::string &option) {
        PassList passes = getPasses();
        std::vector<std::string> options = passes[passIndex].splitOptions();
        options[index] = option;
        std::erase(options, "");
        passes[passIndex].options =
            options.empty() ? "" : "{" + llvm::join(options, " ") + "}";
        return tryPasses(passes);
      };
      isChanged |= llvm::any_of(
          getSimplerOptions(getPasses()[passIndex].splitOptions()[index]),
          tryOption);
    }
    return isChanged;
  }

  Shrinker &shrinker;
  std::optional<lowering::Stage> stage;
};

} // namespace

/// Removes stage replacements and single passes, and simplifies pass options.
bool shrinkPipelines(Shrinker &shrinker) {
  bool isChanged = PipelineShrinker(shrinker, std::nullopt).run();
  for (lowering::Stage stage : llvm::to_vector(llvm::make_first_range(
           shrinker.getBest().config.stageReplacements))) {
    bool isRemoved = shrinker.tryChange([&](TestCase &candidate) {
      return candidate.config.stageReplacements.erase(stage);
    });
    isChanged |= isRemoved || PipelineShrinker(shrinker, stage).run();
  }
  return isChanged;
}

} // namespace redcheck::shrinker
