// This plugin registers the pass `plant`, which injects the faults named in its
// option, as in `plant{faults=a,b}`.

#include "tests/doubles/Faults.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

#include <csignal>
#include <fstream>
#include <unistd.h>

using namespace mlir;

namespace redcheck::faults {

namespace {

/// Returns a fault that crashes on `arith.xori`: only in `redcheck check` if
/// `inCheckCommand` is true, and only in other commands if it is false.
auto makeCommandDependentCrash(bool inCheckCommand) {
  return applyToEach<arith::XOrIOp>([inCheckCommand](auto &&...) {
    std::ifstream arguments("/proc/self/cmdline");
    std::string command;
    std::getline(std::getline(arguments, command, '\0'), command, '\0');
    if ((command == "check") == inCheckCommand)
      raise(SIGSEGV);
  });
}

/// Returns the faults that make the compiler crash, hang, fail or produce
/// invalid IR. `arith.andi` triggers `other-crash`; `arith.xori` triggers the
/// rest.
FaultMap getCompilerFailures() {
  return {
      {"crash", applyToEach<arith::XOrIOp>([](auto &&...) { raise(SIGSEGV); })},
      // These two simulate an address-dependent crash, which occurs in one
      // process but not in another.
      {"crash-in-check", makeCommandDependentCrash(true)},
      {"crash-in-campaign", makeCommandDependentCrash(false)},
      {"other-crash", applyToEach<arith::AndIOp>([](auto &&...) { abort(); })},
      {"greedy", applyToEach<arith::XOrIOp>([](auto &&...) {
         for (std::vector<std::string> allocations;;)
           allocations.emplace_back(1 << 24, 'x');
       })},
      {"flood", applyToEach<arith::XOrIOp>([](auto &&...) {
         for (std::string line(1 << 16, 'x');;)
           llvm::errs() << line;
       })},
      {"erased", applyToEach<arith::XOrIOp>(
                     [](Builder &, Operation *op) { op->erase(); })},
      {"hang", applyToEach<arith::XOrIOp>([](auto &&...) { pause(); })},
      {"decline", applyToEach<arith::XOrIOp>([](Builder &, Operation *op) {
         op->emitError("arith.xori is not supported");
       })},
      {"invalid", applyToEach<arith::XOrIOp>([](Builder &b, arith::XOrIOp op) {
         op.getResult().setType(b.getF32Type());
       })},
      {"retyped", applyToEach<arith::XOrIOp>([](Builder &b, Operation *op) {
         op->getBlock()->getArgument(0).setType(b.getF32Type());
       })},
      {"unprintable", applyToEach<arith::XOrIOp>([](Builder &b, Operation *op) {
         op->setAttr("note", OpaqueAttr::get(b.getStringAttr("arith"),
                                             "unknown", b.getNoneType()));
       })},
  };
}

const FaultMap &getAllFaults() {
  static const FaultMap allFaults = [] {
    FaultMap merged;
    for (const FaultMap &group : {getCompilerFailures(), getLoopFaults(),
                                  getGpuFaults(), getValidRewrites()})
      for (const auto &entry : group)
        merged[entry.getKey()] = entry.getValue();
    return merged;
  }();
  return allFaults;
}

struct InjectFaultPass : PassWrapper<InjectFaultPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(InjectFaultPass)
  InjectFaultPass() = default;
  InjectFaultPass(const InjectFaultPass &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "plant"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, gpu::GPUDialect, memref::MemRefDialect,
                    scf::SCFDialect>();
  }
  void runOnOperation() override {
    // A diagnostic means that the pass rejects its input. Returning failure()
    // forwards the diagnostic to the next handler.
    ScopedDiagnosticHandler handler(&getContext(), [this](Diagnostic &) {
      signalPassFailure();
      return failure();
    });
    for (const std::string &name : faultNames)
      getAllFaults().at(name)(getOperation());
  }

  ListOption<std::string> faultNames{*this, "faults"};
};

} // namespace

} // namespace redcheck::faults

/// A dialect with no ops. A compiler rejects `planted.*` ops only if it has
/// loaded this plugin, which lets tests check --load-dialect-plugin.
struct EmptyDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(EmptyDialect)
  static StringRef getDialectNamespace() { return "planted"; }
  explicit EmptyDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<EmptyDialect>()) {}
};

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "PlantedFaults", "1",
          [](DialectRegistry *registry) { registry->insert<EmptyDialect>(); }};
}

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "PlantedFaults", "1",
          [] { PassRegistration<redcheck::faults::InjectFaultPass>(); }};
}
