#include "generator/loops/LoopSource.h"

#include "core/Text.h"
#include "generator/loops/Arguments.h"
#include "generator/loops/Emit.h"
#include "generator/loops/Inputs.h"
#include "generator/loops/Shrinks.h"
#include "generator/loops/Walk.h"
#include "generator/loops/random/RandomProgramBuilder.h"

#include <rapidcheck.h>

#include <algorithm>

namespace redcheck::generator {

/// Limits on the cost of a program. Without them, a chance combination of long
/// loops would cost as much as hundreds of typical test cases.
static constexpr double kMaxStatementCount = 12'000;
static constexpr int64_t kMaxElementCount = 12'000;

namespace {

/// Implements `SourceProgram` for a normalized loop AST.
class LoopSource final : public SourceProgram {
public:
  explicit LoopSource(Program program) : program(std::move(program)) {}

  std::string emit() const override { return emitFunction(program); }

  Signature getParameterTypes() const override { return getSignature(program); }

  Signature getResultTypes() const override {
    Signature types;
    for (Id id : getResultVariables(program))
      types.push_back({program.variables[id].type});
    return types;
  }

  std::vector<InputSet> makeInputs(uint64_t seed) const override {
    return generator::makeInputs(program, seed);
  }

  std::vector<InputSet> makeShrinkInputs() const override {
    return generator::makeShrinkInputs(program);
  }

  std::set<std::string> listReductions() const override {
    std::set<std::string> reductions;
    walk(program.body, [&](const Update &update) {
      if (update.kind == UpdateKind::Combine)
        reductions.insert(
            concat(update.combiner->gpuKind, " ",
                   stringifyScalarType(program.getType(update.target))));
    });
    return reductions;
  }

  std::set<const ReductionKind *> getCombiners() const override {
    std::set<const ReductionKind *> combiners;
    walk(program.body, [&](const Update &update) {
      if (update.kind != UpdateKind::Assign)
        combiners.insert(update.combiner);
    });
    return combiners;
  }

  SourceProgramPtr getShrink(size_t index) const override {
    std::optional<Program> shrink = applyShrink(program, index);
    return shrink ? std::make_shared<LoopSource>(std::move(*shrink)) : nullptr;
  }

  SourceProgramPtr specializeToInputs(const InputSet &inputs,
                                      size_t inputSetIndex) const override {
    return std::make_shared<LoopSource>(
        generator::specializeToInputs(program, inputs, inputSetIndex));
  }

  bool isEqual(const SourceProgram &other) const override {
    return program == static_cast<const LoopSource &>(other).program;
  }

private:
  Program program;
};

} // namespace

static bool isWithinCostLimits(const Program &program) {
  Extents extents = Extents::compute(program);
  int64_t elementCount = 0;
  for (const std::vector<int64_t> &sizes : extents.sizes)
    elementCount += getElementCount(sizes);
  return extents.maxStatementCount <= kMaxStatementCount &&
         elementCount <= kMaxElementCount;
}

static std::vector<LoopScheduleStep> generateLoopSchedule(SplitMix &random) {
  using enum LoopScheduleStep::Kind;
  std::vector<LoopScheduleStep> loopSchedule(
      random.nextElement(std::array{1, 2, 2, 3, 3, 3, 4, 4, 5}));
  for (LoopScheduleStep &step : loopSchedule)
    step = {random.nextElement(std::array{Block, Block, Permute, Permute,
                                          UnrollAndJam, Unroll, Parallel}),
            uint8_t(random.next()),
            random.nextElement(std::array{2, 3, 4, 2, 3, 1, 5})};
  // A schedule is more likely to be legal if its steps are sorted by kind.
  if (!random.nextChance(3))
    std::ranges::sort(loopSchedule, std::less());
  return loopSchedule;
}

/// Generates programs until one is within the cost limits and, unless it has a
/// loop schedule, uses no disabled feature. Sets only `program` and `features`.
static GeneratedProgram generateProgram(SplitMix &random,
                                        const GeneratorOptions &options) {
  while (true) {
    RandomProgramBuilder builder(random.next(), options.features);
    Program program = builder.build();
    if (options.withLoopSchedule)
      program.loopSchedule = generateLoopSchedule(random);
    normalize(program);
    // Record the loop forms only now, since normalization makes a parallel loop
    // sequential if it might race.
    Features features = builder.usedFeatures;
    walk(program.body,
         [&](const Loop &loop) { features.set(size_t(loop.form)); });
    if (isWithinCostLimits(program) &&
        (options.withLoopSchedule ||
         (features & options.features.never).none()))
      return {std::make_shared<LoopSource>(std::move(program)), features};
  }
}

static std::string sampleGpuOptions(SplitMix &random) {
  // The sizes cover one warp, even and odd warp counts, and a partial warp.
  int blockSize =
      random.nextElement(std::array{32, 32, 64, 64, 64, 16, 40, 96, 128});
  int maxBlocks = random.nextElement(std::array{16, 16, 16, 3, 3, 1});
  const char *strategy =
      random.nextElement(std::array{"atomic", "atomic", "cas", "kernel"});
  return concat("block-size=", blockSize, " max-blocks=", maxBlocks,
                " strategy=", strategy);
}

rc::Gen<GeneratedProgram> genLoopProgram(const GeneratorOptions &options) {
  return [options](const rc::Random &source, int /*size*/) {
    SplitMix random(rc::Random(source).next());
    GeneratedProgram generated = generateProgram(random, options);
    generated.dataSeed = random.next();
    generated.gpuOptions = sampleGpuOptions(random);
    generated.openMpOptions = random.nextChance(2) ? "by-ref=true" : "";
    return makeShrinkable(std::move(generated));
  };
}

} // namespace redcheck::generator
