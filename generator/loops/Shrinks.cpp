#include "generator/loops/Shrinks.h"

#include "generator/loops/Ranges.h"
#include "generator/loops/Walk.h"

#include <algorithm>

namespace redcheck::generator {

using enum ScalarType;

/// Returns the simplest integer kind that can replace `kind`. An idempotent
/// kind stays idempotent. Otherwise the failure might turn into a different
/// one, in which a pass accumulates an element twice.
static const ReductionKind *getSimplestIntegerKind(const ReductionKind &kind) {
  bool isSensitiveToDuplicates =
      kind.gpuKind == "add" || kind.gpuKind == "mul" || kind.gpuKind == "xor";
  return findReductionKind(isSensitiveToDuplicates ? "arith.addi"
                                                   : "arith.ori");
}

/// Returns the representative of the kinds that are similar to `kind` and apply
/// to the same types.
static const ReductionKind *getRepresentativeKind(const ReductionKind &kind) {
  if (kind.op.ends_with("si") || kind.op.ends_with("ui"))
    return findReductionKind("arith.maxsi");
  for (auto [op, representative] :
       {std::pair("arith.minimumf", "arith.maximumf"),
        std::pair("arith.minnumf", "arith.maxnumf"),
        std::pair("arith.mulf", "arith.addf")})
    if (kind.op == op)
      return findReductionKind(representative);
  return &kind;
}

/// Updates the induction variables in `block` after the removal of the
/// enclosing loop at `depth`.
static void removeLoopDepth(Block &block, size_t depth) {
  walk(block, [&](IndexExpr &indexExpr) {
    std::erase_if(indexExpr.terms, [&](const Term &term) {
      return !term.isSymbol && term.id == depth;
    });
    for (Term &term : indexExpr.terms)
      term.id -= !term.isSymbol && term.id > depth;
  });
}

namespace {

/// Applies the shrink at `shrinkIndex` to a program. Each shrink is written as
/// `if (selectShrink(isApplicable)) change;`, so skipping a shrink copies
/// nothing.
class ProgramShrinker {
public:
  ProgramShrinker(Program &program, size_t shrinkIndex)
      : program(program), remainingSkips(shrinkIndex) {}

  /// Returns false if `shrinkIndex` is past the last shrink.
  bool run() {
    for (auto step :
         {&ProgramShrinker::shrinkGlobally, &ProgramShrinker::shrinkStatements,
          &ProgramShrinker::shrinkValues, &ProgramShrinker::shrinkLoops,
          &ProgramShrinker::shrinkAttributes})
      if (!isApplied)
        (this->*step)();
    return isApplied;
  }

private:
  /// Counts one shrink if `isApplicable`, and returns true if it is the one to
  /// apply.
  bool selectShrink(bool isApplicable = true) {
    if (isApplied || !isApplicable)
      return false;
    return isApplied = remainingSkips-- == 0;
  }

  /// Defines a shrink that sets `field` to `simplerValue`, unless they are
  /// equal.
  template <typename Field>
  void resetField(Field &field,
                  const std::type_identity_t<Field> &simplerValue = {}) {
    if (selectShrink(field != simplerValue))
      field = simplerValue;
  }

  template <typename Node>
  void forEachNode(const auto &visit) {
    walk(program.body, [&](Node &node) {
      if (!isApplied)
        visit(node);
    });
  }

  void setKinds(const auto &mapKind) {
    walk(program.body, Visitor{[&](Update &update) {
                                 update.combiner = mapKind(*update.combiner);
                               },
                               [&](Value &value) {
                                 if (value.combiner)
                                   value.combiner = mapKind(*value.combiner);
                               }});
  }

  void setTypes(const auto &mapType) {
    for (Variable &variable : program.variables)
      variable.type = mapType(variable.type);
    for (Array &array : program.arrays)
      array.type = mapType(array.type);
  }

