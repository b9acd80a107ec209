#include "triage/FailureMinimizer.h"

#include "harness/GeneratedCase.h"
#include "harness/StepPlan.h"
#include "shrinker/Steps.h"
#include "triage/FailureSignature.h"
#include "triage/FlakinessCheck.h"
#include "triage/NarrowCase.h"
#include "triage/UpstreamReproducer.h"

#include "llvm/Support/SaveAndRestore.h"

namespace redcheck::triage {

/// A shrinker with its interestingness test.
struct FailureMinimizer::Search {
  Search(FailureMinimizer &minimizer, const CheckRequest &initial,
         const CheckResult &result)
      : test(minimizer.cache, initial, result, minimizer.condition),
        shrinker(initial.testCase, test, minimizer.budget,
                 minimizer.sandbox.toolchain.getContext()) {}
  Search(const Search &) = delete;
  Search &operator=(const Search &) = delete;

  CheckRequest getBest() const {
    return {shrinker.getBest(), test.getOptions()};
  }
  uint64_t hashBestCase() const {
    return hashTestCase(shrinker.getBest(), test.getOptions());
  }

  SameFailureTest test;
  shrinker::Shrinker shrinker;
};

FailureMinimizer::Search
FailureMinimizer::startSearch(const CheckRequest &request,
                              const CheckResult &result) {
  return {
      *this,
      request.testCase.reference.empty()
          ? narrowToFailure(request, result)
          : narrowAndReprint(request, result, sandbox.toolchain.getContext()),
      result};
}

/// While a hang is shrunk, many candidates time out, so the timeout is reduced.
static Seconds getShrinkTimeout(const Diagnostic &failure, Seconds timeout) {
  return failure.verdict == Verdict::Hang
             ? std::min(timeout, std::max(timeout / 20, Seconds(0.25)))
             : timeout;
}

static TestCase replaceProgram(TestCase testCase,
                               const generator::SourceProgram &program) {
  harness::setGeneratedSource(testCase, program, program.makeShrinkInputs());
  return testCase;
}

/// Returns the candidates that follow from `firstIndex` on if none is adopted.
static std::vector<CheckRequest>
getUpcomingCandidates(const CheckRequest &best,
                      const generator::SourceProgram &program,
                      size_t firstIndex) {
  constexpr size_t kLookahead = 12;
  std::vector<CheckRequest> candidates;
  for (size_t index = firstIndex; index < firstIndex + kLookahead; ++index)
    if (generator::SourceProgramPtr shrink = program.getShrink(index))
      candidates.push_back(
          {replaceProgram(best.testCase, *shrink), best.options});
  return candidates;
}

/// Returns the hashes of the states that the search visited, or an empty vector
/// if the failure did not recur. The search stops at a state that the
/// deduplicator has recorded.
std::vector<uint64_t>
FailureMinimizer::shrinkSourceProgram(Search &search,
                                      const TestCase &testCase) {
  const Diagnostic failure = search.test.getDiagnostic();
  llvm::SaveAndRestore timeout(sandbox.timeout,
                               getShrinkTimeout(failure, sandbox.timeout));
  generator::SourceProgramPtr program = testCase.program->specializeToInputs(
      search.shrinker.getBest().inputs.front(),
      failure.inputSetIndex.value_or(0));
  std::vector<uint64_t> states;
  auto isKnownState = [&] {
    return !states.empty() && deduplicator.findShrinkResult(states.back());
  };
  auto tryShrink = [&](const generator::SourceProgramPtr &shrink,
                       size_t shrinkIndex) {
    TestCase candidate = replaceProgram(search.shrinker.getBest(), *shrink);
    // A batch saves nothing if the candidates crash or hang.
    if (failure.verdict != Verdict::Crash && failure.verdict != Verdict::Hang &&
        cache.needsExternalCompiler(candidate, search.test.getOptions()))
      cache.precompileCandidates(
          getUpcomingCandidates(search.getBest(), *program, shrinkIndex));
    bool hasNewCombiner =
        !std::ranges::includes(program->getCombiners(), shrink->getCombiners());
    if (!search.shrinker.tryCandidate(std::move(candidate),
                                      hasNewCombiner
                                          ? shrinker::ChangeKind::Substitution
                                          : shrinker::ChangeKind::Removal))
      return false;
    program = shrink;
    // The rest of the search depends only on the case and the shrink index.
    states.push_back(search.hashBestCase() + shrinkIndex + 1);
    return true;
  };

  shrinker::switchToInterpreter(search.shrinker);
  shrinker::removeUnrelatedPasses(search.shrinker);
  generator::minimize(program, tryShrink, isKnownState);
  if (states.empty() && !tryShrink(program, 0))
    return {};
  while (!isKnownState() &&
         shrinker::runPhase(search.shrinker, shrinker::Phase::Config))
    generator::minimize(program, tryShrink, isKnownState);
  if (!isKnownState())
    states.push_back(search.hashBestCase());
  return states;
}

std::optional<Failure>
FailureMinimizer::shrinkGeneratedCase(const CheckRequest &request,
                                      const CheckResult &result) {
  Search search = startSearch(request, result);
  std::vector<uint64_t> states = shrinkSourceProgram(search, request.testCase);
  if (states.empty())
    return std::nullopt;
  std::shared_ptr<const Failure> failure =
      deduplicator.findShrinkResult(states.back());
  if (!failure)
    failure = std::make_shared<Failure>(
        shrinkCase(search.getBest(), search.test.getResult()));
  const Diagnostic &diagnostic = failure->result.diagnostic;
  // The cached results may come from a corrupted process.
  if (diagnostic.isFlaky && diagnostic.crashSignature.empty()) {
    cache.clear();
    return std::nullopt;
  }
  deduplicator.addShrinkResult(states, failure);
  return *failure;
}

bool FailureMinimizer::tryIsolatingSuspects(Search &search) {
  const CheckRequest original = search.getBest();
  const Diagnostic failure = search.test.getDiagnostic();
  const TestConfig &config = original.testCase.config;
  std::vector<harness::PipelineStep> steps = harness::planSinglePasses(
      config, config.targets.front(), sandbox.toolchain);
  auto getPass = [](const harness::PipelineStep &step) {
    return step.pipeline.getPasses().front();
  };
  auto isSuspect = [&](const harness::PipelineStep &step) {
    return failure.isSuspect(getPass(step).name) &&
           (step.isUnderTest || !sandbox.toolchain.hasExternalCompiler());
  };
  // Try the shortest pass sequences that start and end with a suspect.
  for (size_t count = 1; count <= steps.size(); ++count)
    for (size_t first = 0; first + count <= steps.size(); ++first) {
      auto sequence = llvm::ArrayRef(steps).slice(first, count);
      if (!isSuspect(sequence.front()) || !isSuspect(sequence.back()))
        continue;
      TestCase candidate = original.testCase;
      candidate.source = sandbox.lower(original, first);
      candidate.config.afterStage.reset();
      candidate.config.stageReplacements.clear();
      candidate.config.pipeline =
          lowering::Pipeline(llvm::map_to_vector(sequence, getPass));
      if (!candidate.source.empty() &&
          search.shrinker.tryCandidate(std::move(candidate),
                                       shrinker::ChangeKind::Isolation))
        return true;
    }
  return false;
}

std::optional<CheckRequest>
FailureMinimizer::isolateSuspects(const CheckRequest &request,
                                  const CheckResult &result) {
  Search search = startSearch(request, result);
  if (!tryIsolatingSuspects(search))
    return std::nullopt;
  return search.getBest();
}

/// The IR between the conversion and the back end cannot be interpreted. The
/// back end is at fault if the case passes at its other optimization level.
std::vector<std::string>
FailureMinimizer::refineBackEndSuspects(const CheckRequest &request,
                                        const CheckResult &result) {
  const Diagnostic &failure = result.diagnostic;
  if (!getTargetInfo(result.executedTarget).hasOptimizationLevels ||
      failure.verdict != Verdict::Miscompile || !failure.isExecutorOnly ||
      request.testCase.config.stageReplacements.contains(
          lowering::Stage::Codegen))
    return failure.suspectPasses;
  CheckRequest otherLevel = request;
  otherLevel.testCase.config.optimize ^= true;
  if (sandbox.check(otherLevel).diagnostic.verdict == Verdict::Pass)
    return {"codegen"};
  if (failure.suspectPasses == std::vector<std::string>{"convert", "codegen"})
    return {"convert"};
  return failure.suspectPasses;
}

Failure FailureMinimizer::makeFailure(const Search &search) {
  const TestCase &reproducer = search.shrinker.getBest();
  const lowering::Pipeline &pipeline = reproducer.config.pipeline;
  CheckRequest request{
      reproducer,
      {.useInProcessCompiler = search.test.getOptions().useInProcessCompiler}};
  Failure failure{search.test.getResult(), pipeline, reproducer};
  Diagnostic &diagnostic = failure.result.diagnostic;
  diagnostic.suspectPasses = refineBackEndSuspects(request, failure.result);
  if (diagnostic.inputSetIndex && !reproducer.config.afterStage &&
      !pipeline.empty())
    failure.output = sandbox.lower(request, pipeline.getPasses().size());
  failure.signature = computeSignature(failure, sandbox.toolchain.getContext());
  return failure;
}

Failure FailureMinimizer::shrinkCase(const CheckRequest &request,
                                     const CheckResult &result) {
  Search search = startSearch(request, result);
  Clock::time_point start = Clock::now();
  {
    llvm::SaveAndRestore timeout(
        sandbox.timeout, getShrinkTimeout(result.diagnostic, sandbox.timeout));
    // Reprint the program, since the steps compare printed text.
    search.shrinker.tryChange([&](TestCase &candidate) {
      candidate.source = sandbox.lower(search.getBest(), /*passCount=*/0);
      return true;
    });
    shrinker::runPhase(search.shrinker, shrinker::Phase::Config);
    tryIsolatingSuspects(search);
    search.test.preserveWrongResult();
    shrinker::runAllSteps(search.shrinker);
  }

  Failure failure = makeFailure(search);
  if (deduplicator.isConfirmed(failure))
    return failure;
  Diagnostic &diagnostic = failure.result.diagnostic;
  diagnostic.isFlaky =
      !failsReliably(*failure.reproducer, search.test.getResult(), sandbox);
  failure.upstream =
      findUpstreamReproducer(*failure.reproducer, diagnostic, sandbox);
  failure.shrinkSeconds = Seconds(Clock::now() - start).count();
  deduplicator.addFailure(failure);
  return failure;
}

} // namespace redcheck::triage
