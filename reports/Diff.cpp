#include "reports/Diff.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace redcheck::reports {

/// Only so many lines are aligned, since the algorithm is quadratic.
static constexpr size_t kMaxAlignedLines = 1000;

/// Removes the indentation and the names of SSA values.
static std::string normalizeLine(StringRef line) {
  std::string normalized;
  for (line = line.trim(); !line.empty();) {
    normalized += line.front();
    line = line.drop_front();
    if (normalized.back() == '%')
      line =
          line.drop_while([](char c) { return llvm::isAlnum(c) || c == '_'; });
  }
  return normalized;
}

std::vector<DiffLine> diffLines(StringRef before, StringRef after) {
  auto oldLines = llvm::to_vector(llvm::split(before.rtrim(), '\n'));
  auto newLines = llvm::to_vector(llvm::split(after.rtrim(), '\n'));
  auto oldKeys = llvm::map_to_vector(
      llvm::ArrayRef(oldLines).take_front(kMaxAlignedLines), normalizeLine);
  auto newKeys = llvm::map_to_vector(
      llvm::ArrayRef(newLines).take_front(kMaxAlignedLines), normalizeLine);
  // `lcs[i][j]` is the length of the longest common subsequence of the old keys
  // from `i` on and the new keys from `j` on.
  std::vector lcs(oldKeys.size() + 1,
                  std::vector<uint16_t>(newKeys.size() + 1));
  for (size_t i = oldKeys.size(); i-- > 0;)
    for (size_t j = newKeys.size(); j-- > 0;)
      lcs[i][j] = oldKeys[i] == newKeys[j]
                      ? lcs[i + 1][j + 1] + 1
                      : std::max(lcs[i + 1][j], lcs[i][j + 1]);
  std::vector<DiffLine> lines;
  size_t oldIndex = 0;
  size_t newIndex = 0;
  while (oldIndex < oldKeys.size() && newIndex < newKeys.size())
    if (oldKeys[oldIndex] == newKeys[newIndex]) {
      lines.push_back({' ', newLines[newIndex++]});
      ++oldIndex;
    } else if (lcs[oldIndex + 1][newIndex] >= lcs[oldIndex][newIndex + 1]) {
      lines.push_back({'-', oldLines[oldIndex++]});
    } else {
      lines.push_back({'+', newLines[newIndex++]});
    }
  for (; oldIndex < oldLines.size(); ++oldIndex)
    lines.push_back({'-', oldLines[oldIndex]});
  for (; newIndex < newLines.size(); ++newIndex)
    lines.push_back({'+', newLines[newIndex]});
  return lines;
}

} // namespace redcheck::reports
