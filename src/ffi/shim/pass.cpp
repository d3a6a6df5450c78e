// What MLIR's C API lacks for passes: registering one by name, nesting a pipeline in one, and watching them run.

#include <deque>

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Pass.h"
#include "mlir/CAPI/Support.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;

// These two mirror src/ffi/pass_shim.rs.
struct OptionDescription {
  MlirStringRef name, help;
  bool isFlag;
};
struct PassDescription {
  MlirStringRef name, summary, upstreamPasses;
  const OptionDescription *options;
  size_t optionCount;
  void (*insertDialects)(const PassDescription *, MlirDialectRegistry);
  bool (*run)(const PassDescription *, MlirPass, MlirOperation module, const MlirStringRef *values);
};

using PassCallback = void (*)(void *data, MlirStringRef name, MlirOperation, bool hasRun);

namespace {

class DescribedPass final : public OperationPass<ModuleOp> {
public:
  explicit DescribedPass(const PassDescription *description)
      : OperationPass(TypeID::getFromOpaquePointer(description)), description(description) {
    for (const OptionDescription &option : options()) {
      llvm::cl::desc help(unwrap(option.help));
      if (option.isFlag)
        flags.emplace_back(*this, unwrap(option.name), help, llvm::cl::init(false));
      else
        texts.emplace_back(*this, unwrap(option.name), help);
    }
  }

  StringRef getName() const final { return unwrap(description->name); }
  StringRef getArgument() const final { return unwrap(description->name); }
  StringRef getDescription() const final { return unwrap(description->summary); }
  std::unique_ptr<Pass> clonePass() const final { return std::make_unique<DescribedPass>(description); }

  // A nested pipeline crashes unless its dialects are declared here.
  void getDependentDialects(DialectRegistry &registry) const final {
    description->insertDialects(description, wrap(&registry));
    OpPassManager pipeline(ModuleOp::getOperationName());
    if (succeeded(parsePassPipeline(unwrap(description->upstreamPasses), pipeline)))
      pipeline.getDependentDialects(registry);
  }

  void runOnOperation() final {
    SmallVector<MlirStringRef> values;
    auto flag = flags.begin();
    auto text = texts.begin();
    for (const OptionDescription &option : options())
      values.push_back(wrap(option.isFlag ? StringRef(*flag++ ? "true" : "") : StringRef(*text++)));
    if (!description->run(description, wrap(this), wrap(getOperation().getOperation()), values.data()))
      signalPassFailure();
  }

  bool runNested(OpPassManager &pipeline) { return succeeded(runPipeline(pipeline, getOperation())); }

private:
  ArrayRef<OptionDescription> options() const { return {description->options, description->optionCount}; }

  const PassDescription *description;
  std::deque<Option<bool>> flags;
  std::deque<Option<std::string>> texts;
};

struct Watcher final : PassInstrumentation {
  Watcher(PassCallback callback, void *data) : callback(callback), data(data) {}
  void runBeforePass(Pass *pass, Operation *op) final { callback(data, wrap(pass->getArgument()), wrap(op), false); }
  void runAfterPass(Pass *pass, Operation *op) final { callback(data, wrap(pass->getArgument()), wrap(op), true); }

  PassCallback callback;
  void *data;
};

} // namespace

// A host that already has a pass of this name keeps its own.
extern "C" void sticklerRegisterPass(const PassDescription *description) {
  if (!PassInfo::lookup(unwrap(description->name)))
    registerPass([=] { return std::make_unique<DescribedPass>(description); });
}

extern "C" void sticklerAddPass(MlirPassManager manager, const PassDescription *description) {
  unwrap(manager)->addPass(std::make_unique<DescribedPass>(description));
}

extern "C" bool sticklerRunNested(MlirPass outer, MlirPassManager manager) {
  return static_cast<DescribedPass *>(unwrap(outer))->runNested(*unwrap(manager));
}

extern "C" void sticklerWatchPasses(MlirPassManager manager, PassCallback callback, void *data) {
  unwrap(manager)->addInstrumentation(std::make_unique<Watcher>(callback, data));
}
