// On s390x, float16 conversions are calls into our runtime. NumPy gives the expected values.
// RUN: stickler %s --mtriple=s390x-linux-gnu -o %t
// RUN: s390x-linux-gnu-gcc -I%root/runtime/include %S/Inputs/float16.c %t.so -o %t.client
// RUN: %python %S/Inputs/float16.py qemu-s390x -L /usr/s390x-linux-gnu %t.client

func.func @main_graph(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = "onnx.Cast"(%x) {to = f16} : (tensor<?xf32>) -> tensor<?xf16>
  %1 = "onnx.Cast"(%0) {to = f32} : (tensor<?xf16>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}
