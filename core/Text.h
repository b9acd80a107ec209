#ifndef REDCHECK_CORE_TEXT_H
#define REDCHECK_CORE_TEXT_H

#include <concepts>
#include <string>
#include <string_view>

namespace redcheck {

inline void appendPiece(std::string &result, std::string_view piece) {
  result += piece;
}
void appendPiece(std::string &result, std::integral auto piece) {
  result += std::to_string(piece);
}

/// Concatenates strings and integers.
template <typename... Pieces>
std::string concat(const Pieces &...pieces) {
  std::string result;
  (appendPiece(result, pieces), ...);
  return result;
}

/// Concatenates a range of strings or integers with a separator between them.
template <typename Range>
std::string join(const Range &pieces, std::string_view separator = ", ") {
  std::string result;
  std::string_view prefix;
  for (const auto &piece : pieces) {
    result += prefix;
    appendPiece(result, piece);
    prefix = separator;
  }
  return result;
}

} // namespace redcheck

#endif
