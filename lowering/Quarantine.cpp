#include "lowering/Quarantine.h"

#include "llvm/Support/Compiler.h"

#include <array>
#include <dlfcn.h>
#include <malloc.h>

static std::array<void *, 1 << 16> quarantinedBlocks;
static size_t quarantinedCount = 0;
[[gnu::tls_model("initial-exec")]] static thread_local bool isQuarantining =
    false;

// AddressSanitizer has its own quarantine, and reports a use after free.
#if !LLVM_ADDRESS_SANITIZER_BUILD
// NOLINTNEXTLINE(readability-redundant-declaration)
extern "C" [[gnu::weak]] void free(void *block) noexcept {
  constexpr size_t kMaxBlockBytes = 1024;
  static void (*realFree)(void *) = nullptr;
  if (!block)
    return;
  if (isQuarantining && quarantinedCount < quarantinedBlocks.size() &&
      malloc_usable_size(block) <= kMaxBlockBytes) {
    quarantinedBlocks[quarantinedCount++] = block;
    return;
  }
  if (!realFree) {
    // `dlsym` may call `free`.
    realFree = [](void *) {};
    realFree = reinterpret_cast<void (*)(void *)>(dlsym(RTLD_NEXT, "free"));
  }
  realFree(block);
}
#endif

namespace redcheck::lowering {

Quarantine::Quarantine() { isQuarantining = true; }

Quarantine::~Quarantine() {
  isQuarantining = false;
  while (quarantinedCount)
    free(quarantinedBlocks[--quarantinedCount]);
}

} // namespace redcheck::lowering