  void shortenLongLoops() {
    // Preserve the remainders modulo 2, 3, 4 and 6.
    auto shortenBound = [](int64_t &end) {
      end = end > 16 ? 5 + ((end - 5) % 12) : end;
    };
    for (Symbol &symbol : program.symbols) {
      shortenBound(symbol.defaultValue);
      symbol.low = symbol.high = symbol.defaultValue;
    }
    walk(program.body, [&](Bound &bound) {
      walk(bound,
           [&](IndexExpr &indexExpr) { shortenBound(indexExpr.offset); });
    });
  }

  /// Defines the shrinks that simplify the whole program at once, since most
  /// failures depend on few of its features.
  void shrinkGlobally() {
    if (selectShrink())
      shortenLongLoops();
    resetField(program.dataStyles.front(), DataStyle::Default);
    if (selectShrink()) {
      program.hasLocalConstants = false;
      for (Array &array : program.arrays)
        array = {array.type, array.rank, array.storage, array.base};
      for (Variable &variable : program.variables)
        if (variable.initKind == Variable::InitKind::Constant)
          variable.initKind = Variable::InitKind::Argument;
      walk(program.body,
           Visitor{[](Update &update) { update.hasSwappedOperands = false; },
                   [](LValue &lvalue) { lvalue.avoidsAffine = false; },
                   [](IndexExpr &indexExpr) {
                     indexExpr.usesAffineApply = false;
                   }});
    }
    if (selectShrink()) {
      setTypes([](ScalarType) { return I32; });
      setKinds(getSimplestIntegerKind);
    }
  }

  void removeStatements(Block &block, size_t depth) {
    for (size_t index = 0; index < block.size() && !isApplied; ++index)
      if (selectShrink(block.size() > 2))
        block = {Statement(block[index])};
    for (size_t index = block.size(); index-- > 0 && !isApplied;)
      if (selectShrink(&block != &program.body || block.size() > 1))
        block.erase(block.begin() + ptrdiff_t(index));
    for (auto statement = block.begin(); !isApplied && statement != block.end();
         ++statement) {
      bool isLoop = statement->getIf<Loop>();
      for (Block Statement::*childBlock :
           {&Statement::body, &Statement::elseBody})
        if (!isApplied && selectShrink(!((*statement).*childBlock).empty())) {
          Block inner = std::move((*statement).*childBlock);
          if (isLoop)
            removeLoopDepth(inner, depth);
          block.insert(block.erase(statement), inner.begin(), inner.end());
          return;
        }
      removeStatements(statement->body, depth + isLoop);
      removeStatements(statement->elseBody, depth);
    }
  }

  void shrinkStatements() {
    removeStatements(program.body, 0);
    for (size_t index = 0; index < program.loopSchedule.size(); ++index)
      if (selectShrink(program.loopSchedule.size() > 1))
        program.loopSchedule.erase(program.loopSchedule.begin() +
                                   ptrdiff_t(index));
  }

  /// Returns true if the subscripts of `lvalue` are exactly the induction
  /// variables of the `depth` enclosing loops, and its array has no other use.
  bool isCanonicalAccess(const LValue &lvalue, size_t depth) const {
    int useCount = 0;
    walk(program.body, [&](const LValue &other) {
      useCount += other.isInMemory && other.id == lvalue.id;
    });
    bool isCanonical = lvalue.subscripts.size() == depth && useCount == 1;
    for (size_t dim = 0; isCanonical && dim < depth; ++dim)
      isCanonical =
          lvalue.subscripts[dim] == IndexExpr::makeInductionVariable(dim);
    return isCanonical;
  }

