#include "testcase/Migration.h"

#include "llvm/ADT/StringSwitch.h"

using llvm::StringRef;

namespace redcheck::format1 {

using Renaming = std::pair<StringRef, StringRef>;

static constexpr auto kRenamedTraits = std::to_array<Renaming>({
    {"affine division", "affine-division"},
    {"affine.min or max", "affine-min-max"},
    {"bound from an outer loop", "outer-loop-bound"},
    {"carries an index", "index-iter-arg"},
    {"constant init", "constant-init"},
    {"deep nest", "deep-loop-nest"},
    {"dies", "crash"},
    {"does not finish", "no-result"},
    {"dynamic shape", "dynamic-shape"},
    {"empty range", "empty-range"},
    {"gives a race", "data-race"},
    {"gives a wrong value", "wrong-result"},
    {"gives undefined behaviour", "undefined-behaviour"},
    {"integer counter", "integer-induction-variable"},
    {"loop of several dimensions", "multi-dimensional-loop"},
    {"lower bound other than 0", "nonzero-lower-bound"},
    {"many trips", "many-iterations"},
    {"native host", "host-jit"},
    {"nest", "loop-nest"},
    {"overlapping arguments", "alias-args"},
    {"reversed range", "reversed-range"},
    {"scaled index", "scaled-index"},
    {"scf branch", "scf-branch"},
    {"semi-affine expression", "semi-affine-expression"},
    {"several carried values", "multiple-iter-args"},
    {"shared init", "shared-init"},
    {"sibling loops", "sibling-loops"},
    {"single trip", "single-iteration"},
    {"step other than 1", "non-unit-step"},
    {"step that does not divide", "non-dividing-step"},
    {"strict floats", "strict-fp"},
    {"total on the right", "accumulator-on-right"},
    {"unsigned loop", "unsigned-loop"},
    {"variable bound", "variable-bound"},
    {"variable step", "variable-step"},
    {"vector access", "vector-access"},
    {"yields a carried value", "yields-iter-arg"},
    {"yields the counter", "yields-induction-variable"},
});

/// Format 1 identified a violated invariant by the first words of its message.
/// Each row has a fragment of those words and the name of the invariant.
static constexpr auto kInvariantFragments = std::to_array<Renaming>({
    {"is launched with a block", "invalid-block-size"},
    {"is compiled for at most", "invalid-block-size"},
    {"is launched with a grid", "invalid-grid-size"},
    {"does not fit the device", "shared-memory-overflow"},
    {"is launched but is not in", "missing-kernel"},
    {"is launched that is not in", "missing-kernel"},
    {"takes parameters and is given", "kernel-abi-mismatch"},
    {"a device allocation is never", "device-memory-leak"},
    {"what it prints does not parse", "unparsable-output"},
    {"the tool cannot read its own output", "unparsable-output"},
    {"what it prints parses as other IR", "round-trip-mismatch"},
    {"is missing from the output", "deleted-symbol"},
    {"is declared on values", "reduction-passing-mismatch"},
    {"has an alloc region and is used", "reduction-passing-mismatch"},
    {"is not neutral", "non-neutral-identity"},
    {"the atomic region and the combiner", "atomic-combiner-mismatch"},
});

StringRef migrateHeaderKey(StringRef key) {
  return llvm::StringSwitch<StringRef>(key)
      .Case("guilty", "failing-pass")
      .Case("site", "crash-signature")
      .Case("trigger", "signature")
      .Default(key);
}

static std::string migrateTrait(StringRef trait) {
  for (auto [oldName, newName] : kRenamedTraits)
    if (trait == oldName)
      return newName.str();
  if (!trait.consume_front("says "))
    return trait.str();
  if (trait.consume_front("the stage convert leaves "))
    return "invariant: unconverted-op " + trait.str();
  for (auto [fragment, invariant] : kInvariantFragments)
    if (trait.contains(fragment))
      return "invariant: " + invariant.str();
  return "diagnostic: " + trait.str();
}

FailureSignature migrateSignature(const FailureSignature &signature) {
  FailureSignature migrated;
  for (const std::string &trait : signature)
    migrated.insert(migrateTrait(trait));
  return migrated;
}

std::string migrateCrashSignature(StringRef crashSignature) {
  if (crashSignature == "a stack that cannot be unwound")
    return "corrupt stack";
  if (crashSignature == "a use of a value of its own")
    return "use after erase of a value created by the pass";
  if (crashSignature.consume_front("a use of "))
    return "use after erase of " + crashSignature.str();
  return crashSignature.str();
}

} // namespace redcheck::format1
