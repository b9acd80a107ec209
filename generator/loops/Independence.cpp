#include "generator/loops/Independence.h"

#include "generator/loops/Walk.h"

#include <algorithm>

namespace redcheck::generator {

std::string_view getAtomicKindName(const Update &update) {
  if (update.kind == UpdateKind::Assign)
    return "assign";
  return update.combiner->atomicKind.empty()
             ? update.combiner->op.substr(update.combiner->op.find('.') + 1)
             : update.combiner->atomicKind;
}

/// Returns true if the form of `loop` can express `update` as a reduction.
static bool canReduce(const Loop &loop, const Update &update, ScalarType type) {
  if (loop.form == LoopForm::ScfParallel)
    return update.kind == UpdateKind::Combine ||
           (update.kind == UpdateKind::Select && !update.combiner->isFloat &&
            !update.indexVariable);
  if (loop.form != LoopForm::AffineParallel)
    return false;
  // It is unspecified which iteration assigns last, and an empty loop assigns
  // nothing. Require a constant value and at least one iteration.
  if (update.kind == UpdateKind::Assign)
    return update.isAssignReduction &&
           update.value.kind == Value::Kind::Constant &&
           loop.lower.value.isConstant() && loop.upper.value.isConstant() &&
           !loop.lower.limit && !loop.upper.limit &&
           loop.lower.value.offset < loop.upper.value.offset;
  // The verifier of affine.parallel rejects all other kinds.
  static constexpr auto kSupportedKinds = std::to_array<std::string_view>(
      {"addi", "muli", "andi", "ori", "addf", "mulf", "minimumf", "maximumf"});
  return update.kind == UpdateKind::Combine && type != ScalarType::Index &&
         std::ranges::count(kSupportedKinds, getAtomicKindName(update));
}

/// Returns true if the only use of `variable` in `loop` is an update that the
/// loop can express as a reduction.
static bool isReductionVariable(const Statement &loop, Id variable,
                                ScalarType type) {
  int useCount = 0;
  walk(loop.body,
       Visitor{[&](const LValue &lvalue) {
                 useCount += !lvalue.isInMemory && lvalue.id == variable;
               },
               [&](const Update &update) {
                 useCount += update.indexVariable == variable;
               },
               [&](const Swap &swap) {
                 useCount += swap.first == variable || swap.second == variable;
               }});
  const Statement *innermost = &loop;
  while (innermost->getNextDimension())
    innermost = innermost->getNextDimension();
  return useCount == 1 &&
         std::ranges::any_of(innermost->body, [&](const Statement &statement) {
           const Update *update = statement.getIf<Update>();
           return update && !update->target.isInMemory &&
                  update->target.id == variable &&
                  canReduce(*loop.getIf<Loop>(), *update, type);
         });
}

/// Returns true if `lvalue` refers to a different element in each iteration of
/// the loop at `depth`.
static bool isPrivateToIteration(const LValue &lvalue, size_t depth) {
  return std::ranges::any_of(
      lvalue.subscripts, [&](const IndexExpr &subscript) {
        return subscript.divisionKind == IndexExpr::DivisionKind::None &&
               subscript.usesInductionVariables(depth) &&
               !subscript.usesInductionVariables(depth + 1) &&
               (lvalue.laneCount == 1 ||
                &subscript != &lvalue.subscripts.back());
      });
}

/// Returns true if `write` cannot race with an access in another iteration of
/// `body`, the body of the loop at `depth`.
static bool isRaceFree(const Program &program, const Block &body,
                       const Update &write, size_t depth) {
  int conflictCount = 0;
  bool isSameElement = true;
  Id baseArray = program.getBaseArray(write.target.id);
  auto mayAlias = [&](const LValue &lvalue) {
    return lvalue.isInMemory && program.getBaseArray(lvalue.id) == baseArray;
  };
  walk(body, Visitor{[&](const LValue &lvalue) {
                       conflictCount += mayAlias(lvalue);
                       isSameElement &=
                           !mayAlias(lvalue) ||
                           (lvalue.id == write.target.id &&
                            lvalue.laneCount == write.target.laneCount &&
                            lvalue.subscripts == write.target.subscripts);
                     },
                     [&](const Update &update) {
                       conflictCount -= mayAlias(update.target) &&
                                        update.kind == UpdateKind::Atomic &&
                                        update.combiner == write.combiner;
                     }});
  return conflictCount == 0 ||
         (isSameElement && isPrivateToIteration(write.target, depth));
}

bool canRunInParallel(const Program &program, const Statement &loop,
                      size_t depth, const Scope &outerScope) {
  bool isIndependent = std::ranges::all_of(
      collectAssignedVariables(loop.body), [&](Id variable) {
        return !outerScope.variables[variable] ||
               isReductionVariable(loop, variable,
                                   program.variables[variable].type);
      });
  walk(loop.body, [&](const Update &update) {
    if (isIndependent && update.target.isInMemory &&
        outerScope.arrays[update.target.id])
      isIndependent = isRaceFree(program, loop.body, update, depth);
  });
  return isIndependent;
}

} // namespace redcheck::generator
