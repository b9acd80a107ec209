#include "testcase/TestCase.h"

#include "process/ipc/Channel.h"

#include "llvm/Support/xxhash.h"

namespace redcheck {

uint64_t hashTestCase(TestCase testCase, const CheckOptions &options) {
  testCase.name.clear();
  return llvm::xxh3_64bits(
      serializeMessage(CheckRequest{std::move(testCase), options}));
}

} // namespace redcheck
