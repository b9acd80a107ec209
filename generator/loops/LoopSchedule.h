#ifndef REDCHECK_GENERATOR_LOOPS_LOOPSCHEDULE_H
#define REDCHECK_GENERATOR_LOOPS_LOOPSCHEDULE_H

#include "generator/loops/Program.h"

#include <string>

namespace redcheck::generator {

/// Returns the loops that the loop schedule may refer to, outermost first: the
/// first loop of the function, the first loop in its body, and so on.
std::vector<const Statement *> getScheduledLoops(const Program &program);

/// Returns the loop schedule of `program` as the value of a `redcheck.schedule`
/// attribute. Each loop is named after its induction variable. The schedule is
/// usually legal, but not always.
std::string emitLoopSchedule(const Program &program);

} // namespace redcheck::generator

#endif
