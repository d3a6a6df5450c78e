// What a target machine knows about CPUs, which LLVM's C API does not expose.

#include "llvm-c/TargetMachine.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Target/TargetMachine.h"
#include "mlir/CAPI/Support.h"

static const llvm::MCSubtargetInfo &subtarget(LLVMTargetMachineRef machine) {
  return *reinterpret_cast<llvm::TargetMachine *>(machine)->getMCSubtargetInfo();
}

extern "C" void sticklerListCpus(LLVMTargetMachineRef machine, MlirStringCallback add, void *list) {
  for (const auto &cpu : subtarget(machine).getAllProcessorDescriptions())
    add(wrap(llvm::StringRef(cpu.Key)), list);
}

extern "C" void sticklerListFeatures(LLVMTargetMachineRef machine, MlirStringCallback add, void *list) {
  for (const auto &feature : subtarget(machine).getEnabledProcessorFeatures())
    add(wrap(llvm::StringRef(feature.Key)), list);
}
