#ifndef REDCHECK_MACHINE_ENCLOSURE_H
#define REDCHECK_MACHINE_ENCLOSURE_H

#include "machine/Value.h"

/// Error bounds on the distance between a computed float and the result of any
/// other legal evaluation. docs/floats.md proves them.
namespace redcheck::machine {

/// Returns the maximum distance between `value` and any legal evaluation of it.
/// The result is meaningless if `value` is indefinite.
double getRadius(const Value &value, ScalarType type);

/// Ends the chain of `value`, so that it cannot be reassociated with later ops.
void closeChain(Value &value, ScalarType type);

/// Sets the chain of `result` to enclose the sum or the product of `a` and `b`
/// under every evaluation order and contraction. `result.bits` must be set.
void encloseSum(Value &result, const Value &a, const Value &b, ScalarType type);
void encloseProduct(Value &result, const Value &a, const Value &b,
                    ScalarType type);

/// Sets the enclosure of `result`, given that the exact result is within
/// `error` of the value that was rounded to `result`, and that an evaluation
/// may add an error of `ulps` units in the last place.
void encloseLeaf(Value &result, ScalarType type, double error, double ulps = 0);

} // namespace redcheck::machine

#endif
