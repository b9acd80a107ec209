#include "generator/loops/Independence.h"
#include "generator/loops/Ranges.h"
#include "generator/loops/Walk.h"

#include <algorithm>

namespace redcheck::generator {

using Storage = Array::Storage;

/// The largest workgroup size that every Vulkan device must support.
static constexpr int64_t kMaxThreadsPerBlock = 128;
/// A shuffle or a clustered reduction requires full subgroups, which may have
/// any size up to this.
static constexpr int64_t kMaxSubgroupSize = 32;

/// Keeps only the entries of `table` whose IDs `visitIds` visits, in order of
/// first visit, and updates those IDs.
template <typename Entry>
static void compactTable(std::vector<Entry> &table, const auto &visitIds) {
  std::vector<Entry> usedEntries;
  std::vector<int> newIds(table.size(), -1);
  visitIds(usedEntries, [&](Id &id) {
    if (newIds[id] < 0) {
      newIds[id] = int(usedEntries.size());
      usedEntries.push_back(table[id]);
    }
    id = newIds[id];
  });
  table = std::move(usedEntries);
}

static void renumberIds(Program &program) {
  compactTable(program.symbols, [&](auto &, const auto &remapId) {
    walk(program.body, [&](IndexExpr &indexExpr) {
      for (Term &term : indexExpr.terms)
        if (term.isSymbol)
          remapId(term.id);
      if (indexExpr.divisorSymbol)
        remapId(*indexExpr.divisorSymbol);
    });
  });
  compactTable(program.variables, [&](auto &, const auto &remapId) {
    walk(program.body, Visitor{[&](LValue &lvalue) {
                                 if (!lvalue.isInMemory)
                                   remapId(lvalue.id);
                               },
                               [&](Update &update) {
                                 if (update.indexVariable)
                                   remapId(*update.indexVariable);
                               },
                               [&](Swap &swap) {
                                 remapId(swap.first);
                                 remapId(swap.second);
                               }});
  });
  compactTable(program.arrays, [&](auto &usedArrays, const auto &remapId) {
    walk(program.body, [&](LValue &lvalue) {
      if (lvalue.isInMemory)
        remapId(lvalue.id);
    });
    // Remapping a base may append to `usedArrays`.
    for (size_t id = 0, count = usedArrays.size(); id < count; ++id) {
      Id base = usedArrays[id].base;
      if (usedArrays[id].isView())
        remapId(base);
      usedArrays[id].base = base;
    }
  });
}

static void normalizeArrays(std::vector<Array> &arrays) {
  for (Array &array : arrays) {
    array.rank = array.storage == Storage::Scratch ? 0 : array.rank;
    array.base = array.isView() ? array.base : 0;
  }
  for (Array &view : arrays) {
    Array &base = arrays[view.base];
    if (view.isView() && (base.isView() || base.rank == 0))
      view = {view.type, view.rank};
    if (!view.isView())
      continue;
    view = {base.type, base.rank, view.storage, view.base};
    base.hasDynamicShape = false;
  }
  for (Array &array : arrays) {
    array.hasDynamicShape &= array.storage == Storage::Argument && array.rank;
    array.padding = array.rank ? array.padding : 0;
  }
}

/// Returns true if `inductionVariable` can represent `controlRange` and `step`.
static bool fitsInductionVariable(Interval controlRange, int64_t step,
                                  const InductionVariable &inductionVariable) {
  int64_t halfRange =
      int64_t(1) << (std::min(getBitWidth(inductionVariable.type), 32U) - 1);
  bool fitsSigned =
      controlRange.low >= -halfRange && controlRange.high < halfRange;
  bool fitsUnsigned =
      controlRange.low >= 0 && controlRange.high < 2 * halfRange;
  if (step >= (inductionVariable.isUnsigned ? 2 * halfRange : halfRange))
    return false;
  if (inductionVariable.bias == InductionVariable::Bias::None)
    return inductionVariable.isUnsigned ? fitsUnsigned : fitsSigned;
  return inductionVariable.bias == InductionVariable::Bias::AcrossSign
             ? inductionVariable.isUnsigned &&
                   controlRange.high - controlRange.low < halfRange
             : fitsSigned || fitsUnsigned;
}

namespace {

/// One normalization pass over a program. Its changes may require another pass.
class Normalizer {
public:
  explicit Normalizer(Program &program)
      : program(program), ranges(program.symbols) {}

  /// Returns false if the pass invalidated one of its own earlier decisions and
  /// must be repeated.
  bool run() {
    Context context;
    for (size_t id = 0; id < program.variables.size(); ++id)
      context.scope.variables[id] =
          program.variables[id].initKind != Variable::InitKind::Local;
    for (size_t id = 0; id < program.arrays.size(); ++id)
      context.scope.arrays[id] = program.arrays[id].storage != Storage::Scratch;
    normalizeBlock(program.body, context);
    return isStable;
  }

private:
  struct Context {
    Scope scope;
    bool isInParallelLoop = false;
    /// The number of threads per block if control flow is uniform here, and 0
    /// otherwise.
    int64_t uniformThreadCount = 0;
  };

