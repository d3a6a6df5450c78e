// A host's own `onnx` dialect, and its own `partition-by-device` pass, as a plugin for mlir-opt.

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"

using namespace mlir;

namespace {

struct HostDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(HostDialect)
  static constexpr StringLiteral getDialectNamespace() { return "onnx"; }
  explicit HostDialect(MLIRContext *context) : Dialect("onnx", context, TypeID::get<HostDialect>()) {
    allowUnknownOperations();
    llvm::errs() << "the host's dialect is loaded\n";
  }
};

struct HostPass : PassWrapper<HostPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(HostPass)
  StringRef getArgument() const final { return "partition-by-device"; }
  void runOnOperation() final { llvm::errs() << "the host's pass runs\n"; }
};

} // namespace

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Host", "1", [](DialectRegistry *registry) {
            registry->insert<HostDialect>();
            PassRegistration<HostPass>();
          }};
}
