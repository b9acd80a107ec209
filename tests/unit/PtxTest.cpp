// Tests the PTX instruction forms whose semantics the kernels of other tests do
// not cover. The expected values follow NVIDIA's PTX ISA documentation.

#include "runners/DeviceKernels.h"

#include "llvm/ADT/StringExtras.h"

#include <gmock/gmock.h>

namespace redcheck::runners {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct KernelResult {
  std::vector<std::string> values;
  std::string errorMessage;
};

/// Runs `body` on `threadCount` threads and returns each thread's %r. %t holds
/// the thread id, and %a and %p are scratch registers.
KernelResult runKernel(std::string_view body, int64_t threadCount = 1) {
  std::string text = ".version 7.0\n.target sm_80\n.address_size 64\n"
                     ".visible .entry k(.param .u64 out) {\n"
                     ".reg .b32 %r, %t, %a; .reg .pred %p; .reg .b64 %d<2>;\n"
                     "ld.param.u64 %d0, [out]; mov.u32 %t, %tid.x;\n" +
                     std::string(body) +
                     "\nmul.wide.u32 %d1, %t, 4; add.s64 %d1, %d0, %d1;\n"
                     "st.global.b32 [%d1], %r; ret; }\n";
  auto launcher = createPtxLauncher({{"m", text}}, {}, nullptr);
  if (!launcher)
    return {{}, toString(launcher.takeError())};
  machine::Execution execution({});
  Buffer output = Buffer::createZeroed(ScalarType::I32, {threadCount});
  machine::Address address =
      execution.allocate(output, machine::Storage::Device);
  machine::KernelArgument argument{
      true, {}, {output.type, address, address, {threadCount}, {1}}};
  if (!(*launcher)->launch(
          {"m", "k", {.block = {threadCount, 1, 1}}, {argument}}, execution))
    return {{}, execution.outcome.fault.value_or(Fault()).message};
  const machine::Allocation &memory = *execution.memory.getAllocation(address);
  output.bytes = memory.bytes;
  KernelResult result;
  for (size_t index = 0; index < output.size(); ++index)
    result.values.push_back(memory.elementFlags[4 * index] & kPoison
                                ? "poison"
                                : output.format(index));
  return result;
}

/// Returns the error message of the run, or its space-separated results.
std::string runAndFormat(std::string_view body, int64_t threadCount = 1) {
  KernelResult result = runKernel(body, threadCount);
  return result.errorMessage + llvm::join(result.values, " ");
}

TEST(Ptx, ClampsShiftAmount) {
  EXPECT_EQ(runAndFormat("shl.b32 %r, 1, 32;"), "0");
  EXPECT_EQ(runAndFormat("shr.s32 %r, -8, 99;"), "-1");
  EXPECT_EQ(runAndFormat("shf.l.wrap.b32 %r, 0x80000000, 1, 33;"), "3");
  EXPECT_EQ(runAndFormat("shf.r.clamp.b32 %r, 5, 9, 40;"), "9");
}

TEST(Ptx, ExtractsInsertsAndPermutesBits) {
  EXPECT_EQ(runAndFormat("bfe.u32 %r, 0xABCD, 4, 8;"), "188");
  EXPECT_EQ(runAndFormat("bfe.s32 %r, 0xABCD, 4, 8;"), "-68");
  EXPECT_EQ(runAndFormat("bfi.b32 %r, 0xF5, 0x100, 4, 4;"), "336");
  EXPECT_EQ(runAndFormat("prmt.b32 %r, 0x04030201, 0x80, 0x5C41;"), "16744450");
  EXPECT_EQ(runAndFormat("brev.b32 %r, 0x40000000;"), "2");
}

TEST(Ptx, FloatToIntegerSaturates) {
  EXPECT_EQ(runAndFormat("cvt.rzi.s32.f32 %r, 0f7F800000;"), "2147483647");
  EXPECT_EQ(runAndFormat("cvt.rzi.s32.f32 %r, 0f7FC00000;"), "0");
}

TEST(Ptx, ShuffleRespectsSegmentMask) {
  EXPECT_EQ(runAndFormat("shfl.sync.down.b32 %r, %t, 1, 0x1C1F, 0xFF;", 8),
            "1 2 3 3 5 6 7 7");
  EXPECT_EQ(runAndFormat("shfl.sync.up.b32 %r, %t, 1, 0x1C00, 0xFF;", 8),
            "0 0 1 2 4 4 5 6");
  EXPECT_EQ(runAndFormat("shfl.sync.idx.b32 %r, %t, 2, 0x1C1F, 0xFF;", 8),
            "2 2 2 2 6 6 6 6");
  EXPECT_EQ(
      runAndFormat(
          "shfl.sync.bfly.b32 %a|%p, %t, 2, 2, 0xF; selp.b32 %r, %a, -1, %p;",
          4),
      "2 -1 0 1");
}

TEST(Ptx, ShuffleFromInactiveLaneYieldsPoison) {
  EXPECT_THAT(runKernel("shfl.sync.bfly.b32 %r, %t, 1, 31, -1;", 3).values,
              ElementsAre("1", "0", "poison"));
}

TEST(Ptx, ReducesAcrossWarp) {
  EXPECT_EQ(runAndFormat("redux.sync.add.s32 %r, %t, 0xF;", 4), "6 6 6 6");
}

TEST(Ptx, FloatAtomicsFlushSubnormals) {
  EXPECT_EQ(
      runAndFormat(
          "red.global.add.f32 [%d0], 0f00000001; ld.global.b32 %r, [%d0];"),
      "0");
}

TEST(Ptx, ReportsOutOfBoundsAndMisalignedAccess) {
  EXPECT_THAT(runAndFormat("ld.global.b32 %r, [%d0+4];"),
              HasSubstr("ld.global.b32 at line 7"));
  EXPECT_THAT(runAndFormat("ld.global.b32 %r, [%d0+2];", 2),
              HasSubstr("misaligned"));
}

TEST(Ptx, ReportsUnsupportedInstruction) {
  EXPECT_THAT(runAndFormat("tex.1d.v4.s32.s32 %r, %a;"), HasSubstr("tex.1d"));
  EXPECT_THAT(runAndFormat("add.rz.f32 %r, %a, %a;"), HasSubstr("add.rz.f32"));
}

} // namespace
} // namespace redcheck::runners
