// Dialects whose ops come from a table of names, which MLIR's C API cannot define.

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Transforms/InliningUtils.h"

using namespace mlir;

// These three mirror src/ffi/dialect.rs.
enum class OpForm : int32_t { Pure, Isolated, Effectful, Terminator, Constant, ConstantOfShape };
using AddOp = void (*)(void *dialect, MlirStringRef name, OpForm form);
struct DialectTable {
  MlirStringRef name;
  void (*listOps)(const DialectTable *table, void *dialect, AddOp add);
  bool (*isProperty)(const DialectTable *table, MlirStringRef op, MlirStringRef attribute);
  bool (*verifyOp)(const DialectTable *table, MlirOperation op);
  bool (*mayInline)(const DialectTable *table, MlirOperation op);
  bool allowsUnknownOps;
};

namespace {

DictionaryAttr &stored(OpaqueProperties properties) { return *properties.as<DictionaryAttr *>(); }

ParseResult parseTerminator(OpAsmParser &parser, OperationState &state) {
  SmallVector<OpAsmParser::UnresolvedOperand> operands;
  SmallVector<Type> types;
  SMLoc where = parser.getCurrentLocation();
  return failure(parser.parseOptionalAttrDict(state.attributes) ||
                 parser.parseOperandList(operands) ||
                 (!operands.empty() && parser.parseColonTypeList(types)) ||
                 parser.resolveOperands(operands, types, where, state.operands));
}

void printTerminator(Operation *op, OpAsmPrinter &printer) {
  printer.printOptionalAttrDict(op->getAttrDictionary().getValue());
  if (op->getNumOperands())
    printer << ' ' << op->getOperands() << " : " << op->getOperandTypes();
}

ParseResult parseConstant(OpAsmParser &parser, OperationState &state) {
  SMLoc where = parser.getCurrentLocation();
  if (parser.parseOptionalAttrDict(state.attributes))
    return failure();
  if (parser.getCurrentLocation() != where)
    return parser.parseColonTypeList(state.types);
  ElementsAttr value;
  if (parser.parseAttribute(value))
    return failure();
  state.addAttribute(isa<SparseElementsAttr>(value) ? "sparse_value" : "value", value);
  state.addTypes(value.getType());
  return success();
}

void printConstant(Operation *op, OpAsmPrinter &printer) {
  DictionaryAttr attributes = op->getAttrDictionary();
  auto value = attributes.getAs<ElementsAttr>("value");
  if (value && attributes.size() == 1 && op->getNumResults() == 1 &&
      value.getType() == op->getResult(0).getType()) {
    printer << ' ' << value;
    return;
  }
  printer << (attributes.empty() ? " {}" : "");
  printer.printOptionalAttrDict(attributes.getValue());
  printer << " : " << op->getResultTypes();
}

ParseResult parseConstantOfShape(OpAsmParser &parser, OperationState &state) {
  SmallVector<OpAsmParser::UnresolvedOperand> operands;
  FunctionType type;
  SMLoc where = parser.getCurrentLocation();
  if (parser.parseOperandList(operands, AsmParser::Delimiter::Paren) ||
      parser.parseOptionalAttrDict(state.attributes) || parser.parseColonType(type))
    return failure();
  state.addTypes(type.getResults());
  return parser.resolveOperands(operands, type.getInputs(), where, state.operands);
}

void printConstantOfShape(Operation *op, OpAsmPrinter &printer) {
  printer << '(' << op->getOperands() << ')';
  printer.printOptionalAttrDict(op->getAttrDictionary().getValue());
  printer << " : ";
  printer.printFunctionalType(op);
}

struct NoEffects : MemoryEffectOpInterface::FallbackModel<NoEffects> {
  void getEffects(Operation *, SmallVectorImpl<MemoryEffects::EffectInstance> &) const {}
};

struct PropertiesAsBytecode : BytecodeOpInterface::FallbackModel<PropertiesAsBytecode> {
  static LogicalResult readProperties(DialectBytecodeReader &reader, OperationState &state) {
    return reader.readOptionalAttribute(state.propertiesAttr);
  }
  void writeProperties(Operation *op, DialectBytecodeWriter &writer) const {
    writer.writeOptionalAttribute(op->getPropertiesAsAttribute());
  }
};

// An op's own attributes are one dictionary, stored as its properties.
class TableOp final : public OperationName::Impl {
public:
  TableOp(StringRef name, Dialect *dialect, TypeID id, OpForm form, const DialectTable *table)
      : Impl(name, dialect, id, detail::InterfaceMap()), form(form), table(table) {
    getInterfaceMap().insertModels<PropertiesAsBytecode>();
    if (form != OpForm::Effectful && form != OpForm::Isolated)
      getInterfaceMap().insertModels<NoEffects>();
  }

