#ifndef REDCHECK_MAIN_H
#define REDCHECK_MAIN_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace redcheck {

/// Runs the `redcheck` command line, and returns its exit status. The linked
/// MLIR then has the dialects of `registry` in addition to the upstream ones,
/// and every registered pass. The caller must not register the upstream passes.
///
/// This function forks, so it must be called once, before any thread starts.
int runMain(int argc, char **argv, const mlir::DialectRegistry &registry);

} // namespace redcheck

#endif
