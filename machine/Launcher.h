#ifndef REDCHECK_MACHINE_LAUNCHER_H
#define REDCHECK_MACHINE_LAUNCHER_H

#include "machine/Grid.h"

namespace redcheck::machine {

/// A strided view of an allocation.
struct View {
  ScalarType type = ScalarType::I32;
  /// The address that the offset of the view is relative to.
  Address base = 0;
  /// The address of the first element.
  Address origin = 0;
  std::vector<int64_t> sizes;
  std::vector<int64_t> strides;

  int64_t getOffset() const {
    return static_cast<int64_t>(origin - base) / int64_t(getByteWidth(type));
  }
};

/// A scalar of `view.type`, or a memref.
struct KernelArgument {
  bool isMemRef = false;
  Value scalar;
  View view;
};

struct KernelLaunch {
  std::string_view module;
  std::string_view kernel;
  GridShape shape;
  std::vector<KernelArgument> arguments;
};

/// Runs kernels that were compiled separately from the host code, on the memory
/// of the launching `Execution`.
class KernelLauncher {
public:
  virtual ~KernelLauncher() = default;
  /// Returns false after recording a fault in `execution`.
  virtual bool launch(const KernelLaunch &launch, Execution &execution) = 0;
};

} // namespace redcheck::machine

#endif
