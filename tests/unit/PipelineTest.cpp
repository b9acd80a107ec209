#include "lowering/Pipeline.h"

#include <gmock/gmock.h>

namespace redcheck::lowering {
namespace {

using testing::HasSubstr;

std::string reprint(llvm::StringRef text) {
  llvm::Expected<Pipeline> pipeline = Pipeline::parse(text);
  return pipeline ? pipeline->str() : toString(pipeline.takeError());
}

TEST(Pipeline, AddsMissingTopLevelAnchor) {
  EXPECT_EQ(reprint("cse, func.func(sccp)"),
            "builtin.module(cse,func.func(sccp))");
  EXPECT_EQ(reprint(""), "builtin.module()");
  EXPECT_EQ(reprint("builtin.module()"), "builtin.module()");
}

TEST(Pipeline, PreservesNestedOptions) {
  EXPECT_EQ(reprint("builtin.module(a{x=1,2 y={p(q),r}},\n b)"),
            "builtin.module(a{x=1,2 y={p(q),r}},b)");
}

TEST(Pipeline, StoresAnchorsPerPass) {
  Pipeline pipeline = cantFail(Pipeline::parse("gpu.module(gpu.func(a,b),c)"));
  EXPECT_THAT(pipeline.getPassNames(), testing::ElementsAre("a", "b", "c"));
  EXPECT_EQ(Pipeline(pipeline.getPasses()[1]).str(),
            "builtin.module(gpu.module(gpu.func(b)))");
}

TEST(Pipeline, ReportsUnbalancedBrackets) {
  EXPECT_THAT(reprint("func.func(cse"),
              HasSubstr("after func.func is never closed"));
  EXPECT_THAT(reprint("cse)"), HasSubstr("unmatched ')'"));
  EXPECT_THAT(reprint("cse{a=1"), HasSubstr("at '{a=1'"));
}

} // namespace
} // namespace redcheck::lowering
