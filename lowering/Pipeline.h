#ifndef REDCHECK_LOWERING_PIPELINE_H
#define REDCHECK_LOWERING_PIPELINE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <algorithm>
#include <string>
#include <vector>

namespace redcheck::lowering {

/// A textual pass pipeline, flattened into a list of passes so that each can be
/// run and reported separately. Unlike MLIR's parser, it accepts unregistered
/// passes, which an external compiler may have.
class Pipeline {
public:
  struct Pass {
    /// The names of the ops that the pass is nested under, below the top-level
    /// module.
    std::vector<std::string> anchors;
    std::string name;
    /// The options including their braces, or an empty string.
    std::string options;

    /// Returns each option in the form "name=value".
    std::vector<std::string> splitOptions() const;
    void serialize(auto &archive) { archive(anchors, name, options); }
  };

  Pipeline() = default;
  explicit Pipeline(llvm::ArrayRef<Pass> passes) : passes(passes) {}

  /// The outer `builtin.module(...)` is optional. Text that starts with a dash
  /// is parsed as `mlir-opt` flags, such as `--inline=max-iterations=2`.
  static llvm::Expected<Pipeline> parse(llvm::StringRef text);

  llvm::ArrayRef<Pass> getPasses() const { return passes; }
  std::vector<std::string> getPassNames() const;
  bool empty() const { return passes.empty(); }
  bool contains(llvm::StringRef passName) const {
    return std::ranges::count(passes, passName, &Pass::name) != 0;
  }
  /// Returns the pipeline on one line, anchored on `builtin.module`.
  std::string str() const;

  void serialize(auto &archive) { archive(passes); }

private:
  std::vector<Pass> passes;
};

} // namespace redcheck::lowering

#endif
