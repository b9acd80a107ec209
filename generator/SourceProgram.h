#ifndef REDCHECK_GENERATOR_SOURCEPROGRAM_H
#define REDCHECK_GENERATOR_SOURCEPROGRAM_H

#include "core/ReductionKind.h"
#include "core/Signature.h"

#include <functional>
#include <memory>
#include <set>
#include <string>

namespace redcheck::generator {

/// The name of the public function of every generated program.
inline constexpr std::string_view kFunctionName = "reduce";

class SourceProgram;
using SourceProgramPtr = std::shared_ptr<const SourceProgram>;

/// An immutable generated program in one source language. A program and all of
/// its shrinks are well defined on their own input sets.
class SourceProgram {
public:
  virtual ~SourceProgram() = default;

  /// Returns the MLIR text of `kFunctionName` and of the functions it calls.
  virtual std::string emit() const = 0;
  virtual Signature getParameterTypes() const = 0;
  virtual Signature getResultTypes() const = 0;

  virtual std::vector<InputSet> makeInputs(uint64_t seed) const = 0;
  /// Returns the input sets, from fixed seeds, on which a shrink is checked.
  virtual std::vector<InputSet> makeShrinkInputs() const = 0;

  /// Returns the kind and type of each reduction, such as "add i32".
  virtual std::set<std::string> listReductions() const = 0;
  /// Returns the combiners of all updates.
  virtual std::set<const ReductionKind *> getCombiners() const = 0;

  /// Returns the shrink at `index`, or null past the last one. Lower indices
  /// remove more. A shrink may equal this program.
  virtual SourceProgramPtr getShrink(size_t index) const = 0;
  /// Returns a program whose `makeShrinkInputs` resemble `inputs`, which is set
  /// `inputSetIndex` of `makeInputs`.
  virtual SourceProgramPtr specializeToInputs(const InputSet &inputs,
                                              size_t inputSetIndex) const = 0;

  /// Requires that `other` is of the same source language.
  virtual bool isEqual(const SourceProgram &other) const = 0;
};

/// Cycles through the shrinks of `program` and continues from each one that
/// `accept` returns true for, until it accepts none or `isDone` returns true.
/// The rest of the search depends only on the last accepted program and on the
/// shrink index that `accept` received with it.
void minimize(
    SourceProgramPtr program,
    const std::function<bool(const SourceProgramPtr &, size_t)> &accept,
    const std::function<bool()> &isDone);

/// Returns `program` followed by a `main` for `mlir-runner` that calls it on
/// `inputs` and prints its results and memref arguments.
std::string emitStandalone(const SourceProgram &program,
                           const InputSet &inputs);

} // namespace redcheck::generator

#endif
