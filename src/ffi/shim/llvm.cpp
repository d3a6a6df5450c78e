// What LLVM's C API lacks: a target machine's knowledge of CPUs, and the splitting of blocks.

#include "llvm-c/TargetMachine.h"
#include "llvm/IR/BasicBlock.h"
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

extern "C" void sticklerSplitBlockBefore(LLVMValueRef first) {
  auto *instruction = llvm::unwrap<llvm::Instruction>(first);
  instruction->getParent()->splitBasicBlock(instruction);
}
