#include "results/Finding.h"

#include "core/Shell.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace redcheck::results {

static std::string formatArgument(const Buffer &input) {
  constexpr size_t kMaxElements = 12;
  std::string text = input.formatAll(kMaxElements) + " : " +
                     formatShape(input.shape, input.type);
  if (input.sharedOffset)
    text += llvm::formatv(" shared from element {0}", *input.sharedOffset);
  if (input.layout)
    text += llvm::formatv(" with offset {0} and strides [{1}]",
                          input.layout->offset,
                          llvm::iterator_range(input.layout->strides));
  return text;
}

FailureDetails FailureDetails::fromResult(const CheckResult &result) {
  const Diagnostic &diagnostic = result.diagnostic;
  FailureDetails details{
      .verdict = diagnostic.verdict,
      .passes = diagnostic.formatSuspects(),
      .isFlaky = diagnostic.isFlaky,
      .target = std::string(stringifyTarget(result.getReportedTarget())),
      .executor = result.executor,
      .message = diagnostic.format(),
      .race = diagnostic.race,
      .crashSignature = diagnostic.crashSignature,
      .entry = diagnostic.entry,
      .schedule = diagnostic.schedule};
  std::string arguments = "...";
  if (result.input) {
    for (const Buffer &input : *result.input)
      details.input.push_back(input.toAttribute());
    arguments =
        llvm::join(llvm::map_to_vector(*result.input, formatArgument), ", ");
  }
  if ((isFinding(diagnostic.verdict) || result.input) &&
      !diagnostic.entry.empty())
    details.call = llvm::formatv("@{0}({1})", diagnostic.entry, arguments);
  return details;
}

Finding Finding::fromFailure(const Failure &failure) {
  Finding finding{FailureDetails::fromResult(failure.result), failure.getId()};
  finding.opCount = failure.result.coverage.opCount;
  finding.pipeline = failure.pipeline.str();
  finding.signature = failure.signature;
  finding.shrinkSeconds = failure.shrinkSeconds;
  finding.isShrunk = !failure.unshrunkCaseIndex;
  finding.before = failure.reproducer ? failure.reproducer->source : "";
  finding.after = failure.output;
  return finding;
}

void Finding::setReproducerPath(const std::string &path) {
  std::string oldArguments = " check " + quotePathForShell(reproducerPath);
  if (size_t start = command.find(oldArguments); start != std::string::npos)
    command.replace(start, oldArguments.size(),
                    " check " + quotePathForShell(path));
  reproducerPath = path;
}

std::vector<const Finding *> sortFindings(const Findings &findings) {
  std::vector<const Finding *> sorted;
  for (const auto &[id, finding] : findings)
    sorted.push_back(&finding);
  std::ranges::sort(sorted, {}, [](const Finding *finding) {
    return std::tuple(finding->verdict != Verdict::InternalError,
                      finding->isKnown, finding->isExposed, finding->firstCase,
                      std::string_view(finding->id));
  });
  return sorted;
}

} // namespace redcheck::results
