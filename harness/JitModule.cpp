#include "harness/JitModule.h"

namespace redcheck::harness {

Outcome JitModule::run(const oracle::FunctionSignature &function,
                       const InputSet &inputs, machine::RunOptions options) {
  status.setPhase(WorkerStatus::Phase::Compiling, {"codegen"});
  llvm::Error error = jit.compile();
  status.setPhase(WorkerStatus::Phase::NativeCode,
                  llvm::to_vector_of<llvm::StringRef>(suspectPasses));
  if (gpuRuntime)
    gpuRuntime->activate(options);
  Outcome outcome =
      error ? makeUnsupportedOutcome("the JIT cannot compile the module: " +
                                     toString(std::move(error)))
            : jit.run(function.name, function.parameters, function.results,
                      function.globals, inputs, options.callCount);
  status.setPhase(WorkerStatus::Phase::Checking);
  return outcome;
}

} // namespace redcheck::harness
