// The `mlir-opt` driver, which MLIR's C API does not expose.

#include "mlir/CAPI/IR.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

extern "C" bool sticklerOptMain(int count, char **words, MlirDialectRegistry registry) {
  return succeeded(mlir::MlirOptMain(count, words, "mlir-opt with Stickler's passes\n", *unwrap(registry)));
}
