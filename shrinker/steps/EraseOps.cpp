#include "shrinker/ProgramEditor.h"
#include "shrinker/Steps.h"

using namespace mlir;

namespace redcheck::shrinker {

static bool eraseUnusedOp(ShrinkCandidate &candidate, Operation *op,
                          unsigned variant) {
  auto symbol = dyn_cast<SymbolOpInterface>(op);
  if (variant || !op->use_empty() || op->hasTrait<OpTrait::IsTerminator>() ||
      (symbol && (symbol.getName() == candidate.entry ||
                  !symbol.symbolKnownUseEmpty(candidate.module))))
    return false;
  op->erase();
  return true;
}

/// Erases long ranges of ops at once, which shrinks a large file quickly.
bool eraseOpRanges(Shrinker &shrinker) {
  constexpr size_t kMinRangeLength = 8;
  if (!ProgramEditor::canEdit(shrinker))
    return false;
  ProgramEditor editor(shrinker);
  bool isChanged = false;
  for (size_t length = editor.getOps().size() / 2; length >= kMinRangeLength;
       length /= 2)
    for (size_t start = 0;
         start < editor.getOps().size() && !shrinker.isBudgetExhausted();) {
      bool isErased = false;
      for (Operation *op : editor.getOps().drop_front(start).take_front(length))
        isErased |= eraseUnusedOp(editor.getCandidate(), op, 0);
      if (isErased && editor.submit(ChangeKind::Removal))
        isChanged = true;
      else
        start += length;
    }
  return isChanged;
}

/// Erases single ops whose results are unused.
bool eraseOps(Shrinker &shrinker) { return applyEdit(shrinker, eraseUnusedOp); }

} // namespace redcheck::shrinker