  void normalizeIndexExpr(IndexExpr &indexExpr) {
    std::vector<Term> &terms = indexExpr.terms;
    std::erase_if(terms, [&](const Term &term) {
      return !term.isSymbol && term.id >= ranges.getDepth();
    });
    auto getKey = [](const Term &term) {
      return std::pair(term.isSymbol, term.id);
    };
    std::ranges::sort(terms, {}, [&](const Term &term) {
      return std::pair(getKey(term), term.factor);
    });
    terms.erase(std::ranges::unique(terms, {}, getKey).begin(), terms.end());
    if (terms.empty())
      indexExpr = {indexExpr.offset};
    if (indexExpr.divisionKind == IndexExpr::DivisionKind::None ||
        (indexExpr.divisorSymbol &&
         program.symbols[*indexExpr.divisorSymbol].low < 1))
      indexExpr.divisorSymbol.reset();
    if (indexExpr.divisionKind == IndexExpr::DivisionKind::None ||
        indexExpr.divisorSymbol)
      indexExpr.divisor = IndexExpr().divisor;
  }

  /// Turns `variable` into a function argument if it is not in scope.
  void requireVariable(Id variable, Context &context) {
    if (context.scope.variables[variable])
      return;
    program.variables[variable].initKind = Variable::InitKind::Argument;
    isStable = false;
  }

  void normalizeLValue(LValue &lvalue, Context &context) {
    if (!lvalue.isInMemory) {
      lvalue = {lvalue.id};
      return requireVariable(lvalue.id, context);
    }
    const Array &array = program.arrays[lvalue.id];
    context.scope.arrays[lvalue.id] = true;
    lvalue.subscripts.resize(array.rank);
    for (IndexExpr &subscript : lvalue.subscripts)
      normalizeIndexExpr(subscript);
    if (array.rank == 0 || array.storage == Storage::StridedSubview ||
        array.type == ScalarType::I1 || array.type == ScalarType::Index)
      lvalue.laneCount = 1;
  }

  /// Returns true if the root of `value` can be evaluated in `type` and
  /// `context`.
  static bool isLegalValue(const Value &value, ScalarType type,
                           const Context &context) {
    if (value.kind == Value::Kind::Division)
      return !isFloat(type) && getBitWidth(type) >= 32;
    return value.kind != Value::Kind::Collective ||
           (context.uniformThreadCount && type != ScalarType::Index &&
            (context.uniformThreadCount % kMaxSubgroupSize == 0 ||
             value.collectiveKind <= CollectiveKind::SubgroupReduce ||
             value.collectiveKind == CollectiveKind::Exchange));
  }

  void normalizeValue(Value &value, ScalarType type, Context &context) {
    while (!isLegalValue(value, type, context))
      value = Value(std::move(value.operands.front()));
    if (value.kind == Value::Kind::Read)
      normalizeLValue(value.lvalue, context);
    normalizeIndexExpr(value.indexExpr);
    if (value.combiner)
      value.combiner = adaptKindToType(value.combiner, type);
    for (Value &operand : value.operands)
      normalizeValue(operand, type, context);
  }

  void normalizeUpdate(Update &update, Context &context) {
    ScalarType type = program.getType(update.target);
    normalizeValue(update.value, type, context);
    if (!update.target.isInMemory && update.kind == UpdateKind::Assign)
      context.scope.variables[update.target.id] = true;
    normalizeLValue(update.target, context);
    update.combiner = adaptKindToType(update.combiner, type);
    if ((update.kind == UpdateKind::Select && !isExtremum(*update.combiner)) ||
        (update.kind == UpdateKind::Atomic &&
         (!update.target.isInMemory || getBitWidth(type) < 32 ||
          type == ScalarType::Index ||
          (update.combiner->atomicKind.empty() &&
           update.combiner->op != "arith.addf"))))
      update.kind = UpdateKind::Combine;
    if (update.kind == UpdateKind::Atomic || update.kind == UpdateKind::Call)
      update.target.laneCount = 1;
    if (update.kind == UpdateKind::Assign ||
        update.kind == UpdateKind::Recurrence ||
        update.kind == UpdateKind::Subtract)
      update.combiner = adaptKindToType(getSumKind(), type);
    update.hasSwappedOperands &= update.kind == UpdateKind::Combine ||
                                 update.kind == UpdateKind::Subtract;
    if (update.kind != UpdateKind::Select || ranges.getDepth() == 0)
      update.indexVariable.reset();
    if (update.indexVariable)
      requireVariable(*update.indexVariable, context);
  }

  void normalizeBounds(Loop &loop) {
    walk(loop, [&](IndexExpr &indexExpr) {
      normalizeIndexExpr(indexExpr);
      if (isAffine(loop.form) && !ranges.isAffine(indexExpr))
        std::erase_if(indexExpr.terms,
                      [](const Term &term) { return !term.isSymbol; });
      normalizeIndexExpr(indexExpr);
    });
    if (loop.step.usesInductionVariables() ||
        ranges.getRange(loop.step).low < 1 ||
        (isAffine(loop.form) && !loop.step.isConstant()))
      loop.step = {std::max<int64_t>(ranges.getRange(loop.step).high, 1)};
  }