  /// Defines the shrinks that replace an operand of an update with a new
  /// argument, the innermost induction variable, or an element of a new array.
  void replaceValues(Block &block, size_t depth) {
    for (Statement &statement : block) {
      replaceValues(statement.body,
                    depth + (statement.getIf<Loop>() != nullptr));
      replaceValues(statement.elseBody, depth);
      Update *update = statement.getIf<Update>();
      if (!update || isApplied)
        continue;
      ScalarType type = program.getType(update->target);
      Value &value = update->value;
      bool isRead = value.kind == Value::Kind::Read;
      if (selectShrink(
              !isRead || value.lvalue.isInMemory ||
              std::ranges::count(collectAssignedVariables(program.body),
                                 value.lvalue.id))) {
        value = Value::makeRead({Id(program.variables.size())});
        program.variables.push_back({type});
      }
      if (selectShrink(depth && (!isRead || value.lvalue.isInMemory) &&
                       value !=
                           Value::makeIndex(
                               IndexExpr::makeInductionVariable(depth - 1))))
        value = Value::makeIndex(IndexExpr::makeInductionVariable(depth - 1));
      for (LValue *lvalue : {&update->target, isRead ? &value.lvalue : nullptr})
        if (selectShrink(lvalue && lvalue->isInMemory && depth &&
                         !isCanonicalAccess(*lvalue, depth))) {
          *lvalue = {Id(program.arrays.size()), true};
          while (lvalue->subscripts.size() < depth)
            lvalue->subscripts.push_back(
                IndexExpr::makeInductionVariable(lvalue->subscripts.size()));
          program.arrays.push_back({type, depth});
          update->kind = update->kind == UpdateKind::Atomic
                             ? UpdateKind::Combine
                             : update->kind;
        }
      if (selectShrink(update->target.isInMemory)) {
        update->target = {Id(program.variables.size())};
        program.variables.push_back({type});
      }
    }
  }

  void shrinkValues() {
    replaceValues(program.body, 0);
    forEachNode<Value>([&](Value &value) {
      for (size_t index = 0; index < value.operands.size(); ++index)
        if (selectShrink())
          value = Value(value.operands[index]);
    });
    forEachNode<LValue>([&](LValue &lvalue) {
      if (lvalue.isInMemory && selectShrink(program.arrays[lvalue.id].isView()))
        lvalue.id = program.arrays[lvalue.id].base;
      resetField(lvalue.laneCount, 1);
      resetField(lvalue.laneCount, std::min<int64_t>(lvalue.laneCount, 2));
      resetField(lvalue.avoidsAffine);
    });
    for (size_t id = 0; id < program.arrays.size(); ++id)
      for (size_t dim = 0; dim < program.arrays[id].rank; ++dim)
        if (selectShrink(program.arrays[id].rank > 1 &&
                         !program.arrays[id].isView())) {
          --program.arrays[id].rank;
          walk(program.body, [&](LValue &lvalue) {
            if (lvalue.isInMemory && program.getBaseArray(lvalue.id) == id)
              lvalue.subscripts.erase(lvalue.subscripts.begin() +
                                      ptrdiff_t(dim));
          });
        }
    forEachNode<Update>([&](Update &update) {
      resetField(update.indexVariable);
      if (update.target.isInMemory)
        resetField(update.kind, UpdateKind::Assign);
      if (update.kind != UpdateKind::Assign || !update.target.isInMemory)
        resetField(update.kind, UpdateKind::Combine);
      if (update.kind == UpdateKind::Subtract)
        resetField(update.kind, UpdateKind::Recurrence);
    });
  }

  IndexExpr addFixedSymbol(int64_t value) {
    program.symbols.push_back({value, value, value});
    return IndexExpr::makeSymbol(program.symbols.size() - 1);
  }

  /// Returns the extreme value of `bound`, or nullopt if it depends on an
  /// induction variable.
  std::optional<int64_t> evaluateBound(const Bound &bound, bool isUpper) const {
    if (bound.value.usesInductionVariables() ||
        (bound.limit && bound.limit->usesInductionVariables()))
      return std::nullopt;
    RangeAnalysis ranges(program.symbols);
    Loop loop{.lower = bound, .upper = bound};
    return isUpper ? ranges.getUpperBoundRange(loop).high
                   : ranges.getLowerBoundRange(loop).low;
  }