  bool hasTrait(TypeID id) final {
    if (form == OpForm::Isolated)
      return id == TypeID::get<OpTrait::IsIsolatedFromAbove>();
    if (form == OpForm::Pure)
      return id == TypeID::get<OpTrait::HasRecursiveMemoryEffects>();
    return form == OpForm::Terminator &&
           (id == TypeID::get<OpTrait::IsTerminator>() || id == TypeID::get<OpTrait::ReturnLike>());
  }

  OperationName::ParseAssemblyFn getParseAssemblyFn() final {
    switch (form) {
    case OpForm::Terminator:
      return parseTerminator;
    case OpForm::Constant:
      return parseConstant;
    case OpForm::ConstantOfShape:
      return parseConstantOfShape;
    default:
      return [](OpAsmParser &parser, OperationState &) -> ParseResult {
        return parser.emitError(parser.getNameLoc(), "has no custom form: put its name in quotes");
      };
    }
  }

  void printAssembly(Operation *op, OpAsmPrinter &printer, StringRef) final {
    if (!hasCustomForm())
      return printer.printGenericOp(op);
    printer << op->getName().getStringRef();
    if (form == OpForm::Terminator)
      printTerminator(op, printer);
    else if (form == OpForm::Constant)
      printConstant(op, printer);
    else
      printConstantOfShape(op, printer);
  }

  std::optional<Attribute> getInherentAttr(Operation *op, StringRef name) final {
    DictionaryAttr own = stored(op->getPropertiesStorage());
    Attribute found = own ? own.get(name) : Attribute();
    if (found || table->isProperty(table, wrap(getName().getValue()), wrap(name)))
      return found;
    return std::nullopt;
  }

  void setInherentAttr(Operation *op, StringAttr name, Attribute value) final {
    DictionaryAttr &own = stored(op->getPropertiesStorage());
    NamedAttrList list(own);
    value ? list.set(name, value) : list.erase(name);
    own = list.empty() ? DictionaryAttr() : list.getDictionary(op->getContext());
  }

  void populateInherentAttrs(Operation *op, NamedAttrList &attributes) final {
    if (DictionaryAttr own = stored(op->getPropertiesStorage()))
      attributes.append(own.getValue());
  }

  // Merges, since the parser has already moved own attributes written in {...} here.
  LogicalResult setPropertiesFromAttr(OperationName, OpaqueProperties properties, Attribute given,
                                      function_ref<InFlightDiagnostic()> emitError) final {
    auto dictionary = dyn_cast<DictionaryAttr>(given);
    if (!dictionary)
      return emitError ? LogicalResult(emitError() << "expected a dictionary") : failure();
    NamedAttrList list(stored(properties));
    for (NamedAttribute entry : dictionary)
      list.set(entry.getName(), entry.getValue());
    stored(properties) = list.empty() ? DictionaryAttr() : list.getDictionary(given.getContext());
    return success();
  }

  // Checks what the form's traits and custom syntax assume. MLIR prints an op that fails this in
  // generic form, so the custom printers can rely on it.
  LogicalResult verifyInvariants(Operation *op) final {
    using namespace OpTrait::impl;
    if (failed(verifyZeroSuccessors(op)) || (hasCustomForm() && failed(verifyZeroRegions(op))))
      return failure();
    if (form == OpForm::Terminator)
      return failure(failed(verifyIsTerminator(op)) || failed(verifyZeroResults(op)));
    if (form == OpForm::Constant)
      return failure(failed(verifyZeroOperands(op)) || failed(verifyOneResult(op)));
    return success();
  }

