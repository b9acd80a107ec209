#include "tests/unit/Support.h"

#include "campaign/Campaign.h"
#include "harness/Preparation.h"
#include "reports/Text.h"

#include <cmath>
#include <set>

namespace redcheck::test {

harness::Toolchain &getToolchain() {
  static harness::Toolchain *toolchain =
      cantFail(
          harness::Toolchain::create(
              {.devices = {.runnerPath = REDCHECK_RUNNER,
                           .emulate = !std::getenv("REDCHECK_TEST_ON_GPU")}}))
          .release();
  return *toolchain;
}

lowering::OwnedModule parseModule(llvm::StringRef source) {
  auto module =
      lowering::parseModule(source, "test", getToolchain().getContext());
  if (!module)
    throw std::runtime_error(toString(module.takeError()));
  return std::move(*module);
}

std::vector<CheckResult> checkCases(const std::vector<CheckRequest> &requests) {
  TestConfig config = requests.front().testCase.config;
  cantFail(harness::prepareConfig(config, getToolchain()));
  std::vector<CheckResult> checkResults(requests.size(),
                                        {.inputError = "the case was not run"});
  campaign::Campaign campaign{.workerCount = 2,
                              .timeout = std::chrono::minutes(1),
                              .getNextCaseIndex =
                                  makeIndexSequence(requests.size())};
  campaign.getCase = [&](uint64_t index, unsigned) { return requests[index]; };
  campaign.onReport = [&](uint64_t index, const CaseReport &report) {
    checkResults[index] = report.result;
  };
  results::Summary summary;
  cantFail(campaign.run(getToolchain(), summary));
  return checkResults;
}

std::string formatFailure(const CheckResult &result) {
  return result.diagnostic.verdict == Verdict::Pass
             ? result.inputError + result.environmentError
             : reports::formatResult("case", result);
}

std::vector<uint64_t> getEdgeValues(ScalarType type) {
  int width = int(getBitWidth(type));
  uint64_t sign = getSignBit(width);
  std::set<uint64_t> values = {0, 1, sign};
  for (int64_t number : {1, -1, 2, 7, -7, width - 1, width})
    values.insert(encodeNumber(type, number));
  if (!isFloat(type))
    values.insert({sign - 1, (sign + 1) & getBitMask(width),
                   0x5A5A5A5A5A5A5A5A & getBitMask(width)});
  else
    for (double number :
         {0.5, -1.5, 2.5, 0.1, std::ldexp(1, getMinExponent(type)),
          getLargestFinite(type), double(INFINITY), -double(INFINITY),
          double(NAN)})
      values.insert(encodeFloat(type, number));
  return {values.begin(), values.end()};
}

} // namespace redcheck::test
