#include "reports/Markdown.h"

#include "reports/Formats.h"
#include "reports/Phrases.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace redcheck::reports {

/// A GitHub comment has at most 65,536 characters, and the footer needs some.
static constexpr size_t kMaxCommentLength = 56'000;
static constexpr size_t kMaxCodeBlockLength = 6'000;
static constexpr size_t kMaxLineLength = 600;

std::string formatCodeBlock(llvm::StringRef language, llvm::StringRef text) {
  std::string fence = "```";
  while (text.contains(fence))
    fence += '`';
  return llvm::formatv("{0}{1}\n{2}\n{0}\n\n", fence, language, text.rtrim());
}

/// Returns `text` on one line, with no markup, link or mention in it.
static std::string escapeMarkdown(llvm::StringRef text) {
  std::string escaped;
  for (char c : text.take_front(kMaxLineLength))
    if (llvm::StringRef("\\`*_[]<>&|~#@!$").contains(c))
      escaped += llvm::formatv("&#{0};", int(c));
    else
      escaped += c == '\n' || c == '\r' ? ' ' : c;
  return escaped;
}

static std::string truncateCode(llvm::StringRef text) {
  if (text.size() <= kMaxCodeBlockLength)
    return text.str();
  return text.take_front(kMaxCodeBlockLength).rsplit('\n').first.str() +
         "\n// (truncated)";
}

static std::string formatTitle(const results::Finding &finding) {
  return llvm::formatv(
      "{0}: {1}{2}", escapeMarkdown(formatHeadline(finding)),
      formatCount(finding.count, "program"),
      finding.isExposed ? "; only exposes a bug that base has too" : "");
}

static std::string formatCollapsible(const results::Finding &finding) {
  std::string details =
      llvm::formatv("{0}  pipeline: {1}\n  repeat: {2}", formatDetails(finding),
                    finding.pipeline, finding.command);
  return llvm::formatv(
      "<details><summary>{0}</summary>\n\n{1}{2}</details>\n\n",
      formatTitle(finding), formatCodeBlock("text", truncateCode(details)),
      formatCodeBlock("mlir", truncateCode(finding.before)));
}

namespace {

struct Section {
  llvm::StringRef title;
  const results::Findings &findings;
  /// Selects the known findings or the other ones.
  bool isKnown = false;
  bool hasDetails = false;
};

} // namespace

/// Returns the number of findings that did not fit into `text`.
static size_t appendSection(std::string &text, const Section &section) {
  size_t omittedCount = 0;
  bool isEmpty = true;
  for (const results::Finding *finding : sortFindings(section.findings)) {
    if (finding->isKnown != section.isKnown)
      continue;
    std::string item = section.hasDetails ? formatCollapsible(*finding)
                                          : "- " + formatTitle(*finding) + "\n";
    if (text.size() + item.size() > kMaxCommentLength) {
      ++omittedCount;
      continue;
    }
    if (std::exchange(isEmpty, false))
      text += llvm::formatv("### {0}\n\n", section.title);
    text += item;
  }
  if (!isEmpty && !section.hasDetails)
    text += "\n";
  return omittedCount;
}

/// The report is short enough for a pull-request comment.
llvm::Expected<std::string>
formatMarkdownReport(const results::Summary &summary, llvm::StringRef) {
  std::string text = "## redcheck: " + formatOverallVerdict(summary) + "\n\n";
  if (summary.comparison)
    text += llvm::formatv("- base: {0}\n- head: {1}\n",
                          escapeMarkdown(summary.comparison->base),
                          escapeMarkdown(summary.comparison->head));
  for (const std::string &line : formatShortfalls(getStatus(summary)))
    text += "- **" + escapeMarkdown(line) + "**\n";
  for (const std::string &line : formatTotals(summary))
    text += "- " + escapeMarkdown(line) + "\n";
  text += "\n";

  size_t omittedCount = 0;
  for (const Section &section : std::initializer_list<Section>{
           {.title = summary.comparison ? "Regressions" : "New findings",
            .findings = summary.findings,
            .hasDetails = true},
           {.title = "Fixed", .findings = summary.fixed, .hasDetails = true},
           {.title = "Failures of both", .findings = summary.sharedFailures},
           {.title = "Known", .findings = summary.findings, .isKnown = true}})
    omittedCount += appendSection(text, section);
  if (omittedCount)
    text += llvm::formatv("The HTML report has {0}.\n\n",
                          formatCount(omittedCount, "more finding"));

  std::vector<std::string> footer;
  for (const auto &[name, version] : summary.versions)
    footer.push_back(
        escapeMarkdown(llvm::formatv("{0} {1}", name, version).str()));
  if (summary.seed)
    footer.push_back("seed " + std::to_string(*summary.seed));
  return text + "<sub>" + llvm::join(footer, ", ") + "</sub>\n";
}

} // namespace redcheck::reports
