#include "core/Diagnostic.h"

#include "core/Text.h"

namespace redcheck {

std::string Diagnostic::formatSuspects() const {
  return join(suspectPasses, ",");
}

Diagnostic makeInconclusive(std::string message, FailureKind kind) {
  return {Verdict::Inconclusive, kind, std::move(message)};
}

Diagnostic makeUnsupported(std::string message, FailureKind kind) {
  return {Verdict::Unsupported, kind, std::move(message)};
}

Diagnostic makeInvalidIR(FailureKind kind, std::string message) {
  return {Verdict::InvalidIR, kind, std::move(message)};
}

Diagnostic makeVerifierError(const std::string &externalMessage) {
  return {.verdict = Verdict::InvalidIR,
          .kind = FailureKind::VerifierError,
          .message = externalMessage,
          .externalMessage = externalMessage};
}

Diagnostic makeInternalError(std::string_view description) {
  return {Verdict::InternalError,
          FailureKind::Crash,
          concat("redcheck itself ", description),
          {"redcheck"}};
}

} // namespace redcheck
