#include "triage/SameFailure.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace redcheck::triage {

/// Returns the first words of an error of MLIR or LLVM. Types, numbers and
/// quoted names change while a case shrinks, so they are left out, except for a
/// leading op name.
static std::string normalizeExternalMessage(StringRef message) {
  constexpr size_t kMaxWords = 10;
  auto isWordCharacter = [](char c) {
    return llvm::isAlpha(c) || c == '.' || c == '_' || c == '-';
  };
  llvm::SmallVector<StringRef> words;
  for (StringRef token : llvm::split(message, ' '))
    if (StringRef word = token.trim("',:");
        words.size() < kMaxWords && !word.empty() &&
        (words.empty() || !token.contains('\'')) &&
        llvm::all_of(word, isWordCharacter))
      words.push_back(word);
  return llvm::join(words, " ");
}

std::string getCauseKey(const Diagnostic &failure) {
  if (!failure.crashSignature.empty())
    return failure.crashSignature;
  StringRef error = failure.externalMessage;
  if (failure.verdict == Verdict::Crash)
    return normalizeExternalMessage(error.substr(
        std::min(error.find("Assertion"), error.find("LLVM ERROR"))));
  if (failure.verdict != Verdict::InvalidIR)
    return "";
  if (failure.kind == FailureKind::VerifierError)
    return normalizeExternalMessage(error);
  std::string key(stringifyFailureKind(failure.kind));
  return failure.opName.empty() ? key : key + " " + failure.opName;
}

bool isSameFailure(const Diagnostic &original, const Diagnostic &candidate) {
  return candidate.verdict == original.verdict &&
         getCauseKey(candidate) == getCauseKey(original) &&
         candidate.suspectPasses.empty() == original.suspectPasses.empty() &&
         llvm::all_of(candidate.suspectPasses, [&](const std::string &pass) {
           return original.isSuspect(pass);
         });
}

bool isIdenticalFailure(const Diagnostic &left, const Diagnostic &right) {
  auto getRunDetails = [](const Diagnostic &diagnostic) {
    return std::tuple(diagnostic.kind, diagnostic.mismatch, diagnostic.opName,
                      diagnostic.race.empty());
  };
  return isSameFailure(left, right) &&
         left.suspectPasses == right.suspectPasses &&
         left.inputSetIndex == right.inputSetIndex &&
         (!left.inputSetIndex || getRunDetails(left) == getRunDetails(right));
}

bool isIndistinguishable(const Diagnostic &left, const Diagnostic &right) {
  return isIdenticalFailure(left, right) &&
         (!left.inputSetIndex || left.format() == right.format());
}

} // namespace redcheck::triage
