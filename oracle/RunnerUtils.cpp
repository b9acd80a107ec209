#include "oracle/RunnerUtils.h"

#include "machine/IntegerOps.h"
#include "oracle/dialects/MemRefAccess.h"

#include "llvm/ADT/StringSwitch.h"

using namespace mlir;

namespace redcheck::oracle {

using machine::Thread;

/// Appends `print` to the outcome. It stays in memory until the run ends, so it
/// is charged about one step per byte.
static bool recordPrint(Thread &thread, Print print) {
  constexpr uint64_t kBaseStepsPerPrint = 256;
  machine::Execution &execution = *thread.execution;
  uint64_t stepCount =
      kBaseStepsPerPrint + print.value.bytes.size() + print.text.size();
  // The order of concurrent prints is unspecified.
  execution.outcome.statistics.hasIndefiniteControlFlow |=
      execution.raceDetector.isActive();
  execution.outcome.print(std::move(print));
  return execution.consumeSteps(stepCount);
}

void emitPrintText(Translator &translator, std::string text) {
  Print print;
  print.text = std::move(text);
  translator.emitNative([print](machine::Value *, Thread &thread) {
    return recordPrint(thread, print);
  });
}

void emitPrintScalar(Translator &translator, Reg value, ScalarType type,
                     bool isUnsigned) {
  // The runtime extends all integers to 64 bits before printing them.
  if (!isFloat(type)) {
    value =
        translator.emit(machine::resize(type, ScalarType::I64,
                                        isUnsigned ? machine::kUnsigned : 0),
                        value);
    type = ScalarType::I64;
  }
  translator.emitNative([=](machine::Value *regs, Thread &thread) {
    Print print;
    print.style = isUnsigned ? Print::Style::Unsigned : Print::Style::Signed;
    print.value = Buffer::createZeroed(type, {});
    setElement(print.value, 0, regs[value]);
    return recordPrint(thread, std::move(print));
  });
}

static void emitPrintMemRef(Translator &translator, Value memref) {
  translator.emitNative([descriptor = Descriptor(translator, memref),
                         isUnranked =
                             isa<UnrankedMemRefType>(memref.getType())](
                            machine::Value *regs, Thread &thread) {
    std::optional<machine::View> view = descriptor.readView(regs, thread);
    std::optional<Buffer> buffer =
        view ? readBuffer(thread, *view) : std::nullopt;
    return buffer &&
           recordPrint(thread,
                       {Print::Style::MemRef,
                        isUnranked ? "Unranked Memref " : "Memref ",
                        std::move(*buffer), view->getOffset(), view->strides});
  });
}

void translateRuntimeCall(Translator &translator, Operation *call,
                          StringRef name) {
  auto matchesSignature = [&](std::initializer_list<bool> isMemRefOperand) {
    return call->getNumResults() == 0 &&
           llvm::equal(call->getOperandTypes(), isMemRefOperand,
                       [](Type type, bool isMemRef) {
                         return isMemRef ? isa<BaseMemRefType>(type)
                                         : type.isIntOrIndexOrFloat();
                       });
  };
  const char *punctuation = llvm::StringSwitch<const char *>(name)
                                .Case("printOpen", "( ")
                                .Case("printClose", " )")
                                .Case("printComma", ", ")
                                .Case("printNewline", "\n")
                                .Default(nullptr);
  if (punctuation && matchesSignature({}))
    return emitPrintText(translator, punctuation);
  if (name.starts_with("printMemref") && !name.contains("Shape") &&
      matchesSignature({true}))
    return emitPrintMemRef(translator, call->getOperand(0));
  if (llvm::is_contained<StringRef>({"printI64", "printU64", "printF16",
                                     "printBF16", "printF32", "printF64"},
                                    name) &&
      matchesSignature({false}))
    return emitPrintScalar(translator, translator.getReg(call->getOperand(0)),
                           translator.getScalarType(call->getOperand(0)),
                           name == "printU64");
  if (name.starts_with("fillResource") && matchesSignature({true, false}) &&
      translator.getScalarType(call->getOperand(0)) ==
          translator.getScalarType(call->getOperand(1)))
    return emitFill(translator, call->getOperand(1), call->getOperand(0));
  translator.throwUnsupported("@" + name + " has no body");
}

} // namespace redcheck::oracle
