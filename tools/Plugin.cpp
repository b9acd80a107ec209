#include "lowering/passes/Passes.h"

#include "mlir/Tools/Plugins/PassPlugin.h"

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "RedcheckPasses", REDCHECK_VERSION,
          redcheck::lowering::registerRedcheckPasses};
}
