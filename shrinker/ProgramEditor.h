#ifndef REDCHECK_SHRINKER_PROGRAMEDITOR_H
#define REDCHECK_SHRINKER_PROGRAMEDITOR_H

#include "lowering/Context.h"
#include "shrinker/ShrinkCandidate.h"
#include "shrinker/Shrinker.h"
#include "testcase/Failure.h"

namespace redcheck::shrinker {

/// Applies alternative number `variant` of an edit to `op`. The result may be
/// invalid IR. Returns false, and changes nothing, if there is no such variant.
using Edit = bool (*)(ShrinkCandidate &, mlir::Operation *op, unsigned variant);

/// Maintains an editable copy of the best program of a shrinker.
class ProgramEditor {
public:
  /// False if the case has a reference program. Editing only one of two
  /// programs would make them differ in a new way.
  static bool canEdit(const Shrinker &shrinker) {
    return shrinker.getBest().reference.empty();
  }

  explicit ProgramEditor(Shrinker &shrinker) : shrinker(shrinker) {
    loadBestProgram();
  }

  /// Returns the ops of the copy in reverse post-order: each op comes after the
  /// ops that it contains and those that follow it in its block. Erasing ops in
  /// this order leaves no dangling pointer in the rest of the list.
  llvm::ArrayRef<mlir::Operation *> getOps() const { return ops; }
  ShrinkCandidate &getCandidate() { return candidate; }

  /// Tries the edited copy, first without and then with its dead code, and
  /// starts a new copy. Returns whether the shrinker adopted it.
  bool submit(ChangeKind change);

private:
  void loadBestProgram();
  void resetCopy();
  std::optional<TestCase> makeTestCase(ChangeKind change);

  Shrinker &shrinker;
  lowering::OwnedModule best;
  /// A removal may not give the program any other trait.
  FailureSignature allowedTraits;
  lowering::OwnedModule copy;
  std::vector<InputSet> inputs;
  ShrinkCandidate candidate;
  std::vector<mlir::Operation *> ops;
};

/// Tries the variants of `edit` on each op of the best program, outermost ops
/// first. Returns whether the shrinker adopted any.
bool applyEdit(Shrinker &shrinker, Edit edit,
               ChangeKind change = ChangeKind::Removal);

} // namespace redcheck::shrinker

#endif
