#include "shrinker/ProgramEditor.h"

#include "shrinker/ProgramTraits.h"

#include "mlir/IR/Iterators.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;

namespace redcheck::shrinker {

void ProgramEditor::loadBestProgram() {
  best = cantFail(lowering::parseModule(shrinker.getBest().source, "",
                                        shrinker.getContext()));
  allowedTraits = collectProgramTraits(*best);
  allowedTraits.insert({"store", "index-iter-arg"});
  // A variable bound or step may be replaced by any constant.
  if (allowedTraits.contains("variable-bound"))
    allowedTraits.insert("nonzero-lower-bound");
  if (allowedTraits.contains("variable-step"))
    allowedTraits.insert("non-unit-step");
  resetCopy();
}

void ProgramEditor::resetCopy() {
  copy = best->clone();
  inputs = shrinker.getBest().inputs;
  candidate = {*copy, shrinker.getBest().entry,
               inputs.empty() ? nullptr : &inputs.front()};
  ops.clear();
  copy->getBody()->walk<WalkOrder::PostOrder, ReverseIterator>(
      [&](Operation *op) { ops.push_back(op); });
}

std::optional<TestCase> ProgramEditor::makeTestCase(ChangeKind change) {
  lowering::FirstErrorHandler handler(&shrinker.getContext());
  if (failed(verify(*copy)) ||
      (change == ChangeKind::Removal &&
       !std::ranges::includes(allowedTraits, collectProgramTraits(*copy))))
    return std::nullopt;
  TestCase testCase = shrinker.getBest();
  testCase.source = lowering::printBody(*copy);
  testCase.inputs = inputs;
  return testCase;
}

bool ProgramEditor::submit(ChangeKind change) {
  std::optional<TestCase> withDeadCode = makeTestCase(change);
  std::optional<TestCase> withoutDeadCode;
  if (withDeadCode && candidate.removeDeadCode())
    withoutDeadCode = makeTestCase(change);
  auto tryTestCase = [&](std::optional<TestCase> &testCase) {
    return testCase && testCase->source != shrinker.getBest().source &&
           shrinker.tryCandidate(std::move(*testCase), change);
  };
  if (tryTestCase(withoutDeadCode) || tryTestCase(withDeadCode)) {
    loadBestProgram();
    return true;
  }
  resetCopy();
  return false;
}

bool applyEdit(Shrinker &shrinker, Edit edit, ChangeKind change) {
  if (!ProgramEditor::canEdit(shrinker) || shrinker.isBudgetExhausted())
    return false;
  ProgramEditor editor(shrinker);
  bool isChanged = false;
  for (size_t index = editor.getOps().size();
       index-- > 0 && !shrinker.isBudgetExhausted();)
    for (unsigned variant = 0;
         index < editor.getOps().size() &&
         edit(editor.getCandidate(), editor.getOps()[index], variant);
         ++variant)
      if (editor.submit(change)) {
        isChanged = true;
        break;
      }
  return isChanged;
}

} // namespace redcheck::shrinker
