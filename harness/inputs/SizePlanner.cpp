#include "harness/inputs/SizePlanner.h"

namespace redcheck::harness {

using generator::SizeAssignment;

static constexpr unsigned kMaxSizeSearchAttempts = 48;
static constexpr uint64_t kMaxTileSteps = 30'000'000;
/// The maximum number of size variables that are made large in turn.
static constexpr size_t kMaxLargeVariables = 6;
static constexpr double kMaxSmallSetBytes = 1 << 20;
static constexpr double kMaxLargeSetBytes = 32 << 20;

/// These exceed one block of 1,024 threads, four blocks, the range of a 16-bit
/// integer, and 1,024 blocks. None is a multiple of a common tile size.
static constexpr auto kLargeSizes =
    std::to_array<int64_t>({1031, 4099, 66'601, 1'049'603});

SizePlanner::SizePlanner(InputPlanBuilder &builder,
                         const InputPlanOptions &options,
                         const generator::ArgumentSpace &space,
                         SplitMix &random)
    : builder(builder), options(options), space(space), random(random),
      search(space, options.loopCount,
             std::bind_front(&InputPlanBuilder::evaluate, &builder), random),
      variableCount(space.getVariables().size()),
      staticSizes(space.getStaticSizes()),
      staticBytes(space.countBytes(SizeAssignment(variableCount, 1))) {}

uint64_t SizePlanner::getMaxSmallSetSteps() const {
  constexpr uint64_t kMinSteps = 2'000'000;
  return builder.getSetCount() == 0
             ? UINT64_MAX
             : kMinSteps +
                   16 * builder.getSets().front().outcome.statistics.steps;
}

SizeAssignment SizePlanner::makeUniformSizes(int64_t size) const {
  SizeAssignment sizes(variableCount, size);
  for (auto [variable, value] : llvm::zip_equal(space.getVariables(), sizes))
    if (!variable.dim && !staticSizes.empty())
      value = std::min(size, staticSizes.front());
  return sizes;
}

SizeAssignment SizePlanner::mapScalars(
    SizeAssignment sizes,
    llvm::function_ref<int64_t(size_t, int64_t)> getValue) const {
  size_t scalarIndex = 0;
  for (auto [variable, value] : llvm::zip_equal(space.getVariables(), sizes))
    if (!variable.dim)
      value = getValue(scalarIndex++, value);
  return sizes;
}

void SizePlanner::addSizes(const SizeAssignment &sizes, unsigned maxAttempts) {
  if (builder.isFull() || !triedSizes.insert(sizes).second)
    return;
  std::optional<EvaluatedInput> input = search.fitSizes(
      {.sizes = sizes, .padsLayouts = builder.getSetCount() % 2 == 1},
      {getMaxSmallSetSteps(),
       std::clamp<double>(16 * staticBytes, kMaxSmallSetBytes,
                          generator::kMaxInputBytes),
       maxAttempts});
  if (input && builder.addSet(std::move(*input)) && maxAttempts > 1)
    builder.markAsFitted(builder.getSetCount() - 1);
}

void SizePlanner::addInitialSet() {
  addSizes(makeUniformSizes(5), kMaxSizeSearchAttempts);
  if (builder.getSetCount() == 0)
    addSizes(makeUniformSizes(1), 1);
}

void SizePlanner::addSmallSizes() {
  constexpr unsigned kAttempts = 16;
  constexpr auto kDistinctSizes =
      std::to_array<int64_t>({3, 7, 4, 9, 6, 2, 11, 5});
  SizeAssignment distinct(variableCount);
  for (auto [index, size] : llvm::enumerate(distinct))
    size = kDistinctSizes[index % kDistinctSizes.size()];
  addSizes(distinct, kMaxSizeSearchAttempts);
  for (int64_t &size : distinct)
    size = 13 - size;
  addSizes(distinct, kMaxSizeSearchAttempts);
  for (int64_t size : {33, 130, 32})
    addSizes(makeUniformSizes(size), kAttempts);
  // Treat consecutive scalars as a lower bound, an upper bound and a step.
  for (int64_t lowerBound : {0, 1})
    addSizes(mapScalars(makeUniformSizes(17),
                        [&](size_t index, int64_t size) {
                          return std::array{lowerBound, size,
                                            2 + lowerBound}[index % 3];
                        }),
             kAttempts);
  for (int64_t staticSize : llvm::ArrayRef(staticSizes).take_back(2))
    for (int64_t size : {staticSize, staticSize - 1})
      addSizes(mapScalars(makeUniformSizes(5),
                          [&](size_t, int64_t) { return size; }),
               2);
  // These sizes are intended to make loops empty, so they are not varied.
  for (int64_t size : {0, 1, 2})
    addSizes(makeUniformSizes(size), 1);
  addSizes(
      mapScalars(makeUniformSizes(5),
                 [](size_t index, int64_t) { return -3 - 2 * int64_t(index); }),
      1);
  for (size_t index = 0; index < std::min<size_t>(variableCount, 8); ++index)
    for (int64_t size : {0, 1, -1, -6}) {
      SizeAssignment sizes = makeUniformSizes(5);
      sizes[index] = size;
      if (size >= 0 || !space.getVariables()[index].dim)
        addSizes(sizes, 1);
    }
  for (int count = 0; count < 8; ++count) {
    SizeAssignment sizes = makeUniformSizes(random.nextInRange(2, 24));
    addSizes(mapScalars(sizes,
                        [&](size_t, int64_t size) {
                          return random.nextInRange(count % 2 ? -size : 0,
                                                    size);
                        }),
             1);
  }
}

bool SizePlanner::addTileSet(const SizeAssignment &sizes,
                             unsigned maxAttempts) {
  if (builder.isFull() || builder.getTileSteps() > kMaxTileSteps)
    return false;
  std::optional<EvaluatedInput> input = search.fitSizes(
      {sizes}, {kMaxTileSteps, std::max(2 * staticBytes, kMaxSmallSetBytes),
                maxAttempts});
  if (!input || input->outcome.fault)
    return false;
  if (!triedSizes.insert(input->request.sizes).second)
    return true;
  builder.addTileSteps(input->outcome.statistics.steps);
  return builder.addSet(std::move(*input));
}

void SizePlanner::addTileSizes() {
  constexpr size_t kMaxConstants = 4;
  constexpr unsigned kAttempts = 4;
  std::set<int64_t> sizes = {64, 256, 1024};
  for (int64_t size : llvm::reverse(options.hints.sizeConstants))
    if (sizes.size() < 3 + 3 * kMaxConstants)
      sizes.insert({size, size + 1, 2 * size});
  if (variableCount == 0 || builder.getFittedSets().empty())
    return;
  // Set all variables at once until that fails or exceeds a limit. After that,
  // set each of the last variables separately.
  bool usesUniformSizes = true;
  for (int64_t size : sizes) {
    usesUniformSizes =
        usesUniformSizes && addTileSet(makeUniformSizes(size), kAttempts);
    for (size_t index = 0; !usesUniformSizes &&
                           index < std::min(variableCount, kMaxLargeVariables);
         ++index) {
      SizeAssignment assignment = makeUniformSizes(2);
      assignment[variableCount - 1 - index] = size;
      addTileSet(assignment, kAttempts);
    }
  }
}

std::vector<size_t>
SizePlanner::addLargeSizes(llvm::function_ref<void(size_t)> onLargerSet) {
  constexpr unsigned kAttempts = 12;
  if (builder.getFittedSets().empty())
    return {};
  std::vector<size_t> sweptSets;
  bool needsLargestSize =
      options.hints.launchesKernels || options.hints.hasLargeConstant;
  for (size_t index = 0; index < std::min(variableCount, kMaxLargeVariables);
       ++index) {
    size_t variable = variableCount - 1 - index;
    double stepsPerUnit = 0;
    for (int64_t size :
         llvm::ArrayRef(kLargeSizes).drop_back(needsLargestSize ? 0 : 1)) {
      SizeAssignment sizes = makeUniformSizes(2);
      sizes[variable] = size;
      if (builder.isFull() || stepsPerUnit * double(size) > kMaxLargeSetSteps)
        break;
      std::optional<EvaluatedInput> input = search.fitSizes(
          {sizes}, {kMaxLargeSetSteps,
                    std::max(2 * staticBytes, kMaxLargeSetBytes), kAttempts});
      if (!input || input->outcome.fault ||
          input->request.sizes[variable] < size ||
          !triedSizes.insert(input->request.sizes).second)
        break;
      uint64_t steps = input->outcome.statistics.steps;
      stepsPerUnit = double(steps) / double(size);
      builder.addSet(std::move(*input));
      // No loop depends on this variable.
      if (stepsPerUnit < 1)
        break;
      size_t setIndex = builder.getSetCount() - 1;
      if (size == kLargeSizes.front())
        sweptSets.push_back(setIndex);
      else
        onLargerSet(setIndex);
    }
  }
  return sweptSets;
}

void SizePlanner::addRandomSizes() {
  SizeAssignment sizes(variableCount);
  for (int64_t &size : sizes)
    size = random.nextInRange(0, int64_t(1) << random.nextInRange(2, 9));
  addSizes(sizes, 4);
}

} // namespace redcheck::harness
