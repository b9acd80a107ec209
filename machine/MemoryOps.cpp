#include "machine/MemoryOps.h"

#include "core/Text.h"
#include "machine/Enclosure.h"
#include "machine/Execution.h"

#include <limits>

namespace redcheck::machine {

/// Multiplying a byte by this constant replicates it into every byte of a
/// `Word`.
template <typename Word>
static constexpr Word kByteSplat = std::numeric_limits<Word>::max() / 0xFF;

template <typename Word>
static Word readWord(const uint8_t *bytes) {
  Word word;
  std::memcpy(&word, bytes, sizeof(word));
  return word;
}

static ValueFlags mergeByteFlags(uint64_t elementFlags) {
  elementFlags |= elementFlags >> 32;
  elementFlags |= elementFlags >> 16;
  return ValueFlags(elementFlags | elementFlags >> 8);
}

[[gnu::noinline]] static std::nullptr_t
reportInvalidAccess(const Instruction *pc, Thread &thread, Address address,
                    unsigned size, bool isLoad) {
  const Memory &memory = thread.execution->memory;
  // LLVM expands an 8-bit or 16-bit atomic to a loop on the enclosing 32-bit
  // word. A device allows that word to extend past the end of a buffer, but the
  // machine has no storage there.
  if (const Allocation *allocation = memory.findAllocation(address, 1);
      isLoad && (pc->flags & kAligned) && size == 4 && address % size == 0 &&
      allocation && allocation->elementShift < 2)
    return thread.fail(
        pc,
        "the emulator does not support a 4-byte load that extends past the end "
        "of a buffer; pad the buffer to a multiple of 4 bytes",
        FailureKind::Unsupported);
  thread.execution->overrun = {address};
  if (memory.findAllocation(address, size))
    return thread.fail(pc, concat("misaligned access of ", size, " bytes"));
  Fault fault = memory.diagnoseAccess(address, size);
  return thread.fail(pc, fault.message, fault.kind);
}

static Allocation *resolveAccess(const Instruction *pc, Thread &thread,
                                 Address address, unsigned size,
                                 bool isLoad = false) {
  Allocation *allocation =
      thread.execution->memory.findAllocation(address, size);
  if (!allocation || ((pc->flags & kAligned) && address % size))
    return reportInvalidAccess(pc, thread, address, size, isLoad);
  return allocation;
}

static RaceDetector::Access makeAccess(const Instruction *pc,
                                       const Thread &thread, Address address,
                                       unsigned size) {
  auto locationIndex =
      uint32_t(thread.firstLocationIndex + (pc - thread.program->code.data()));
  return {address, size, locationIndex, pc->aux};
}

static bool isWholeElement(const Allocation &allocation, uint64_t offset,
                           unsigned size) {
  return size == 1U << allocation.elementShift && offset % size == 0;
}

/// Restores the chain of a float that is loaded as a whole element. Any other
/// load is indefinite if it reads part of a float that has a chain or
/// `kUnspecifiedZeroSign`.
[[gnu::noinline]] static void loadChain(const Allocation &allocation,
                                        uint64_t offset, ScalarType type,
                                        Value &value) {
  unsigned size = getByteWidth(type);
  bool isWholeFloat = isFloat(type) && isWholeElement(allocation, offset, size);
  if (!isWholeFloat && (value.valueFlags & kUnspecifiedZeroSign))
    value.valueFlags = (value.valueFlags & ~kUnspecifiedZeroSign) | kIndefinite;
  if (allocation.chains.empty())
    return;
  for (uint64_t byte = offset; byte < offset + size; ++byte) {
    const Value &stored = allocation.chains[byte >> allocation.elementShift];
    if (stored.chain == Chain::None)
      continue;
    if (isWholeFloat && stored.bits == value.bits) {
      ValueFlags valueFlags = value.valueFlags;
      value = stored;
      value.valueFlags = valueFlags;
      return;
    }
    value.valueFlags |= kIndefinite;
  }
}

[[gnu::noinline]] static ValueFlags storeChain(Allocation &allocation,
                                               uint64_t offset, ScalarType type,
                                               const Value &value) {
  if (!isWholeElement(allocation, offset, getByteWidth(type)))
    return getRadius(value, type) > 0 ? kIndefinite : 0;
  allocation.chains.resize(allocation.getElementCount());
  allocation.chains[offset >> allocation.elementShift] = value;
  return 0;
}

template <typename Word>
static bool loadWord(const Instruction *pc, Thread &thread, Address address,
                     ScalarType type, Value &value) {
  Allocation *allocation =
      resolveAccess(pc, thread, address, sizeof(Word), /*isLoad=*/true);
  if (!allocation)
    return false;
  if (RaceDetector &raceDetector = thread.execution->raceDetector;
      raceDetector.isActive())
    raceDetector.recordRead(*allocation,
                            makeAccess(pc, thread, address, sizeof(Word)));
  uint64_t offset = getAddressOffset(address);
  uint64_t bits = readWord<Word>(&allocation->bytes[offset]);
  if constexpr (sizeof(Word) == 1)
    bits &= getBitMask(getBitWidth(type));
  Word elementFlags = readWord<Word>(&allocation->elementFlags[offset]);
  value.set(bits, elementFlags ? mergeByteFlags(elementFlags) : 0);
  if (elementFlags || !allocation->chains.empty())
    loadChain(*allocation, offset, type, value);
  return true;
}

template <typename Word>
static bool storeWord(const Instruction *pc, Thread &thread, Address address,
                      ScalarType type, const Value &value) {
  Allocation *allocation = resolveAccess(pc, thread, address, sizeof(Word));
  if (!allocation)
    return false;
  if (allocation->storage == Storage::Constant) {
    thread.fail(pc, "store to a constant global");
    return false;
  }
  uint64_t offset = getAddressOffset(address);
  auto bits = static_cast<Word>(value.bits);
  ValueFlags valueFlags = value.valueFlags;
  if (RaceDetector &raceDetector = thread.execution->raceDetector;
      raceDetector.isActive()) {
    // Threads of a kernel may all store the same value.
    bool isSameValue = thread.block &&
                       readWord<Word>(&allocation->bytes[offset]) == bits &&
                       allocation->elementFlags[offset] == valueFlags;
    if (raceDetector.recordWrite(*allocation,
                                 makeAccess(pc, thread, address, sizeof(Word)),
                                 isSameValue))
      valueFlags |= kIndefinite;
  }
  if (value.chain != Chain::None || !allocation->chains.empty())
    valueFlags |= storeChain(*allocation, offset, type, value);
  Word elementFlags = kByteSplat<Word> * valueFlags;
  std::memcpy(&allocation->bytes[offset], &bits, sizeof(Word));
  std::memcpy(&allocation->elementFlags[offset], &elementFlags, sizeof(Word));
  return true;
}

template <typename Word>
static const Instruction *executeLoad(const Instruction *pc, Value *regs,
                                      Thread &thread) {
  const Value &address = regs[pc->a];
  ValueFlags addressFlags = address.valueFlags;
  if (!thread.checkDependence(pc, addressFlags, "an address") ||
      !loadWord<Word>(pc, thread, address.bits + pc->imm, pc->type,
                      regs[pc->dst]))
    return nullptr;
  if (addressFlags)
    regs[pc->dst].valueFlags |= addressFlags;
  return pc + 1;
}

template <typename Word>
static const Instruction *executeStore(const Instruction *pc, Value *regs,
                                       Thread &thread) {
  const Value &address = regs[pc->a];
  bool succeeded =
      thread.checkDependence(pc, address.valueFlags, "an address") &&
      storeWord<Word>(pc, thread, address.bits + pc->imm, pc->type,
                      regs[pc->b]);
  return succeeded ? pc + 1 : nullptr;
}

/// Calls `function` with an unsigned integer of the same size as `type`.
static auto dispatchOnWordType(ScalarType type, auto function) {
  unsigned bytes = getByteWidth(type);
  if (bytes == 1)
    return function(uint8_t{0});
  if (bytes == 2)
    return function(uint16_t{0});
  return bytes == 4 ? function(uint32_t{0}) : function(uint64_t{0});
}

Op load(ScalarType type, int32_t offset, Flags flags) {
  Step *run = dispatchOnWordType(
      type, [](auto word) { return executeLoad<decltype(word)>; });
  return {run, type, kNotAtomic, flags, offset};
}

Op store(ScalarType type, int32_t offset, Flags flags) {
  Step *run = dispatchOnWordType(
      type, [](auto word) { return executeStore<decltype(word)>; });
  return {run, type, kNotAtomic, flags, offset};
}

std::optional<Value> loadValue(Thread &thread, Address address,
                               ScalarType type) {
  Value value;
  bool succeeded = dispatchOnWordType(type, [&](auto word) {
    return loadWord<decltype(word)>(thread.pc, thread, address, type, value);
  });
  return succeeded ? std::optional(value) : std::nullopt;
}

bool storeValue(Thread &thread, Address address, ScalarType type,
                const Value &value) {
  return dispatchOnWordType(type, [&](auto word) {
    return storeWord<decltype(word)>(thread.pc, thread, address, type, value);
  });
}

static const Instruction *observeAtomic(const Instruction *pc, Value *regs,
                                        Thread &thread) {
  RaceDetector &raceDetector = thread.execution->raceDetector;
  regs[pc->dst] = regs[pc->a];
  if (raceDetector.isActive()) {
    regs[pc->dst].valueFlags |= kIndefinite;
    raceDetector.acquire();
  }
  return pc + 1;
}

Reg emitAtomic(Assembler &code, ScalarType type, Reg address, Combiner combiner,
               bool isResultUsed, const std::function<Reg(Reg)> &update,
               Flags flags) {
  Op read = load(type, 0, flags);
  Op write = store(type, 0, flags);
  read.aux = write.aux = combiner;
  Reg oldValue = code.emit(read, address);
  code.emitWithoutResult(write, address, update(oldValue));
  return isResultUsed ? code.emit({observeAtomic}, oldValue) : oldValue;
}

[[gnu::noinline]] static std::nullptr_t
reportInvalidSubscript(const Instruction *pc, Thread &thread, Address base,
                       int64_t index, uint64_t size) {
  thread.execution->overrun = {base, int64_t(size), index};
  return thread.fail(
      pc, concat("subscript ", index, " is out of bounds for size ", size),
      FailureKind::OutOfBounds);
}

const Instruction *applySubscript(const Instruction *pc, Value *regs,
                                  Thread &thread) {
  const Value &base = regs[pc->a];
  const Value *dimension = &regs[pc->c];
  if (!thread.checkDependence(pc, base.valueFlags | regs[pc->b].valueFlags,
                              "an address"))
    return nullptr;
  int64_t index = signExtend(regs[pc->b].bits, getBitWidth(pc->type));
  if (uint64_t(index) >= dimension[0].bits)
    return reportInvalidSubscript(pc, thread, base.bits, index,
                                  dimension[0].bits);
  regs[pc->dst].set(base.bits + index * dimension[1].bits * pc->imm);
  return pc + 1;
}

const Instruction *testSubscript(const Instruction *pc, Value *regs,
                                 Thread &thread) {
  const Value &index = regs[pc->b];
  bool isInBounds = index.bits < regs[pc->c].bits;
  if (!isInBounds) {
    thread.execution->outcome.statistics.mayTrapOnTarget = true;
    thread.execution->overrun = {regs[pc->a].bits, int64_t(regs[pc->c].bits),
                                 int64_t(index.bits)};
  }
  regs[pc->dst].set(isInBounds, index.valueFlags);
  return pc + 1;
}

const Instruction *checkAlignment(const Instruction *pc, Value *regs,
                                  Thread &thread) {
  uint64_t offset = getAddressOffset(regs[pc->a].bits);
  if (offset % pc->imm == 0)
    return pc + 1;
  return thread.fail(pc,
                     concat("misaligned access: byte offset ", offset,
                            " is not a multiple of the alignment ", pc->imm));
}

const Instruction *allocateStack(const Instruction *pc, Value *regs,
                                 Thread &thread) {
  Address address = thread.execution->allocate(
      regs[pc->a].bits, getByteWidth(pc->type), Storage::Stack);
  if (!address)
    return nullptr;
  thread.stack.push_back(address);
  regs[pc->dst].set(address);
  return pc + 1;
}

const Instruction *markStack(const Instruction *pc, Value *regs,
                             Thread &thread) {
  regs[pc->dst].set(thread.stack.size());
  return pc + 1;
}

const Instruction *releaseStack(const Instruction *pc, Value *regs,
                                Thread &thread) {
  thread.unwindStack(regs[pc->a].bits);
  return pc + 1;
}

} // namespace redcheck::machine
