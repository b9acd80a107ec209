#ifndef REDCHECK_REPORTS_MARKDOWN_H
#define REDCHECK_REPORTS_MARKDOWN_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace redcheck::reports {

/// Returns a fenced code block whose fence does not occur in `text`.
std::string formatCodeBlock(llvm::StringRef language, llvm::StringRef text);

} // namespace redcheck::reports

#endif
