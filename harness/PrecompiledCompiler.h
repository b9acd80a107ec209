#ifndef REDCHECK_HARNESS_PRECOMPILEDCOMPILER_H
#define REDCHECK_HARNESS_PRECOMPILEDCOMPILER_H

#include "lowering/Compiler.h"
#include "testcase/TestCase.h"

namespace redcheck::harness {

/// Wraps the compiler under test for one check, to avoid starting a process.
/// The first run returns `CheckOptions::precompiledOutput`, if there is one.
class PrecompiledCompiler : public lowering::Compiler {
public:
  PrecompiledCompiler(Compiler &inner, const CheckOptions &options,
                      mlir::MLIRContext &context)
      : inner(inner), context(context),
        output(options.precompiledOutput.value_or("")),
        isInnerForbidden(options.forbidExternalCompiler) {}

  llvm::Error prepare(const lowering::Pipeline &pipeline) override {
    return inner.prepare(pipeline);
  }
  lowering::Pipeline nestPasses(const lowering::Pipeline &pipeline) override {
    return inner.nestPasses(pipeline);
  }
  std::string getVersion() const override { return inner.getVersion(); }

  lowering::CompileResult run(const lowering::Pipeline &pipeline,
                              mlir::ModuleOp input) override {
    if (!output.empty())
      if (lowering::OwnedModule module =
              lowering::tryParseModule(std::exchange(output, ""), context))
        return {std::move(module)};
    if (!isInnerForbidden)
      return inner.run(pipeline, input);
    hasCacheMiss = true;
    return {nullptr, Diagnostic{Verdict::Inconclusive}};
  }

  /// A run failed because of `CheckOptions::forbidExternalCompiler`.
  bool hasCacheMiss = false;

private:
  Compiler &inner;
  mlir::MLIRContext &context;
  std::string output;
  bool isInnerForbidden;
};

} // namespace redcheck::harness

#endif
