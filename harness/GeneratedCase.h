#ifndef REDCHECK_HARNESS_GENERATEDCASE_H
#define REDCHECK_HARNESS_GENERATEDCASE_H

#include "generator/SourceProgram.h"
#include "testcase/TestCase.h"

namespace redcheck::harness {

/// Sets the source and the inputs of `testCase`. With `aliasArgs`, the memref
/// arguments of input set `i` overlap in variant `firstOverlapVariant + i`.
void setGeneratedSource(TestCase &testCase,
                        const generator::SourceProgram &program,
                        std::vector<InputSet> inputs,
                        size_t firstOverlapVariant = 0);

} // namespace redcheck::harness

#endif
