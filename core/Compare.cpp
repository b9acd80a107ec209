#include "core/Compare.h"

#include "core/Text.h"

#include <algorithm>
#include <cmath>

namespace redcheck {

using Result = Comparison::Result;

static bool isLegalFloat(const Buffer &expected, size_t index, uint64_t bits) {
  double expectedValue = decodeFloat(expected.type, expected.get(index));
  double actualValue = decodeFloat(expected.type, bits);
  if (std::isnan(expectedValue))
    return std::isnan(actualValue);
  if (expected.getRadius(index) > 0)
    return std::fabs(expectedValue - actualValue) <= expected.getRadius(index);
  return expectedValue == actualValue &&
         (expected.getValueFlags(index) & kUnspecifiedZeroSign);
}

static Result compareElement(const Buffer &expected, const Buffer &actual,
                             size_t index) {
  if (expected.getValueFlags(index) & kPoison)
    return Result::Match;
  uint64_t bits = actual.get(index);
  if (!(actual.getValueFlags(index) & kPoison) &&
      (expected.get(index) == bits ||
       (isFloat(expected.type) && isLegalFloat(expected, index, bits))))
    return Result::Match;
  return expected.getValueFlags(index) & kIndefinite ? Result::Undecided
                                                     : Result::Mismatch;
}

namespace {

/// Compares outputs and records the first mismatch with the highest severity.
class OutcomeComparator {
public:
  void compareBuffers(const std::string &name, const Buffer &expected,
                      const Buffer &actual) {
    if (expected.type != actual.type || expected.shape != actual.shape)
      return recordMismatch(Result::Mismatch, name,
                            formatShape(expected.shape, expected.type),
                            formatShape(actual.shape, actual.type));
    if (actual.elementFlags.empty() && expected.bytes == actual.bytes)
      return;
    for (size_t index = 0; index < expected.size(); ++index) {
      Result result = compareElement(expected, actual, index);
      if (result <= comparison.result)
        continue;
      recordMismatch(result, name + expected.formatSubscripts(index),
                     expected.formatEnclosure(index), actual.format(index));
    }
  }

  void compareResults(const std::vector<Buffer> &expected,
                      const std::vector<Buffer> &actual) {
    if (compareCounts("result", expected.size(), actual.size()))
      for (size_t index = 0; index < expected.size(); ++index)
        compareBuffers(concat("result ", index), expected[index],
                       actual[index]);
  }

  void compareArguments(const std::vector<Buffer> &expected,
                        const std::vector<Buffer> &actual) {
    if (!compareCounts("argument", expected.size(), actual.size()))
      return;
    for (size_t index = 0; index < expected.size(); ++index) {
      Result previous = comparison.result;
      compareBuffers(concat("argument ", index), expected[index],
                     actual[index]);
      if (comparison.result != previous)
        comparison.mismatch.argumentIndex = index;
    }
  }

  void comparePrints(const std::vector<Print> &expected,
                     const std::vector<Print> &actual) {
    if (!compareCounts("print", expected.size(), actual.size()))
      return;
    for (size_t index = 0; index < expected.size(); ++index) {
      const Print &expectedPrint = expected[index];
      const Print &actualPrint = actual[index];
      if (expectedPrint.text != actualPrint.text)
        recordMismatch(Result::Mismatch, concat("print ", index),
                       concat("\"", expectedPrint.text, "\""),
                       concat("\"", actualPrint.text, "\""));
      compareBuffers(concat("print ", index), expectedPrint.value,
                     actualPrint.value);
    }
  }

  /// Ignores globals that `actual` lacks, since a pass may remove a private
  /// one.
  void compareGlobals(const Outcome &expected, const Outcome &actual) {
    for (const auto &[name, contents] : expected.globals)
      if (auto found = actual.globals.find(name); found != actual.globals.end())
        compareBuffers("@" + name, contents, found->second);
  }

  void compareAliases(const std::vector<std::string> &expected,
                      const std::vector<std::string> &actual) {
    for (size_t index = 0; index < std::min(expected.size(), actual.size());
         ++index)
      if (!expected[index].empty() && expected[index] != actual[index])
        recordMismatch(Result::Mismatch, concat("the memory of result ", index),
                       expected[index],
                       actual[index].empty() ? "a constant global"
                                             : actual[index]);
  }

  Comparison comparison;

private:
  bool compareCounts(std::string_view outputKind, size_t expected,
                     size_t actual) {
    if (expected != actual)
      recordMismatch(Result::Mismatch,
                     concat("the number of ", outputKind, "s"),
                     concat(expected), concat(actual));
    return expected == actual;
  }

  void recordMismatch(Result result, const std::string &location,
                      const std::string &expected, const std::string &actual) {
    if (result > comparison.result)
      comparison = {result, {location, expected, actual}};
  }
};

} // namespace

Comparison compareOutcomes(const Outcome &expected, const Outcome &actual) {
  OutcomeComparator comparator;
  comparator.compareResults(expected.results, actual.results);
  comparator.compareArguments(expected.arguments, actual.arguments);
  comparator.comparePrints(expected.prints, actual.prints);
  comparator.compareGlobals(expected, actual);
  comparator.compareAliases(expected.resultAliases, actual.resultAliases);
  return comparator.comparison;
}

} // namespace redcheck
