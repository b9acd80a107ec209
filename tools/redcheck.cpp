#include "redcheck/Main.h"

#include "mlir/IR/DialectRegistry.h"

int main(int argc, char **argv) {
  return redcheck::runMain(argc, argv, mlir::DialectRegistry());
}
