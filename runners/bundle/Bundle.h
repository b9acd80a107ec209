#ifndef REDCHECK_RUNNERS_BUNDLE_BUNDLE_H
#define REDCHECK_RUNNERS_BUNDLE_BUNDLE_H

#include "core/Buffer.h"
#include "core/Device.h"
#include "core/TargetInfo.h"
#include "process/ipc/Channel.h"

#include <stdexcept>

/// A bundle stores compiled cases with their expected results, so that they can
/// run on a machine that has only a GPU driver. This code does not link LLVM.
namespace redcheck::runners {

inline constexpr unsigned kBundleFormatVersion = 1;

using Profiles = std::map<Target, DeviceProfile>;

struct BundledLaunch {
  /// `launch.module` is empty; `moduleIndex` identifies the code instead.
  DeviceLaunch launch;
  /// An index into the `modules` of the enclosing trace.
  uint32_t moduleIndex = 0;
  /// The expected contents of each buffer after the launch. For a buffer that
  /// must not change, only the type is set.
  std::vector<Buffer> expected;

  /// Format 1 stores the buffer count, followed by these fields of each buffer.
  template <typename Archive>
  void serialize(Archive &archive) {
    auto count = cereal::size_type(expected.size());
    archive(launch, moduleIndex, cereal::make_size_tag(count));
    if constexpr (Archive::is_loading::value)
      expected.resize(count);
    for (Buffer &buffer : expected)
      archive(buffer.type, buffer.shape, buffer.bytes, buffer.elementFlags,
              buffer.radii, buffer.sharedOffset);
  }
};

/// The modules and kernel launches of one case on one target.
struct LaunchTrace {
  std::vector<std::string> modules;
  std::vector<BundledLaunch> launches;

  void serialize(auto &archive) { archive(modules, launches); }
};

struct BundledCase {
  std::string name;
  /// The contents of the case file, as input for `redcheck shrink`.
  std::string file;
  std::map<Target, LaunchTrace> traces;

  void serialize(auto &archive) { archive(name, file, traces); }
};

/// Thrown for an invalid bundle or profile file.
struct FileFormatError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Serializes and compresses `bundledCase` for `Bundle::cases`.
std::string packCase(const BundledCase &bundledCase);
/// Decompresses, deserializes and validates a case. Throws `FileFormatError` if
/// it is invalid.
BundledCase unpackCase(std::string_view packed);

struct Bundle {
  /// Parses `bytes` and validates every case. Throws `FileFormatError` on
  /// invalid input.
  static Bundle read(std::string_view bytes);
  std::string write() const;

  /// The devices that the cases were compiled for.
  Profiles profiles;
  /// The cases, each compressed with `packCase`.
  std::vector<std::string> cases;
};

std::string serializeProfiles(const Profiles &profiles);
/// Parses the output of `serializeProfiles`. Throws `FileFormatError` on
/// invalid input.
Profiles parseProfiles(const std::string &text);

} // namespace redcheck::runners

#endif