  /// Defines shrinks that replace the bounds and the step of `loop` together,
  /// since a failure often depends on the remainder of the trip count.
  void simplifyRange(Loop &loop) {
    std::optional<int64_t> lower = evaluateBound(loop.lower, false);
    std::optional<int64_t> upper = evaluateBound(loop.upper, true);
    bool isSymbolic = false;
    walk(loop, [&](const IndexExpr &indexExpr) {
      isSymbolic |= !indexExpr.isConstant();
    });
    int64_t oldStep = RangeAnalysis(program.symbols).getRange(loop.step).high;
    bool mayRunAtMostOnce = !lower || !upper || *upper - *lower <= oldStep;
    bool isSimple =
        loop.lower == Bound() && !loop.upper.limit && loop.step.isConstant() &&
        loop.upper.value.divisionKind == IndexExpr::DivisionKind::None &&
        (!isSymbolic || loop.upper.value == IndexExpr::makeSymbol(
                                                loop.upper.value.terms[0].id));
    for (int64_t step = 1; step <= std::min<int64_t>(oldStep, 2); ++step)
      for (int useSymbol = 0; useSymbol <= int(isSymbolic); ++useSymbol)
        for (int64_t tripCount : {2, 3, 4, 5, 1, 0, -1, -2, -3}) {
          int64_t end = tripCount > 0 ? tripCount * step : tripCount;
          // The remaining candidates are no simpler than the current range.
          if (isSimple && step == oldStep && useSymbol == int(isSymbolic) &&
              upper == end)
            return;
          if (selectShrink(tripCount > 1 || mayRunAtMostOnce))
            loop = {loop.form,
                    {},
                    {useSymbol ? addFixedSymbol(end) : IndexExpr{end}},
                    {step},
                    loop.isInnerDimension,
                    loop.inductionVariable};
        }
  }

  void shrinkLoops() {
    forEachNode<Loop>([&](Loop &loop) {
      using enum LoopForm;
      resetField(loop.inductionVariable);
      resetField(loop.inductionVariable.bias);
      resetField(loop.inductionVariable.isUnsigned);
      if (loop.inductionVariable.type != Index)
        resetField(loop.inductionVariable.type, I32);
      resetField(loop.form, ScfFor);
      if (loop.form != ScfFor)
        resetField(loop.form, AffineFor);
      if (loop.form > ScfParallel)
        resetField(loop.form, ScfParallel);
      resetField(loop.isInnerDimension);
      if (!isApplied && loop.form != Launch)
        simplifyRange(loop);
      for (int64_t threadCount : {2, 32, 33, 64, 65, 96})
        if (loop.form == Launch &&
            selectShrink(threadCount < loop.upper.value.offset))
          loop.upper.value.offset = threadCount;
      for (Bound *bound : {&loop.lower, &loop.upper}) {
        std::optional<int64_t> value =
            evaluateBound(*bound, bound == &loop.upper);
        if (value)
          resetField(*bound, {{*value}});
        if (value && selectShrink(!bound->value.isConstant() &&
                                  *bound != Bound{IndexExpr::makeSymbol(
                                                bound->value.terms[0].id)}))
          *bound = {addFixedSymbol(*value)};
        if (bound->limit && selectShrink())
          *bound = {IndexExpr(*bound->limit)};
        resetField(bound->limit);
      }
      resetField(loop.step,
                 {RangeAnalysis(program.symbols).getRange(loop.step).high});
    });
  }

  /// Defines shrinks that replace `value` with one of `candidates`, which are
  /// ordered simplest first, or halve it.
  void shrinkInteger(int64_t &value,
                     std::initializer_list<int64_t> candidates) {
    for (int64_t candidate : candidates) {
      if (candidate == value)
        return;
      if (selectShrink(candidate >= 0 || value < 0))
        value = candidate;
    }
    if (selectShrink(std::abs(value) > 8))
      value = (value / 2) + (value % 2);
  }