  static bool canLaunch(const Loop &loop) {
    return loop.lower == Bound() && loop.step == IndexExpr{1} &&
           loop.upper == Bound{{loop.upper.value.offset}} &&
           loop.upper.value.offset > 0 &&
           loop.upper.value.offset <= kMaxThreadsPerBlock;
  }

  /// Clears `isInnerDimension` on each loop in the body of `outer` that cannot
  /// be its next dimension. `firstDepth` is the depth of the first dimension.
  void normalizeInnerDimensions(Statement &outer, size_t firstDepth) {
    Loop &loop = *outer.getIf<Loop>();
    for (Statement &statement : outer.body)
      if (Loop *inner = statement.getIf<Loop>()) {
        inner->isInnerDimension &=
            outer.body.size() == 1 && isParallel(loop.form) &&
            inner->form == loop.form &&
            !(loop.form == LoopForm::Launch && loop.isInnerDimension);
        walk(*inner, [&](const IndexExpr &indexExpr) {
          inner->isInnerDimension &=
              !indexExpr.usesInductionVariables(firstDepth);
        });
      }
  }

  void normalizeLoop(Statement &statement, const Context &outerContext) {
    Loop &loop = *statement.getIf<Loop>();
    size_t depth = ranges.getDepth();
    if (!program.loopSchedule.empty())
      loop.form = LoopForm::AffineFor;
    normalizeBounds(loop);
    if (loop.form == LoopForm::Launch &&
        (!canLaunch(loop) ||
         (outerContext.isInParallelLoop && !loop.isInnerDimension))) {
      loop.form = LoopForm::ScfParallel;
      isStable = false;
    }
    if (loop.form != LoopForm::ScfFor ||
        !fitsInductionVariable(ranges.getControlRange(loop),
                               ranges.getRange(loop.step).high,
                               loop.inductionVariable))
      loop.inductionVariable = {};

    Context innerContext = outerContext;
    innerContext.isInParallelLoop |= isParallel(loop.form);
    if (loop.form == LoopForm::Launch)
      innerContext.uniformThreadCount = loop.upper.value.offset;
    walk(loop, [&](const IndexExpr &indexExpr) {
      if (indexExpr.usesInductionVariables() ||
          (isParallel(loop.form) && loop.form != LoopForm::Launch))
        innerContext.uniformThreadCount = 0;
    });
    size_t firstDepth = depth;
    ranges.enterLoop(loop);
    while (ranges.getLoop(firstDepth).isInnerDimension)
      --firstDepth;
    normalizeInnerDimensions(statement, firstDepth);
    normalizeBlock(statement.body, innerContext, /*allowsInnerDimension=*/true);
    ranges.exitLoop();
    if (isParallel(loop.form) &&
        !canRunInParallel(program, statement, depth, outerContext.scope)) {
      loop.form = isAffine(loop.form) ? LoopForm::AffineFor : LoopForm::ScfFor;
      isStable = false;
    }
  }

  void normalizeBranch(Statement &statement, Context &context) {
    Branch &branch = *statement.getIf<Branch>();
    if (branch.form == Branch::Form::ExecuteRegion) {
      branch = {branch.form};
      statement.elseBody.clear();
    }
    if (branch.testedValue) {
      branch = {.testedValue = branch.testedValue};
      normalizeLValue(*branch.testedValue, context);
    }
    normalizeIndexExpr(branch.indexExpr);
    if (branch.form == Branch::Form::AffineIf &&
        !ranges.isAffine(branch.indexExpr))
      branch.form = Branch::Form::ScfIf;
    Context innerContext = context;
    innerContext.uniformThreadCount = 0;
    normalizeBlock(statement.body, innerContext);
    normalizeBlock(statement.elseBody, innerContext);
  }

  void normalizeBlock(Block &block, Context context,
                      bool allowsInnerDimension = false) {
    isStable &= !std::erase_if(block, [&](const Statement &statement) {
      const Swap *swap = statement.getIf<Swap>();
      return swap ? swap->first == swap->second ||
                        program.variables[swap->first].type !=
                            program.variables[swap->second].type
                  : !statement.getIf<Update>() && !statement.getIf<Loop>() &&
                        statement.body.empty() && statement.elseBody.empty();
    });
    for (Statement &statement : block) {
      if (Update *update = statement.getIf<Update>()) {
        normalizeUpdate(*update, context);
      } else if (Swap *swap = statement.getIf<Swap>()) {
        requireVariable(swap->first, context);
        requireVariable(swap->second, context);
      } else if (Loop *loop = statement.getIf<Loop>()) {
        loop->isInnerDimension &= allowsInnerDimension;
        normalizeLoop(statement, context);
      } else {
        normalizeBranch(statement, context);
      }
    }
  }

  Program &program;
  RangeAnalysis ranges;
  bool isStable = true;
};

} // namespace

void normalize(Program &program) {
  normalizeArrays(program.arrays);
  while (!Normalizer(program).run()) {
  }
  renumberIds(program);
}

} // namespace redcheck::generator
