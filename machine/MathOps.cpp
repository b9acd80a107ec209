#include "machine/MathOps.h"

#include "machine/FloatStep.h"

#include <algorithm>

namespace redcheck::machine {
namespace {

struct MathFunction {
  std::string_view name;
  double (*evaluate)(double, double);
  /// The error allowed in an implementation, or 0 if it is correctly rounded.
  double ulps;
  /// True if the function is unary and monotonic, so that its values at the
  /// endpoints of an interval bound it on that interval.
  bool isMonotonic;
};

template <double (*Function)(double)>
double evaluateUnary(double a, double) {
  return Function(a);
}

} // namespace

/// MLIR specifies no accuracy. This value covers the bounds that glibc and the
/// CUDA programming guide document for every function below.
static constexpr double kLibraryUlps = 8;

/// The upstream lowering to NVVM computes `math.sqrt` with `sqrt.approx`. Only
/// `FloatRules::Strict` requires a correctly rounded result.
static constexpr double kSqrtUlps = 2;

static double rsqrt(double a) { return 1 / std::sqrt(a); }

static const auto kFunctions = std::to_array<MathFunction>({
    {"floor", evaluateUnary<std::floor>, 0, true},
    {"ceil", evaluateUnary<std::ceil>, 0, true},
    {"trunc", evaluateUnary<std::trunc>, 0, true},
    {"round", evaluateUnary<std::round>, 0, true},
    {"roundeven", evaluateUnary<std::nearbyint>, 0, true},
    {"sqrt", evaluateUnary<std::sqrt>, 0, true},
    {"fmod", std::fmod, 0, false},
    {"rsqrt", evaluateUnary<rsqrt>, kLibraryUlps, true},
    {"cbrt", evaluateUnary<std::cbrt>, kLibraryUlps, true},
    {"exp", evaluateUnary<std::exp>, kLibraryUlps, true},
    {"exp2", evaluateUnary<std::exp2>, kLibraryUlps, true},
    {"expm1", evaluateUnary<std::expm1>, kLibraryUlps, true},
    {"log", evaluateUnary<std::log>, kLibraryUlps, true},
    {"log2", evaluateUnary<std::log2>, kLibraryUlps, true},
    {"log10", evaluateUnary<std::log10>, kLibraryUlps, true},
    {"log1p", evaluateUnary<std::log1p>, kLibraryUlps, true},
    {"sin", evaluateUnary<std::sin>, kLibraryUlps, false},
    {"cos", evaluateUnary<std::cos>, kLibraryUlps, false},
    {"tan", evaluateUnary<std::tan>, kLibraryUlps, false},
    {"asin", evaluateUnary<std::asin>, kLibraryUlps, true},
    {"acos", evaluateUnary<std::acos>, kLibraryUlps, true},
    {"atan", evaluateUnary<std::atan>, kLibraryUlps, true},
    {"sinh", evaluateUnary<std::sinh>, kLibraryUlps, true},
    {"cosh", evaluateUnary<std::cosh>, kLibraryUlps, false},
    {"tanh", evaluateUnary<std::tanh>, kLibraryUlps, true},
    {"asinh", evaluateUnary<std::asinh>, kLibraryUlps, true},
    {"acosh", evaluateUnary<std::acosh>, kLibraryUlps, true},
    {"atanh", evaluateUnary<std::atanh>, kLibraryUlps, true},
    {"erf", evaluateUnary<std::erf>, kLibraryUlps, true},
    {"erfc", evaluateUnary<std::erfc>, kLibraryUlps, true},
    {"atan2", std::atan2, kLibraryUlps, false},
    {"pow", std::pow, kLibraryUlps, false},
});

static void encloseMathResult(const FloatStep &step,
                              const MathFunction &function, double number,
                              Value &result) {
  // Below this argument, the result is so far under the subnormal range that
  // every library returns exactly zero.
  constexpr double kUnderflowArgument = -1200;
  if ((function.name == "exp" || function.name == "exp2") &&
      step.a + step.getLhsRadius() < kUnderflowArgument)
    return;
  double error = 0;
  if (double radius = step.getLhsRadius(); radius > 0 && function.isMonotonic) {
    // A NaN at either endpoint makes `error` NaN, and so the result indefinite.
    error = std::fabs(function.evaluate(step.a + radius, 0) -
                      function.evaluate(step.a - radius, 0));
  } else if (radius > 0 || step.getRhsRadius() > 0) {
    result.valueFlags |= kIndefinite;
  }
  // MLIR defines these as exp(x) - 1 and log(1 + x), and may lower them to
  // those expressions.
  if (function.name == "expm1" || function.name == "log1p")
    error += std::ldexp(function.ulps, 1 - getPrecision(step.pc->type));
  auto flipZeroSign = [](const Value &value, double operand) {
    return value.valueFlags & kUnspecifiedZeroSign ? -operand : operand;
  };
  double a = flipZeroSign(step.lhs, step.a);
  double b = flipZeroSign(step.rhs, step.b);
  if ((result.valueFlags & kUnspecifiedZeroSign) &&
      (function.evaluate(a, step.b) != number ||
       function.evaluate(step.a, b) != number))
    result.valueFlags |= kIndefinite;
  // Vulkan's error bounds depend on the argument range, and some functions have
  // none.
  bool isSqrt = function.name == "sqrt";
  bool mayBeInexact = function.ulps > 0 || isSqrt || function.name == "fmod" ||
                      function.name == "round";
  if (mayBeInexact && step.rules == FloatRules::Vulkan)
    result.valueFlags |= kIndefinite;
  // Poles and exact infinities are the same in every library.
  if (std::isfinite(number) || error != 0)
    encloseLeaf(result, step.pc->type, error,
                isSqrt && step.rules != FloatRules::Strict ? kSqrtUlps
                                                           : function.ulps);
}

static const Instruction *applyFunction(const Instruction *pc, Value *regs,
                                        Thread &thread) {
  const MathFunction &function = kFunctions[pc->imm];
  FloatStep step(pc, regs, thread);
  double number = function.evaluate(step.a, step.b);
  return step.setResult(number, [&](Value &result) {
    encloseMathResult(step, function, number, result);
  });
}

Op getMathFunction(std::string_view name, ScalarType type) {
  const auto *function =
      std::ranges::find(kFunctions, name, &MathFunction::name);
  if (function == kFunctions.end())
    return {};
  return {.run = applyFunction,
          .type = type,
          .imm = int32_t(function - kFunctions.begin())};
}

} // namespace redcheck::machine
