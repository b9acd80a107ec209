#include "generator/loops/Inputs.h"

#include "core/SplitMix.h"
#include "generator/DataPatterns.h"
#include "generator/loops/Arguments.h"
#include "generator/loops/Walk.h"

#include <algorithm>
#include <cmath>

namespace redcheck::generator {

/// The number of elements other than 1 and -1 in a buffer that is multiplied.
/// It is small enough that every product is exact in f32.
static constexpr int kScalingFactorCount = 6;
static constexpr std::array kFactors = {2.0, -2.0, 0.5, -0.5, 3.0, 1.5};

/// Returns the combiner for which the data of variable or array `id` is
/// generated.
static const ReductionKind &findConsumingCombiner(const Program &program,
                                                  bool isInMemory, Id id,
                                                  ScalarType type) {
  const ReductionKind *combiner = nullptr;
  walk(program.body, [&](const Update &update) {
    walk(update, [&](const LValue &lvalue) {
      if (lvalue.isInMemory == isInMemory &&
          (isInMemory ? program.getBaseArray(lvalue.id) : lvalue.id) == id &&
          update.kind != UpdateKind::Assign &&
          (!combiner || update.combiner->op == "arith.mulf"))
        combiner = update.combiner;
    });
  });
  return *adaptKindToType(combiner ? combiner : getSumKind(), type);
}

static int64_t sampleNonzeroInteger(SplitMix &random, int64_t maxMagnitude) {
  int64_t magnitude = random.nextInRange(1, maxMagnitude);
  return random.nextChance(2) ? magnitude : -magnitude;
}

/// Returns a value that is likely to change the result of a `kind` reduction if
/// it is dropped.
static uint64_t sampleReductionOperand(const ReductionKind &kind,
                                       ScalarType type, SplitMix &random,
                                       bool usesFullWidth) {
  unsigned width = getBitWidth(type);
  if (kind.op == "arith.mulf")
    return encodeFloat(type, kFactors[random.nextBelow(width > 16 ? 6 : 4)]);
  // Sums of small multiples of 1/4, and of their products, are exact in f32.
  if (isFloat(type))
    return encodeFloat(
        type, double(sampleNonzeroInteger(random, isExtremum(kind) ? 250
                                                  : width > 16     ? 40
                                                                   : 2)) /
                  4);
  uint64_t bits = usesFullWidth && type != ScalarType::Index
                      ? random.next()
                      : sampleNonzeroInteger(random, 999);
  if (kind.op == "arith.muli")
    bits |= 1;
  if (kind.op == "arith.andi" || kind.op == "arith.ori")
    bits = kind.getIdentityBits(type) ^
           (1ULL << random.nextBelow(std::min(width, 30U)));
  return bits & getBitMask(width);
}

/// Returns an initial value for an accumulator that, unless `type` is i1,
/// differs from the identity of `kind`.
static uint64_t sampleInitValue(const ReductionKind &kind, ScalarType type,
                                SplitMix &random) {
  // For i1, the only non-identity value would saturate most kinds.
  if (type == ScalarType::I1)
    return random.nextBelow(2);
  uint64_t bits = 0;
  do
    bits = sampleReductionOperand(kind, type, random, false);
  while (bits == kind.getIdentityBits(type));
  return bits;
}

uint64_t getConstantInitValue(const Program &program, Id variable) {
  SplitMix random(variable);
  ScalarType type = program.variables[variable].type;
  return sampleInitValue(findConsumingCombiner(program, false, variable, type),
                         type, random);
}

/// Returns the pattern that `buffer` needs instead of independent random
/// elements, if any.
static std::optional<DataPattern> choosePattern(const Buffer &buffer,
                                                const ReductionKind &kind,
                                                size_t inputSetIndex,
                                                SplitMix &random) {
  using enum DataPattern::Kind;
  // In a long loop, only data of one sign exposes a wrong identity of 0.
  if (isExtremum(kind) && buffer.type != ScalarType::I1 && random.nextChance(4))
    return DataPattern{kind.gpuKind.starts_with("min") ? Positive : Negative};
  uint64_t period =
      kind.op == "arith.addf"
          ? getExactSumPeriod(buffer.size(), getPrecision(buffer.type))
          : 1;
  if (period > 1)
    return DataPattern{Units, period, inputSetIndex};
  return std::nullopt;
}

/// Fills `buffer` with values of `DataStyle::Default` for a `kind` reduction.
static void fillDefaultStyle(Buffer &buffer, const ReductionKind &kind,
                             size_t inputSetIndex, SplitMix &random) {
  if (std::optional<DataPattern> pattern =
          choosePattern(buffer, kind, inputSetIndex, random))
    return fillPattern(buffer, *pattern, random);
  ScalarType type = buffer.type;
  bool usesFullWidth = random.nextChance(3);
  bool isProduct = kind.op == "arith.mulf";
  size_t size = buffer.size();
  if (!isProduct && kind.op != "arith.andi" && kind.op != "arith.ori") {
    for (size_t index = 0; index < size; ++index)
      buffer.set(index,
                 sampleReductionOperand(kind, type, random, usesFullWidth));
    // Only the extreme element affects the result. Store it first or last,
    // since those iterations are the most likely to be dropped.
    if (isExtremum(kind) && size && getBitWidth(type) > 8 &&
        random.nextChance(2))
      buffer.set(random.nextChance(3) ? 0 : size - 1,
                 encodeNumber(type, kind.gpuKind == "minui"           ? 0
                                    : kind.gpuKind == "maxui"         ? -1
                                    : kind.gpuKind.starts_with("min") ? -1024
                                                                      : 1024));
    return;
  }
  // Dense data would overflow a product and saturate a bitwise and/or.
  uint64_t identity = kind.getIdentityBits(type);
  uint64_t signMask = isProduct ? getSignBit(getBitWidth(type)) : 0;
  for (size_t index = 0; index < size; ++index)
    buffer.set(index, identity ^ (random.next() & signMask));
  int count =
      isProduct ? kScalingFactorCount : std::min(int(getBitWidth(type)), 24);
  for (int index = 0; index < count && size; ++index)
    buffer.set(index ? random.nextBelow(size) : size - 1,
               sampleReductionOperand(kind, type, random, usesFullWidth));
}

/// Returns a value that is characteristic of `style`, or nullopt if `type` has
/// none.
static std::optional<uint64_t> sampleStyleValue(DataStyle style,
                                                const ReductionKind &kind,
                                                ScalarType type,
                                                SplitMix &random) {
  uint64_t sign = getSignBit(getBitWidth(type));
  if (style == DataStyle::Extremes && !isFloat(type) &&
      type != ScalarType::Index)
    return random.nextElement(std::array{
        kind.getIdentityBits(type), uint64_t(0), sign, sign - 1, sign * 2 - 1});
  if (style == DataStyle::Default || !isFloat(type))
    return std::nullopt;
  if (style == DataStyle::Extremes)
    return encodeFloat(type, getLargestFinite(type)) ^ (random.next() & sign);
  if (style == DataStyle::SpecialFloats)
    return encodeFloat(type, random.nextElement(std::array<double, 6>{
                                 0.0, -0.0, INFINITY, -INFINITY, NAN, NAN}));
  if (style == DataStyle::Subnormals)
    return random.nextInRange(1, 9) ^ (random.next() & sign);
  return encodeFloat(type,
                     1 + (double(sampleNonzeroInteger(random, 999)) / 3001));
}

/// Overwrites elements of `buffer` with values of `style`: a few elements, all
/// with the same value, or all with independent values. `styleSeed` selects the
/// mode and the shared value, and is equal for all arguments of an input set.
static void applyDataStyle(Buffer &buffer, DataStyle style,
                           const ReductionKind &kind, uint64_t styleSeed,
                           SplitMix &random) {
  SplitMix sharedRandom(styleSeed);
  std::optional<uint64_t> sharedValue =
      sampleStyleValue(style, kind, buffer.type, sharedRandom);
  bool isDense = style == DataStyle::InexactFloats || styleSeed % 3 == 1;
  for (size_t index = 0; sharedValue && index < buffer.size(); ++index)
    if (styleSeed % 3 == 0 && style != DataStyle::InexactFloats)
      buffer.set(index, *sharedValue);
    else if (isDense || random.nextChance(buffer.size() + 1))
      buffer.set(index, sampleStyleValue(style, kind, buffer.type, random)
                            .value_or(*sharedValue));
}

static int64_t sampleSymbolValue(const Symbol &symbol, size_t inputSetIndex,
                                 SplitMix &random) {
  if (inputSetIndex == 0 ||
      (inputSetIndex + 1 == kInputSetCount && random.nextChance(4)))
    return symbol.defaultValue;
  if (inputSetIndex + 1 == kInputSetCount)
    return std::clamp(symbol.defaultValue - symbol.low >
                              symbol.high - symbol.defaultValue
                          ? symbol.low + random.nextInRange(0, 3)
                          : symbol.high - random.nextInRange(0, 3),
                      symbol.low, symbol.high);
  // Keep a lower bound near its default value, and an upper bound above 0.
  if (symbol.high - symbol.defaultValue > symbol.defaultValue - symbol.low)
    return random.nextInRange(symbol.low,
                              std::min(symbol.defaultValue + 2, symbol.high));
  int64_t size = random.nextElement(kBoundarySizes);
  return size >= symbol.low && size <= symbol.high
             ? size
             : random.nextInRange(std::min(symbol.low + 3, symbol.defaultValue),
                                  symbol.high);
}

static InputSet makeInputSet(const Program &program, const Extents &extents,
                             size_t inputSetIndex, SplitMix &random) {
  std::vector<Symbol> symbols;
  for (const Symbol &symbol : program.symbols) {
    int64_t value = sampleSymbolValue(symbol, inputSetIndex, random);
    symbols.push_back({value, value, value});
  }
  auto sizes = std::ranges::count(program.arrays, true, &Array::hasDynamicShape)
                   ? extents.computeSizes(program, symbols)
                   : extents.sizes;
  uint64_t styleSeed = random.next();
  InputSet inputs;
  for (const auto &[role, id, type] : getArguments(program, extents)) {
    if (role == Argument::Role::Symbol) {
      inputs.push_back(
          Buffer::createScalar(type.type, symbols[id].defaultValue));
      continue;
    }
    const ReductionKind &kind =
        findConsumingCombiner(program, type.isMemRef, id, type.type);
    if (type.isMemRef)
      fillDefaultStyle(
          inputs.emplace_back(Buffer::createZeroed(
              type.type,
              program.arrays[id].hasDynamicShape ? sizes[id] : type.shape)),
          kind, inputSetIndex, random);
    else
      inputs.push_back(Buffer::createScalar(
          type.type, sampleInitValue(kind, type.type, random)));
    applyDataStyle(inputs.back(), program.dataStyles[inputSetIndex], kind,
                   styleSeed, random);
  }
  return inputs;
}

std::vector<InputSet> makeInputs(const Program &program, uint64_t seed) {
  SplitMix random(seed);
  Extents extents = Extents::compute(program);
  std::vector<InputSet> inputSets;
  for (size_t inputSetIndex = 0; inputSetIndex < kInputSetCount;
       ++inputSetIndex)
    inputSets.push_back(makeInputSet(program, extents, inputSetIndex, random));
  return inputSets;
}

std::vector<InputSet> makeShrinkInputs(const Program &program) {
  // A single input set might miss a failure by chance, especially one that
  // requires special values.
  size_t count = program.dataStyles.front() == DataStyle::Default ? 2 : 24;
  SplitMix random(1);
  Extents extents = Extents::compute(program);
  std::vector<InputSet> inputSets;
  while (inputSets.size() < count)
    inputSets.push_back(makeInputSet(program, extents, 0, random));
  return inputSets;
}

} // namespace redcheck::generator
