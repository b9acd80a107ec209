#include "runners/bundle/Bundle.h"

#include "core/Text.h"
#include "process/ipc/Channel.h"

#include <zlib.h>

#include <algorithm>

namespace redcheck::runners {

static constexpr std::string_view kMagic = "redcheck-bundle ";
static constexpr uint32_t kMaxCaseBytes = 64 << 20;

static std::string serializeUint32(uint32_t value) {
  return serializeMessage(value);
}

static uint32_t computeChecksum(std::string_view bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef *>(bytes.data()),
                 bytes.size());
}

static void checkIntegrity(bool condition, const char *errorMessage) {
  if (!condition)
    throw FileFormatError(concat("the bundle is corrupt: ", errorMessage));
}

namespace {

/// Reads the format of cereal's binary archive, but rejects any size that
/// exceeds the number of remaining bytes.
class BoundedArchive
    : public cereal::InputArchive<BoundedArchive,
                                  cereal::AllowEmptyClassElision> {
public:
  explicit BoundedArchive(std::string_view bytes)
      : InputArchive(this), remainingBytes(bytes) {}

  void readBytes(void *destination, size_t size) {
    checkIntegrity(size <= remainingBytes.size(), "unexpected end of data");
    remainingBytes.remove_prefix(
        remainingBytes.copy(static_cast<char *>(destination), size));
  }

  std::string_view remainingBytes;
};

template <typename Number>
  requires std::is_arithmetic_v<Number>
void load(BoundedArchive &archive, Number &value) {
  std::conditional_t<std::is_same_v<Number, bool>, uint8_t, Number> raw{};
  archive.readBytes(&raw, sizeof(raw));
  value = Number(raw);
}

template <typename Type>
void load(BoundedArchive &archive, cereal::BinaryData<Type> &data) {
  archive.readBytes(data.data, data.size);
}

template <typename Type>
void load(BoundedArchive &archive, cereal::NameValuePair<Type> &pair) {
  archive(pair.value);
}

template <typename Type>
void load(BoundedArchive &archive, cereal::SizeTag<Type> &tag) {
  archive(tag.size);
  checkIntegrity(tag.size <= archive.remainingBytes.size(),
                 "a size field exceeds the remaining data");
}

} // namespace
} // namespace redcheck::runners

template <>
struct cereal::traits::detail::get_output_from_input<
    redcheck::runners::BoundedArchive> {
  using type = BinaryOutputArchive; // NOLINT(readability-identifier-naming)
};

namespace redcheck::runners {

std::string packCase(const BundledCase &bundledCase) {
  std::string uncompressed = serializeMessage(bundledCase);
  uLongf size = compressBound(uncompressed.size());
  std::string packed(size, '\0');
  compress(reinterpret_cast<Bytef *>(packed.data()), &size,
           reinterpret_cast<const Bytef *>(uncompressed.data()),
           uncompressed.size());
  return serializeUint32(uncompressed.size()) + packed.substr(0, size);
}

static void validateBundledLaunch(const BundledLaunch &bundledLaunch,
                                  size_t moduleCount) {
  const DeviceLaunch &launch = bundledLaunch.launch;
  checkIntegrity(bundledLaunch.moduleIndex < moduleCount,
                 "the module index of a launch is out of range");
  checkIntegrity(
      bundledLaunch.expected.size() == launch.buffers.size(),
      "a launch has different numbers of buffers and expected results");
  for (const auto &[buffer, bits] : launch.parameters)
    checkIntegrity(
        !buffer || (*buffer < launch.buffers.size() &&
                    bits <= launch.buffers[*buffer].size()),
        "a kernel parameter points outside the buffers of its launch");
  for (size_t index = 0; index < bundledLaunch.expected.size(); ++index) {
    const Buffer &expected = bundledLaunch.expected[index];
    size_t byteCount = launch.buffers[index].size();
    checkIntegrity(
        expected.type <= ScalarType::F64 && expected.radii.empty() &&
            byteCount % getByteWidth(expected.type) == 0 &&
            (expected.bytes.empty() || expected.bytes.size() == byteCount) &&
            (expected.elementFlags.empty() ||
             expected.elementFlags.size() == expected.size()),
        "an expected result does not match the type or size of its buffer");
  }
}

BundledCase unpackCase(std::string_view packed) {
  BoundedArchive header(packed);
  uint32_t uncompressedSize = 0;
  header(uncompressedSize);
  checkIntegrity(uncompressedSize <= kMaxCaseBytes,
                 "the uncompressed size of a case exceeds 64 MiB");
  std::string uncompressed(uncompressedSize, '\0');
  uLongf size = uncompressedSize;
  checkIntegrity(
      uncompress(reinterpret_cast<Bytef *>(uncompressed.data()), &size,
                 reinterpret_cast<const Bytef *>(header.remainingBytes.data()),
                 header.remainingBytes.size()) == Z_OK,
      "cannot decompress a case");
  BundledCase bundledCase;
  BoundedArchive{uncompressed}(bundledCase);
  // The name is used as a file name when a failing case is saved.
  checkIntegrity(
      std::ranges::all_of(bundledCase.name,
                          [](unsigned char character) {
                            return std::isalnum(character) || character == '-';
                          }),
      "a case name contains a character other than a letter, a digit or '-'");
  for (const auto &[target, trace] : bundledCase.traces) {
    checkIntegrity(isGpu(target), "a case has an unknown target");
    for (const BundledLaunch &launch : trace.launches)
      validateBundledLaunch(launch, trace.modules.size());
  }
  return bundledCase;
}

std::string Bundle::write() const {
  std::string body = concat(serializeMessage(serializeProfiles(profiles)),
                            serializeMessage(cases));
  return concat(kMagic, kBundleFormatVersion, "\n",
                serializeUint32(computeChecksum(body)), body);
}

Bundle Bundle::read(std::string_view bytes) {
  if (!bytes.starts_with(kMagic))
    throw FileFormatError("this is not a bundle");
  std::string header = concat(kMagic, kBundleFormatVersion, "\n");
  if (!bytes.starts_with(header))
    throw FileFormatError(
        "unsupported bundle format version; the bundle requires a "
        "newer redcheck-runner, or is corrupt");
  BoundedArchive archive(bytes.substr(header.size()));
  uint32_t checksum = 0;
  archive(checksum);
  checkIntegrity(checksum == computeChecksum(archive.remainingBytes),
                 "checksum mismatch");
  Bundle bundle;
  std::string profiles;
  archive(profiles, bundle.cases);
  bundle.profiles = parseProfiles(profiles);
  for (const std::string &packed : bundle.cases)
    unpackCase(packed);
  return bundle;
}

} // namespace redcheck::runners
