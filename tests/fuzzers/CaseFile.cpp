#include "testcase/CaseFile.h"

#include "lowering/Context.h"
#include "process/ipc/MemoryFile.h"
#include "testcase/CaseHeader.h"

using namespace redcheck;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  static std::unique_ptr<mlir::MLIRContext> context = lowering::createContext();
  if (auto file = expectedToStdOptional(
          readCaseFile(MemoryFile({data, size}).getPath(), *context))) {
    formatHeader(file->testCase, file->expectation);
    splitTestCase(std::move(file->testCase));
  }
  return 0;
}
