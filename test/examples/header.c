// Clients of onnx-mlir, its own example among them, get malloc and printf from the header.
// RUN: %cc -fsyntax-only -I%root/runtime/include %s
#include <OnnxMlirRuntime.h>

int main(void) {
    OMTensor *scalar = omTensorCreateWithOwnership(malloc(4), NULL, 0, ONNX_TYPE_FLOAT, true);
    printf("%d\n", (int)omTensorGetRank(scalar));
}
