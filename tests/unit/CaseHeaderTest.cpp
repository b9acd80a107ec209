#include "testcase/CaseHeader.h"
#include "testcase/ConfigOptions.h"
#include "testcase/Migration.h"
#include "tests/unit/Support.h"

#include <gmock/gmock.h>

namespace redcheck {
namespace {

using testing::ElementsAre;

/// Returns the error, or else the header as redcheck would write it.
std::string reformatHeader(const std::string &header) {
  TestCase testCase{.name = "file", .source = header};
  Expectation expectation;
  if (llvm::Error error =
          parseHeader(testCase, expectation, test::getToolchain().getContext()))
    return toString(std::move(error));
  return formatHeader(testCase, expectation);
}

TEST(CaseHeader, RoundTripsEveryStoredOption) {
  std::string header = R"(// redcheck-case: 2
// expect: 21=pass 22=crash
// failing-pass: a,b
// signature: crash; loop-nest
// crash-signature: mlir::f < mlir::g
// flaky: true
// target: cuda,interp
// pipeline: builtin.module(a,func.func(b{x=1}))
// after: map
// stage: outline=builtin.module(c)
// stage: expand=builtin.module()
// strict-fp: true
// host: jit
// subgroup-size: 8
// alias-args: true
// gpu-options: block-size=32
// openmp-options: by-ref=true
// optimize: false
// entry: f
// schedule: random 3
// input: [7 : i32]
)";
  EXPECT_EQ(reformatHeader(header), header);
  // A new option must be added above, unless no header stores it.
  for (const ConfigOption &option : getConfigOptions())
    if (option.name != "count-folds")
      EXPECT_THAT(header, testing::HasSubstr("// " + option.name.str() + ": "));
}

TEST(CaseHeader, RejectsAnInvalidValueWithItsLine) {
  EXPECT_EQ(reformatHeader("// redcheck-case: 2\n// strict-fp: yes\n"),
            "file:2: strict-fp: expected true or false, not 'yes'");
  EXPECT_EQ(reformatHeader("// redcheck-case: 3\n"),
            "file:1: redcheck-case: format 3 needs a newer redcheck");
}

TEST(CaseHeader, MigratesFormat1) {
  EXPECT_EQ(reformatHeader(R"(// redcheck-case: 1
// expect: 22=crash
// guilty: a
// trigger: dies; nest; option x; scf.for; yields the counter
// site: a use of a result of scf.for
// target: interp
// pipeline: builtin.module(a)
)"),
            R"(// redcheck-case: 2
// expect: 22=crash
// failing-pass: a
// signature: crash; loop-nest; option x; scf.for; yields-induction-variable
// crash-signature: use after erase of a result of scf.for
// target: interp
// pipeline: builtin.module(a)
)");
}

TEST(Migration, SeparatesInvariantsFromVerifierErrors) {
  EXPECT_THAT(format1::migrateSignature(
                  {"says operand does not dominate this use",
                   "says a kernel is launched with a grid of the device",
                   "says the identity inf is not neutral with it gives",
                   "says the stage convert leaves arith.addi"}),
              ElementsAre("diagnostic: operand does not dominate this use",
                          "invariant: invalid-grid-size",
                          "invariant: non-neutral-identity",
                          "invariant: unconverted-op arith.addi"));
}

} // namespace
} // namespace redcheck
