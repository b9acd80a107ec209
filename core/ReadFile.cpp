#include "core/ReadFile.h"

#include "core/Text.h"

#include <array>
#include <cstdio>
#include <cstring>

namespace redcheck {

FileContents readFile(const std::string &path, uint64_t maxBytes) {
  std::FILE *file = path == "-" ? stdin : std::fopen(path.c_str(), "rbe");
  if (!file)
    return {"", std::strerror(errno)};
  FileContents contents;
  std::array<char, 1 << 16> chunk;
  while (contents.errorMessage.empty() && !std::feof(file)) {
    size_t byteCount = std::fread(chunk.data(), 1, chunk.size(), file);
    if (std::ferror(file))
      contents = {"", std::strerror(errno)};
    else if (contents.bytes.size() + byteCount > maxBytes)
      contents = {"", concat("the file size exceeds the limit of ",
                             maxBytes >> 20, " MiB")};
    else
      contents.bytes.append(chunk.data(), byteCount);
  }
  if (file != stdin)
    std::fclose(file);
  return contents;
}

} // namespace redcheck
