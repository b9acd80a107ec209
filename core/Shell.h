#ifndef REDCHECK_CORE_SHELL_H
#define REDCHECK_CORE_SHELL_H

#include <algorithm>
#include <string>
#include <string_view>

namespace redcheck {

/// Quotes `argument` for a POSIX shell if it is empty or has special
/// characters.
inline std::string quoteForShell(std::string_view argument) {
  auto isSafeCharacter = [](unsigned char c) {
    return std::isalnum(c) || std::string_view("_-+=.,/:@").find(char(c)) !=
                                  std::string_view::npos;
  };
  if (!argument.empty() && std::ranges::all_of(argument, isSafeCharacter))
    return std::string(argument);
  std::string quoted = "'";
  for (char c : argument)
    quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

/// Like `quoteForShell`, but prefixes "./" if `path` would parse as an option.
inline std::string quotePathForShell(const std::string &path) {
  return quoteForShell(path.starts_with('-') ? "./" + path : path);
}

} // namespace redcheck

#endif
