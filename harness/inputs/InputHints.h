#ifndef REDCHECK_HARNESS_INPUTS_INPUTHINTS_H
#define REDCHECK_HARNESS_INPUTS_INPUTHINTS_H

#include "mlir/IR/BuiltinOps.h"

#include <set>

namespace redcheck::harness {

/// Properties of a module that determine which inputs can expose a miscompile.
struct InputHints {
  /// Adds the hints of `module` to those already set.
  void addModule(mlir::ModuleOp module);

  /// The module has a minimum, a maximum or a comparison of data, so one
  /// element can determine a result and mask all others.
  bool selectsElements = false;
  /// The module has a bitwise and, a bitwise or, or a running product, which
  /// saturates on dense data.
  bool saturates = false;
  bool hasExponential = false;
  bool launchesKernels = false;
  /// The module has an integer constant that may be a tile size or a maximum
  /// tile count.
  bool hasLargeConstant = false;
  /// The module compares data, as in "any" or "all", so one outlier can
  /// determine a result.
  bool comparesData = false;
  /// The module loads an integer, which may be a subscript or an offset.
  bool loadsIntegers = false;
  /// The constants that data is compared with.
  std::set<double> comparedConstants;
  /// The index constants that may be tile sizes or thresholds on a size.
  std::set<int64_t> sizeConstants;
};

} // namespace redcheck::harness

#endif
