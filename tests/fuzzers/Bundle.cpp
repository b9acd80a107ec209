#include "runners/bundle/Bundle.h"

#include "process/ipc/Channel.h"

#include <zlib.h>

using namespace redcheck;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  // The bundle's checksum rejects nearly every input, so the input is also
  // parsed as a profile file and as a compressed case.
  uLongf compressedSize = compressBound(size);
  std::string compressed(compressedSize, '\0');
  compress2(reinterpret_cast<Bytef *>(compressed.data()), &compressedSize,
            reinterpret_cast<const Bytef *>(data), size, 0);
  auto tryParse = [](auto parse, const std::string &bytes) {
    try {
      parse(bytes);
      return 0;
    } catch (const runners::FileFormatError &) {
      return 1;
    }
  };
  tryParse(runners::Bundle::read, {data, size});
  tryParse(runners::parseProfiles, {data, size});
  tryParse(runners::unpackCase, serializeMessage(uint32_t(size)) +
                                    compressed.substr(0, compressedSize));
  return 0;
}
