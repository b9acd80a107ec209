#include "lowering/StackSignature.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

#include <dlfcn.h>
#include <map>

using llvm::StringRef;

namespace redcheck::lowering {

namespace {

struct Frame {
  std::string library;
  /// The demangled name. Empty if the function is not exported.
  std::string function;
  uint64_t address = 0;
};

} // namespace

static bool isSystemFrame(const Frame &frame) {
  return frame.library.starts_with("libc.") ||
         frame.library.starts_with("libstdc++");
}

static std::string formatSignature(llvm::ArrayRef<Frame> frames) {
  constexpr size_t kMaxFrames = 2;
  constexpr uint64_t kPageSize = 4096;
  // Skip the signal handler and the library code that raised the signal.
  frames = frames.drop_until(isSystemFrame).drop_while(isSystemFrame);
  std::vector<std::string> names;
  for (const Frame &frame : frames) {
    StringRef library = StringRef(frame.library).split('.').first;
    StringRef name = StringRef(frame.function).take_until([](char c) {
      return c == '(' || c == '<';
    });
    // An invalid pointer may fault in any utility function, so these frames do
    // not identify a bug.
    bool isUtility =
        isSystemFrame(frame) || name == "free" || name.starts_with("llvm::") ||
        name.contains("::walk") ||
        (name.empty() && (library == "libMLIR" || library == "libRedcheck"));
    if (isUtility || names.size() == kMaxFrames)
      continue;
    // Address randomisation preserves only the offset within a page.
    names.push_back(
        name.empty()
            ? (library + "+" + llvm::utohexstr(frame.address % kPageSize)).str()
            : name.str());
  }
  return llvm::join(names, " < ");
}

std::string getStackSignature(llvm::ArrayRef<void *> returnAddresses) {
  // `dladdr` scans all symbols of MLIR.
  static std::map<void *, Frame> cache;
  return formatSignature(
      llvm::map_to_vector(returnAddresses, [](void *address) {
        auto [entry, isNew] = cache.try_emplace(address);
        if (Dl_info info; isNew && dladdr(address, &info))
          entry->second = {llvm::sys::path::filename(info.dli_fname).str(),
                           info.dli_sname ? llvm::demangle(info.dli_sname) : "",
                           reinterpret_cast<uint64_t>(address)};
        return entry->second;
      }));
}

std::string findSanitizerReport(StringRef log) {
  // Prefer the summary, which has neither a process id nor an address.
  for (const char *pattern : {"SUMMARY: ([A-Za-z]+Sanitizer: .*)",
                              "[RG]: ([A-Za-z]+Sanitizer: [-A-Za-z_]+)",
                              "([^ ]+: runtime error: .*)"})
    if (llvm::SmallVector<StringRef> groups;
        llvm::Regex(pattern, llvm::Regex::Newline).match(log, &groups))
      return groups[1].trim().str();
  return "";
}

std::string parseStackSignature(StringRef log) {
  std::vector<Frame> frames;
  // A frame has the form "INDEX LIBRARY ADDRESS [FUNCTION + OFFSET]".
  for (StringRef line : llvm::split(log, '\n')) {
    auto [index, afterIndex] = llvm::getToken(line);
    auto [library, afterLibrary] = llvm::getToken(afterIndex);
    auto [address, function] = llvm::getToken(afterLibrary);
    if (uint64_t value = 0; index == std::to_string(frames.size()) &&
                            !address.getAsInteger(0, value))
      frames.push_back(
          {library.str(), function.rsplit(" + ").first.trim().str(), value});
  }
  return formatSignature(frames);
}

} // namespace redcheck::lowering