  void simplifyIndexExpr(IndexExpr &indexExpr) {
    resetField(indexExpr.divisorSymbol);
    resetField(indexExpr.divisionKind);
    if (indexExpr.divisionKind != IndexExpr::DivisionKind::None)
      resetField(indexExpr.divisionKind, IndexExpr::DivisionKind::Mod);
    resetField(indexExpr.divisor, 2);
    resetField(indexExpr.usesAffineApply);
    for (size_t index = 0; index < indexExpr.terms.size(); ++index)
      if (selectShrink())
        indexExpr.terms.erase(indexExpr.terms.begin() + ptrdiff_t(index));
    for (Term &term : indexExpr.terms)
      shrinkInteger(term.factor, {1, 2, -1});
    shrinkInteger(indexExpr.offset, {0, 1, 2, -1, 3, 4, -2});
  }

  void shrinkAttributes() {
    forEachNode<Statement>([&](Statement &statement) {
      if (Branch *branch = statement.getIf<Branch>()) {
        resetField(branch->testedValue);
        resetField(branch->form);
        resetField(branch->isEquality);
        if (selectShrink(statement.body.empty()))
          std::swap(statement.body, statement.elseBody);
      }
    });
    forEachNode<IndexExpr>(
        [&](IndexExpr &indexExpr) { simplifyIndexExpr(indexExpr); });
    for (Symbol &symbol : program.symbols) {
      shrinkInteger(symbol.defaultValue, {2, 3, 4, 1, 0, -1, -2});
      if (isApplied)
        symbol.low = symbol.high = symbol.defaultValue;
    }
    forEachNode<Update>([&](Update &update) {
      if (!update.combiner->isFloat)
        resetField(update.combiner, getSimplestIntegerKind(*update.combiner));
      if (update.combiner->op != "arith.addi" && !update.combiner->isFloat)
        resetField(update.combiner, findReductionKind("arith.ori"));
      resetField(update.combiner, getRepresentativeKind(*update.combiner));
      resetField(update.hasSwappedOperands);
    });
    forEachNode<Value>([&](Value &value) {
      if (value.combiner)
        resetField(value.combiner, value.combiner->isFloat
                                       ? getRepresentativeKind(*value.combiner)
                                       : getSumKind());
      if (value.combiner && value.combiner->isFloat)
        resetField(value.combiner, findReductionKind("arith.addf"));
      resetField(value.collectiveKind,
                 value.collectiveKind >= CollectiveKind::ShuffleXor
                     ? CollectiveKind::ShuffleXor
                     : CollectiveKind::AllReduce);
      resetField(value.immediate,
                 value.kind != Value::Kind::Division && value.immediate);
    });
    for (auto mapType :
         {+[](ScalarType type) { return type == Index ? type : I32; },
          +[](ScalarType type) { return isFloat(type) ? F32 : I32; }})
      if (selectShrink())
        setTypes(mapType);
    for (Variable &variable : program.variables) {
      resetField(variable.type, I32);
      resetField(variable.initKind);
    }
    for (Array &array : program.arrays) {
      resetField(array.type, I32);
      resetField(array.storage);
      if (array.isView())
        resetField(array.storage, Array::Storage::Cast);
      resetField(array.hasDynamicShape);
      resetField(array.padding);
    }
    resetField(program.hasLocalConstants);
  }

  Program &program;
  size_t remainingSkips;
  bool isApplied = false;
};

} // namespace

std::optional<Program> applyShrink(Program program, size_t shrinkIndex) {
  if (!ProgramShrinker(program, shrinkIndex).run())
    return std::nullopt;
  normalize(program);
  return program;
}

Program specializeToInputs(Program program, const InputSet &inputs,
                           size_t inputSetIndex) {
  // The symbols are the last arguments.
  auto input = inputs.end() - ptrdiff_t(program.symbols.size());
  for (Symbol &symbol : program.symbols)
    symbol.defaultValue = symbol.low = symbol.high = int64_t((input++)->get(0));
  DataStyle style = program.dataStyles[inputSetIndex];
  program.dataStyles = Program().dataStyles;
  program.dataStyles.front() = style;
  normalize(program);
  return program;
}

} // namespace redcheck::generator
