// Small accessors that MLIR's C API lacks.

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;

// False for an elided resource, which has no blob.
extern "C" bool sticklerElementsBytes(MlirAttribute attribute, MlirStringRef *bytes) {
  ArrayRef<char> data;
  if (auto dense = dyn_cast<DenseIntOrFPElementsAttr>(unwrap(attribute))) {
    data = dense.getRawData();
  } else {
    auto resource = dyn_cast<DenseResourceElementsAttr>(unwrap(attribute));
    AsmResourceBlob *blob = resource ? resource.getRawHandle().getBlob() : nullptr;
    if (!blob)
      return false;
    data = blob->getData();
  }
  *bytes = mlirStringRefCreate(data.data(), data.size());
  return true;
}

extern "C" void sticklerEmitWarning(MlirLocation location, MlirStringRef message) {
  emitWarning(unwrap(location), unwrap(message));
}

extern "C" void sticklerEmitRemark(MlirLocation location, MlirStringRef message) {
  emitRemark(unwrap(location), unwrap(message));
}

// Own and discardable attributes together.
extern "C" MlirAttribute sticklerAttributeDictionary(MlirOperation op) {
  return wrap(unwrap(op)->getAttrDictionary());
}

extern "C" bool sticklerIsPure(MlirOperation op) { return isMemoryEffectFree(unwrap(op)); }
