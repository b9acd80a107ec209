#include "runners/DeviceKernels.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  llvm::consumeError(redcheck::runners::createPtxLauncher(
                         {{"kernels", {data, size}}}, {}, nullptr)
                         .takeError());
  return 0;
}
