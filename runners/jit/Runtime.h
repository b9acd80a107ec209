#ifndef REDCHECK_RUNNERS_JIT_RUNTIME_H
#define REDCHECK_RUNNERS_JIT_RUNTIME_H

#include "core/Outcome.h"

#include "llvm/ExecutionEngine/Orc/Mangling.h"
#include "llvm/ExecutionEngine/Orc/Shared/ExecutorSymbolDef.h"

#include <map>
#include <mutex>
#include <set>

namespace redcheck::runners {

/// Implements the runtime library calls of JIT-compiled code for one run. It
/// records prints, and frees all allocations on destruction. At most one
/// instance may exist at a time.
class Runtime {
public:
  Runtime();
  Runtime(const Runtime &) = delete;
  Runtime &operator=(const Runtime &) = delete;
  ~Runtime();

  static Runtime &getCurrent();
  static llvm::orc::SymbolMap getSymbols(llvm::orc::MangleAndInterner mangle);

  void *allocate(size_t alignment, size_t byteCount);
  void release(void *pointer);
  bool isLive(void *pointer) const { return liveAllocations.contains(pointer); }
  void recordPrint(Print print);

  /// Makes `range`, which need not come from `allocate`, accessible to kernels.
  void registerRange(std::span<uint8_t> range);
  /// Returns the allocation or registered range that `address` points into or
  /// one past the end of.
  std::optional<std::span<uint8_t>> findRange(uint8_t *address) const;

  Outcome outcome;

private:
  std::mutex mutex;
  std::set<void *> liveAllocations;
  std::vector<void *> allocations;
  /// Maps the start of each range to its end. The ranges do not overlap.
  std::map<uint8_t *, uint8_t *> ranges;
};

llvm::orc::ExecutorSymbolDef getSymbolDefinition(auto *function) {
  return {llvm::orc::ExecutorAddr::fromPtr(function),
          llvm::JITSymbolFlags::Exported};
}

/// A view of a memref descriptor in the LLVM layout, with one 64-bit word per
/// field.
class RawMemRef {
public:
  RawMemRef(const int64_t *words, int64_t rank) : words(words), rank(rank) {}
  static size_t getWordCount(int64_t rank) { return 3 + 2 * rank; }

  int64_t getOffset() const { return words[2]; }
  std::vector<int64_t> getSizes() const {
    return {words + 3, words + 3 + rank};
  }
  std::vector<int64_t> getStrides() const {
    return {words + 3 + rank, words + 3 + 2 * rank};
  }
  /// Returns the address of the element at the row-major position `index`.
  uint8_t *getElementAddress(size_t index, ScalarType type) const;
  Buffer readElements(ScalarType type) const;

private:
  const int64_t *words;
  int64_t rank;
};

} // namespace redcheck::runners

#endif
