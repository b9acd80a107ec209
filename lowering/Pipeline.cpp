#include "lowering/Pipeline.h"

#include "core/Error.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

using llvm::StringRef;

namespace redcheck::lowering {

static constexpr llvm::StringLiteral kTopAnchor = "builtin.module";

/// Returns the length of the braced options at the start of `text`, or 0 if the
/// braces are unbalanced.
static size_t getOptionsLength(StringRef text) {
  unsigned depth = 0;
  for (size_t index = 0; index < text.size(); ++index) {
    depth += text[index] == '{';
    if (text[index] == '}' && --depth == 0)
      return index + 1;
  }
  return 0;
}

static llvm::Error createSyntaxError(StringRef pipeline,
                                     const llvm::Twine &message) {
  return createError("cannot read the pipeline '{0}': {1}", pipeline, message);
}

static llvm::Expected<Pipeline> parseFlags(StringRef text) {
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  llvm::SmallVector<const char *> flags;
  llvm::cl::TokenizeGNUCommandLine(text, saver, flags);
  std::vector<Pipeline::Pass> passes;
  for (StringRef flag : flags) {
    if (!flag.starts_with("-"))
      return createSyntaxError(text, "expected a flag such as --cse, not '" +
                                         flag + "'");
    auto [name, value] = flag.ltrim('-').split('=');
    llvm::Expected<Pipeline> part =
        Pipeline::parse(name == "pass-pipeline" ? value.str()
                        : value.empty() ? name.str()
                                        : (name + "{" + value + "}").str());
    if (!part)
      return part.takeError();
    llvm::append_range(passes, part->getPasses());
  }
  return Pipeline(passes);
}

llvm::Expected<Pipeline> Pipeline::parse(StringRef text) {
  if (text.ltrim().starts_with("-"))
    return parseFlags(text);
  Pipeline pipeline;
  std::vector<std::string> anchors;
  bool hasTopAnchor = false;
  for (StringRef rest = text.trim(); !rest.empty(); rest = rest.ltrim()) {
    StringRef name =
        rest.take_until([](char c) { return StringRef(",(){}").contains(c); });
    rest = rest.drop_front(name.size());
    name = name.trim();
    if (!name.empty() && rest.consume_front("(")) {
      if (anchors.empty())
        hasTopAnchor = name == kTopAnchor || name == "any";
      anchors.push_back(name.str());
      continue;
    }
    if (!name.empty()) {
      size_t length = rest.starts_with("{") ? getOptionsLength(rest) : 0;
      std::string options = rest.take_front(length).str();
      std::ranges::replace_if(options, llvm::isSpace, ' ');
      size_t firstAnchor = hasTopAnchor && !anchors.empty();
      pipeline.passes.push_back(
          {llvm::ArrayRef(anchors).drop_front(firstAnchor), name.str(),
           options});
      rest = rest.drop_front(length).ltrim();
    }
    for (; rest.consume_front(")"); rest = rest.ltrim()) {
      if (anchors.empty())
        return createSyntaxError(text, "unmatched ')'");
      anchors.pop_back();
    }
    if (!rest.empty() && !rest.consume_front(","))
      return createSyntaxError(text, "expected ',' or ')' at '" +
                                         rest.take_front(20) + "'");
  }
  if (!anchors.empty())
    return createSyntaxError(text, "the '(' after " + anchors.back() +
                                       " is never closed");
  return pipeline;
}

std::vector<std::string> Pipeline::Pass::splitOptions() const {
  std::vector<std::string> result;
  StringRef rest =
      options.empty() ? "" : StringRef(options).drop_front().drop_back();
  for (rest = rest.ltrim(); !rest.empty(); rest = rest.ltrim()) {
    size_t end = 0;
    while (end < rest.size() && rest[end] != ' ')
      if (rest[end] == '"' || rest[end] == '\'')
        end = std::min(rest.find(rest[end], end + 1), rest.size() - 1) + 1;
      else
        end += rest[end] == '{' ? getOptionsLength(rest.drop_front(end)) : 1;
    result.emplace_back(rest.take_front(end));
    rest = rest.drop_front(end);
  }
  return result;
}

std::string Pipeline::str() const {
  std::string text = kTopAnchor.str() + "(";
  llvm::ArrayRef<std::string> openAnchors;
  for (const Pass &pass : passes) {
    size_t sharedCount = std::ranges::mismatch(openAnchors, pass.anchors).in1 -
                         openAnchors.begin();
    text.append(openAnchors.size() - sharedCount, ')');
    text += &pass == passes.data() ? "" : ",";
    openAnchors = pass.anchors;
    for (const std::string &anchor : openAnchors.drop_front(sharedCount))
      text += anchor + "(";
    text += pass.name + pass.options;
  }
  return text.append(openAnchors.size() + 1, ')');
}

std::vector<std::string> Pipeline::getPassNames() const {
  auto names = llvm::map_range(passes, std::mem_fn(&Pass::name));
  return {names.begin(), names.end()};
}

} // namespace redcheck::lowering
