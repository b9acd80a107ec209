#ifndef REDCHECK_RESULTS_CAMPAIGNMIGRATION_H
#define REDCHECK_RESULTS_CAMPAIGNMIGRATION_H

#include "results/Summary.h"

namespace redcheck::results {

/// Converts the findings of a format 1 campaign to format 2. Their ids change
/// with their signatures, but their files stay where they are.
void migrateFromFormat1(Summary &summary);

} // namespace redcheck::results

#endif
