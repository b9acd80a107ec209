#include "reports/JUnit.h"

#include "reports/Formats.h"
#include "reports/Phrases.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace redcheck::reports {
namespace {

struct JUnitTest {
  std::string className;
  std::string name;
  /// The XML element: "error", "failure" or "skipped". Empty for a pass.
  std::string_view outcome;
  std::string message;
  std::string details;
};

} // namespace

/// Also replaces control characters, which XML cannot represent.
static std::string escapeXml(llvm::StringRef text) {
  std::string valid = toValidUtf8(text);
  std::ranges::replace_if(
      valid, [](unsigned char c) { return c < ' ' && c != '\n'; }, ' ');
  std::string escaped;
  llvm::raw_string_ostream stream(escaped);
  llvm::printHTMLEscaped(valid, stream);
  return escaped;
}

static std::string formatTestSuite(llvm::ArrayRef<JUnitTest> tests,
                                   double seconds) {
  auto countOutcome = [&](std::string_view outcome) {
    return std::ranges::count(tests, outcome, &JUnitTest::outcome);
  };
  std::string xml = llvm::formatv(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "  <testsuite name=\"redcheck\" tests=\"{0}\" failures=\"{1}\" "
      "errors=\"{2}\" skipped=\"{3}\" time=\"{4:f3}\">\n",
      tests.size(), countOutcome("failure"), countOutcome("error"),
      countOutcome("skipped"), seconds);
  for (const JUnitTest &test : tests) {
    xml += llvm::formatv(R"(    <testcase classname="{0}" name="{1}">)",
                         test.className, escapeXml(test.name));
    if (!test.outcome.empty())
      xml += llvm::formatv(R"(<{0} message="{1}">{2}</{0}>)", test.outcome,
                           escapeXml(test.message), escapeXml(test.details));
    xml += "</testcase>\n";
  }
  return xml + "  </testsuite>\n</testsuites>\n";
}

static std::string_view getOutcome(const results::ReplayResult &replay) {
  if (replay.result.diagnostic.verdict == Verdict::InternalError)
    return "error";
  if (replay.isUnexpected())
    return "failure";
  return replay.status == results::ReplayResult::Status::Skipped ? "skipped"
                                                                 : "";
}

std::string formatReplayAsJUnit(llvm::ArrayRef<results::ReplayResult> replays,
                                double seconds) {
  std::vector<JUnitTest> tests;
  for (const results::ReplayResult &replay : replays)
    tests.push_back(
        {"corpus", replay.name, getOutcome(replay), replay.format()});
  if (llvm::none_of(replays,
                    std::mem_fn(&results::ReplayResult::expectedVerdict)))
    tests.push_back({"corpus", "cases were judged", "failure",
                     "no case expects anything of this compiler"});
  return formatTestSuite(tests, seconds);
}

/// Has one test for the campaign's requirements, and one for each finding.
llvm::Expected<std::string> formatJUnitReport(const results::Summary &summary,
                                              llvm::StringRef) {
  results::CampaignStatus status = getStatus(summary);
  std::vector<JUnitTest> tests = {{"campaign", "programs were judged",
                                   status.shortfalls.empty() ? "" : "failure",
                                   llvm::join(formatShortfalls(status), "; ")}};
  auto addTest = [&](const char *className, std::string_view outcome,
                     const results::Finding &finding) {
    tests.push_back(
        {className, finding.id, outcome, formatHeadline(finding),
         llvm::formatv("{0}  repeat: {1}\n\n{2}", formatDetails(finding),
                       finding.command, finding.before)});
  };
  for (const results::Finding *finding : sortFindings(summary.findings))
    if (finding->isKnown)
      addTest("known", "skipped", *finding);
    else
      addTest(summary.comparison ? "regressions" : "new",
              finding->verdict == Verdict::InternalError ? "error" : "failure",
              *finding);
  for (const results::Finding *finding : sortFindings(summary.fixed))
    addTest("fixed", "", *finding);
  for (const results::Finding *finding : sortFindings(summary.sharedFailures))
    addTest("both", "skipped", *finding);
  return formatTestSuite(tests, summary.seconds);
}

} // namespace redcheck::reports