  // MLIR calls this for every op, with or without regions, once the ops inside it have passed.
  LogicalResult verifyRegionInvariants(Operation *op) final {
    if (form == OpForm::Isolated && failed(OpTrait::impl::verifyIsIsolatedFromAbove(op)))
      return failure();
    return success(table->verifyOp(table, wrap(op)));
  }

  Attribute getPropertiesAsAttr(Operation *op) final { return stored(op->getPropertiesStorage()); }
  int getOpPropertyByteSize() final { return sizeof(DictionaryAttr); }
  void initProperties(OperationName, OpaqueProperties storage, OpaqueProperties initial) final {
    new (storage.as<DictionaryAttr *>()) DictionaryAttr(initial ? stored(initial) : nullptr);
  }
  void copyProperties(OpaqueProperties to, OpaqueProperties from) final { stored(to) = stored(from); }
  bool compareProperties(OpaqueProperties a, OpaqueProperties b) final { return stored(a) == stored(b); }
  llvm::hash_code hashProperties(OpaqueProperties properties) final {
    return llvm::hash_value(stored(properties).getAsOpaquePointer());
  }

  void deleteProperties(OpaqueProperties) final {}
  void populateDefaultProperties(OperationName, OpaqueProperties) final {}
  void populateDefaultAttrs(const OperationName &, NamedAttrList &) final {}
  void getCanonicalizationPatterns(RewritePatternSet &, MLIRContext *) final {}
  LogicalResult foldHook(Operation *, ArrayRef<Attribute>, SmallVectorImpl<OpFoldResult> &) final {
    return failure();
  }
  LogicalResult verifyInherentAttrs(OperationName, NamedAttrList &,
                                    function_ref<InFlightDiagnostic()>) final {
    return success();
  }

private:
  bool hasCustomForm() const {
    return form == OpForm::Terminator || form == OpForm::Constant || form == OpForm::ConstantOfShape;
  }

  OpForm form;
  const DialectTable *table;
};

struct TableInliner final : DialectInlinerInterface {
  TableInliner(Dialect *dialect, const DialectTable *table) : DialectInlinerInterface(dialect), table(table) {}

  bool isLegalToInline(Region *, Region *, bool, IRMapping &) const final { return true; }
  bool isLegalToInline(Operation *op, Region *, bool, IRMapping &) const final {
    return table->mayInline(table, wrap(op));
  }
  void handleTerminator(Operation *op, ValueRange results) const final {
    for (auto [result, returned] : llvm::zip(results, op->getOperands()))
      result.replaceAllUsesWith(returned);
  }

  const DialectTable *table;
};

class TableDialect final : public Dialect {
public:
  TableDialect(MLIRContext *context, const DialectTable *table)
      : Dialect(unwrap(table->name), context, TypeID::getFromOpaquePointer(table)), table(table) {
    allowUnknownOperations(table->allowsUnknownOps);
    allowUnknownTypes();
    addInterface<TableInliner>(table);
    table->listOps(table, this, [](void *dialect, MlirStringRef name, OpForm form) {
      auto *self = static_cast<TableDialect *>(dialect);
      RegisteredOperationName::insert(
          std::make_unique<TableOp>(unwrap(name), self, self->ids.allocate(), form, self->table), {});
    });
  }

  Attribute parseAttribute(DialectAsmParser &parser, Type type) const final {
    return OpaqueAttr::get(StringAttr::get(getContext(), getNamespace()), parser.getFullSymbolSpec(),
                           type ? type : NoneType::get(getContext()));
  }

private:
  const DialectTable *table;
  TypeIDAllocator ids;
};

} // namespace

// A host that already has a dialect of this name keeps its own.
extern "C" void sticklerInsertDialect(MlirDialectRegistry registry, const DialectTable *table) {
  StringRef name = unwrap(table->name);
  if (unwrap(registry)->getDialectAllocator(name))
    return;
  TypeID id = TypeID::getFromOpaquePointer(table);
  unwrap(registry)->insert(id, name, [=](MLIRContext *context) {
    return context->getOrLoadDialect(
        name, id, [=] { return std::make_unique<TableDialect>(context, table); });
  });
}
