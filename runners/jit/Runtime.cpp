#include "runners/jit/Runtime.h"

#include "llvm/ExecutionEngine/Orc/Core.h"

namespace redcheck::runners {

/// The runtime of the current run. It is global because JIT-compiled code calls
/// free functions that take no context argument.
static Runtime *currentRuntime = nullptr;

uint8_t *RawMemRef::getElementAddress(size_t index, ScalarType type) const {
  int64_t position = getOffset();
  for (int64_t dim = rank; dim-- > 0; index /= words[3 + dim])
    position += int64_t(index % words[3 + dim]) * words[3 + rank + dim];
  return std::bit_cast<uint8_t *>(words[1]) + position * getByteWidth(type);
}

Buffer RawMemRef::readElements(ScalarType type) const {
  Buffer buffer = Buffer::createZeroed(type, getSizes());
  for (size_t index = 0; index < buffer.size(); ++index) {
    uint64_t bits = 0;
    std::memcpy(&bits, getElementAddress(index, type), getByteWidth(type));
    buffer.set(index, bits & getBitMask(getBitWidth(type)));
  }
  return buffer;
}

Runtime::Runtime() { currentRuntime = this; }

Runtime &Runtime::getCurrent() { return *currentRuntime; }

Runtime::~Runtime() {
  for (void *pointer : allocations)
    std::free(pointer);
  currentRuntime = nullptr;
}

void *Runtime::allocate(size_t alignment, size_t byteCount) {
  void *pointer =
      std::aligned_alloc(alignment, llvm::alignTo(byteCount + 1, alignment));
  std::scoped_lock guard(mutex);
  liveAllocations.insert(pointer);
  registerRange(
      {static_cast<uint8_t *>(pointer), std::max<size_t>(byteCount, 1)});
  return allocations.emplace_back(pointer);
}

/// The memory is not freed until the run ends, so that no later allocation
/// reuses its address.
void Runtime::release(void *pointer) {
  std::scoped_lock guard(mutex);
  liveAllocations.erase(pointer);
}

void Runtime::registerRange(std::span<uint8_t> range) {
  if (range.empty())
    return;
  uint8_t *start = range.data();
  uint8_t *end = start + range.size();
  if (auto enclosingRange = findRange(start);
      enclosingRange && start < enclosingRange->data() + enclosingRange->size())
    start = enclosingRange->data();
  for (auto next = ranges.lower_bound(start);
       next != ranges.end() && next->first < end; next = ranges.erase(next))
    end = std::max(end, next->second);
  ranges[start] = end;
}

std::optional<std::span<uint8_t>> Runtime::findRange(uint8_t *address) const {
  auto nextRange = ranges.upper_bound(address);
  if (nextRange == ranges.begin() || address > std::prev(nextRange)->second)
    return std::nullopt;
  return std::span(std::prev(nextRange)->first, std::prev(nextRange)->second);
}

void Runtime::recordPrint(Print print) {
  std::scoped_lock guard(mutex);
  outcome.print(std::move(print));
}

static void printText(const char *text) {
  currentRuntime->recordPrint({.text = text});
}

template <typename Number, ScalarType Type,
          Print::Style Style = Print::Style::Signed>
static void printScalar(Number value) {
  uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof(value));
  currentRuntime->recordPrint(
      {.style = Style, .value = Buffer::createScalar(Type, bits)});
}

template <ScalarType Type>
static void printMemRef(int64_t rank, const int64_t *descriptor) {
  RawMemRef memref(descriptor, rank);
  currentRuntime->recordPrint({Print::Style::MemRef, "Unranked Memref ",
                               memref.readElements(Type), memref.getOffset(),
                               memref.getStrides()});
}

template <ScalarType Type>
static void printMemRefByPointer(const int64_t *unranked) {
  printMemRef<Type>(unranked[0], std::bit_cast<const int64_t *>(unranked[1]));
}

llvm::orc::SymbolMap Runtime::getSymbols(llvm::orc::MangleAndInterner mangle) {
  using enum ScalarType;
  constexpr size_t kMallocAlignment = 16;
  llvm::orc::SymbolMap symbols;
  auto addSymbol = [&](const std::string &name, auto *function) {
    symbols[mangle(name)] = getSymbolDefinition(function);
  };
  auto addMemRefPrinter = [&]<ScalarType Type>(const std::string &suffix) {
    addSymbol("printMemref" + suffix, printMemRef<Type>);
    addSymbol("_mlir_ciface_printMemref" + suffix, printMemRefByPointer<Type>);
  };
  addSymbol(
      "malloc", +[](size_t byteCount) {
        return currentRuntime->allocate(kMallocAlignment, byteCount);
      });
  addSymbol(
      "aligned_alloc", +[](size_t alignment, size_t byteCount) {
        return currentRuntime->allocate(alignment, byteCount);
      });
  addSymbol("free", +[](void *pointer) { currentRuntime->release(pointer); });
  addSymbol("printString", printText);
  addSymbol("printOpen", +[] { printText("( "); });
  addSymbol("printClose", +[] { printText(" )"); });
  addSymbol("printComma", +[] { printText(", "); });
  addSymbol("printNewline", +[] { printText("\n"); });
  addSymbol("printI64", printScalar<int64_t, I64>);
  addSymbol("printU64", printScalar<uint64_t, I64, Print::Style::Unsigned>);
  addSymbol("printF16", printScalar<uint16_t, F16>);
  addSymbol("printBF16", printScalar<uint16_t, BF16>);
  addSymbol("printF32", printScalar<float, F32>);
  addSymbol("printF64", printScalar<double, F64>);
  addMemRefPrinter.operator()<I8>("I8");
  addMemRefPrinter.operator()<I16>("I16");
  addMemRefPrinter.operator()<I32>("I32");
  addMemRefPrinter.operator()<I64>("I64");
  addMemRefPrinter.operator()<Index>("Ind");
  addMemRefPrinter.operator()<F16>("F16");
  addMemRefPrinter.operator()<BF16>("BF16");
  addMemRefPrinter.operator()<F32>("F32");
  addMemRefPrinter.operator()<F64>("F64");
  return symbols;
}

} // namespace redcheck::runners
