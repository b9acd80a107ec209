#include "harness/GeneratedCase.h"

namespace redcheck::harness {

void setGeneratedSource(TestCase &testCase,
                        const generator::SourceProgram &program,
                        std::vector<InputSet> inputs,
                        size_t firstOverlapVariant) {
  testCase.source = program.emit();
  testCase.inputs = std::move(inputs);
  if (!testCase.config.aliasArgs)
    return;
  Signature parameters = program.getParameterTypes();
  for (auto [index, inputSet] : llvm::enumerate(testCase.inputs))
    overlapArguments(parameters, inputSet, firstOverlapVariant + index);
}

} // namespace redcheck::harness
