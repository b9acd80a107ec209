#ifndef REDCHECK_TOOLS_REDCHECK_INTERRUPTS_H
#define REDCHECK_TOOLS_REDCHECK_INTERRUPTS_H

namespace redcheck::cli {

/// Makes SIGINT and SIGTERM set a flag instead of ending the process.
void catchInterrupts();
bool isInterrupted();

} // namespace redcheck::cli

#endif
