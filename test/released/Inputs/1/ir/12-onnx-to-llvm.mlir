module attributes {onnx.opsets = {ai.onnx = 20 : i64}} {
  llvm.mlir.global internal constant @text_0("image\00") {addr_space = 0 : i32}
  llvm.func @stickler_input(!llvm.ptr, i64, !llvm.ptr, i64, i64, !llvm.ptr) -> !llvm.ptr attributes {sym_visibility = "private"}
  llvm.func @stickler_input_dim(!llvm.ptr, i64, i64) -> i64 attributes {sym_visibility = "private"}
  llvm.mlir.global internal constant @text_1("prior\00") {addr_space = 0 : i32}
  llvm.func @stickler_buffer(!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr attributes {sym_visibility = "private"}
  llvm.mlir.global internal constant @weights_2(dense_resource<weights_5> : tensor<18432xi16>) {addr_space = 0 : i32, alignment = 4096 : i64} : !llvm.array<18432 x i16>
  llvm.mlir.global internal constant @weights_3(dense_resource<weights_6> : tensor<2048xi16>) {addr_space = 0 : i32, alignment = 4096 : i64} : !llvm.array<2048 x i16>
  llvm.func internal @kernel_0_map(%arg0: !llvm.ptr, %arg1: i64, %arg2: i64) {
    %0 = llvm.mlir.constant(0 : i32) : i32
    %1 = llvm.mlir.poison : vector<4xi32>
    %2 = llvm.mlir.constant(dense<0.000000e+00> : vector<4xf32>) : vector<4xf32>
    %3 = llvm.mlir.constant(dense<[0, 1, 2, 3]> : vector<4xi32>) : vector<4xi32>
    %4 = llvm.mlir.constant(4096 : i64) : i64
    %5 = llvm.mlir.constant(4 : i64) : i64
    %6 = llvm.mlir.constant(1 : i64) : i64
    %7 = llvm.mlir.constant(0 : i64) : i64
    %8 = llvm.load %arg0 {alignment = 8 : i64} : !llvm.ptr -> !llvm.ptr
    %9 = llvm.getelementptr %arg0[1] : (!llvm.ptr) -> !llvm.ptr, i64
    %10 = llvm.load %9 {alignment = 8 : i64} : !llvm.ptr -> !llvm.ptr
    %11 = llvm.getelementptr %arg0[2] : (!llvm.ptr) -> !llvm.ptr, i64
    %12 = llvm.load %11 {alignment = 8 : i64} : !llvm.ptr -> i64
    %13 = llvm.getelementptr %arg0[3] : (!llvm.ptr) -> !llvm.ptr, i64
    %14 = llvm.load %13 {alignment = 8 : i64} : !llvm.ptr -> i64
    %15 = llvm.sub %12, %6 : i64
    %16 = llvm.add %arg2, %15 : i64
    %17 = llvm.udiv %arg1, %12 : i64
    %18 = llvm.udiv %16, %12 : i64
    llvm.br ^bb1(%17 : i64)
  ^bb1(%19: i64):  // 2 preds: ^bb0, ^bb11
    %20 = llvm.icmp "slt" %19, %18 : i64
    llvm.cond_br %20, ^bb2, ^bb12
  ^bb2:  // pred: ^bb1
    %21 = llvm.mul %19, %12 : i64
    %22 = llvm.sub %arg1, %21 : i64
    %23 = llvm.intr.smax(%22, %7) : (i64, i64) -> i64
    %24 = llvm.sub %arg2, %21 : i64
    %25 = llvm.intr.smin(%24, %12) : (i64, i64) -> i64
    llvm.br ^bb3(%23 : i64)
  ^bb3(%26: i64):  // 2 preds: ^bb2, ^bb10
    %27 = llvm.icmp "slt" %26, %25 : i64
    llvm.cond_br %27, ^bb4, ^bb11
  ^bb4:  // pred: ^bb3
    %28 = llvm.mul %26, %4 : i64
    %29 = llvm.add %28, %4 : i64
    %30 = llvm.intr.smin(%29, %14) : (i64, i64) -> i64
    %31 = llvm.urem %30, %5 : i64
    %32 = llvm.sub %30, %31 : i64
    llvm.br ^bb5(%28 : i64)
  ^bb5(%33: i64):  // 2 preds: ^bb4, ^bb6
    %34 = llvm.icmp "slt" %33, %32 : i64
    llvm.cond_br %34, ^bb6, ^bb7
  ^bb6:  // pred: ^bb5
    %35 = llvm.getelementptr %10[%33] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %36 = llvm.load %35 {alignment = 4 : i64} : !llvm.ptr -> vector<4xf32>
    %37 = llvm.getelementptr %8[%33] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    llvm.store %36, %37 {alignment = 4 : i64} : vector<4xf32>, !llvm.ptr
    %38 = llvm.add %33, %5 : i64
    llvm.br ^bb5(%38 : i64)
  ^bb7:  // pred: ^bb5
    llvm.br ^bb8(%32 : i64)
  ^bb8(%39: i64):  // 2 preds: ^bb7, ^bb9
    %40 = llvm.icmp "slt" %39, %30 : i64
    llvm.cond_br %40, ^bb9, ^bb10
  ^bb9:  // pred: ^bb8
    %41 = llvm.sub %30, %39 : i64
    %42 = llvm.intr.smin(%41, %5) : (i64, i64) -> i64
    %43 = llvm.trunc %42 : i64 to i32
    %44 = llvm.insertelement %43, %1[%0 : i32] : vector<4xi32>
    %45 = llvm.shufflevector %44, %1 [0, 0, 0, 0] : vector<4xi32> 
    %46 = llvm.icmp "sgt" %45, %3 : vector<4xi32>
    %47 = llvm.getelementptr %10[%39] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %48 = llvm.intr.masked.load %47, %46, %2 {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    %49 = llvm.getelementptr %8[%39] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    llvm.intr.masked.store %48, %49, %46 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
    %50 = llvm.add %39, %5 : i64
    llvm.br ^bb8(%50 : i64)
  ^bb10:  // pred: ^bb8
    %51 = llvm.add %26, %6 : i64
    llvm.br ^bb3(%51 : i64)
  ^bb11:  // pred: ^bb3
    %52 = llvm.add %19, %6 : i64
    llvm.br ^bb1(%52 : i64)
  ^bb12:  // pred: ^bb1
    llvm.return
  }
  llvm.mlir.global internal constant @text_4("kernel_0_map\00") {addr_space = 0 : i32}
  llvm.mlir.global internal constant @text_5("flatten\00") {addr_space = 0 : i32}
  llvm.func @stickler_launch(!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, !llvm.ptr, !llvm.ptr) attributes {sym_visibility = "private"}
  llvm.mlir.global internal constant @weights_6(dense_resource<weights_7> : tensor<2048xi16>) {addr_space = 0 : i32, alignment = 4096 : i64} : !llvm.array<2048 x i16>
  llvm.mlir.global internal constant @weights_7(dense_resource<weights_8> : tensor<2048xi16>) {addr_space = 0 : i32, alignment = 4096 : i64} : !llvm.array<2048 x i16>
  llvm.mlir.global internal constant @text_8("onnx.Add 'head/add': shapes [?, 5] and [?, 5] do not broadcast\00") {addr_space = 0 : i32}
  llvm.func @stickler_check(!llvm.ptr, i64, !llvm.ptr) attributes {sym_visibility = "private"}
  llvm.func internal @kernel_1_map(%arg0: !llvm.ptr, %arg1: i64, %arg2: i64) {
    %0 = llvm.mlir.constant(0 : i32) : i32
    %1 = llvm.mlir.poison : vector<4xi32>
    %2 = llvm.mlir.constant(dense<0.000000e+00> : vector<4xf32>) : vector<4xf32>
    %3 = llvm.mlir.constant(dense<[0, 1, 2, 3]> : vector<4xi32>) : vector<4xi32>
    %4 = llvm.mlir.constant(4 : i64) : i64
    %5 = llvm.mlir.constant(5 : i64) : i64
    %6 = llvm.mlir.constant(1 : i64) : i64
    %7 = llvm.mlir.constant(0 : i64) : i64
    %8 = llvm.load %arg0 {alignment = 8 : i64} : !llvm.ptr -> !llvm.ptr
    %9 = llvm.getelementptr %arg0[1] : (!llvm.ptr) -> !llvm.ptr, i64
    %10 = llvm.load %9 {alignment = 8 : i64} : !llvm.ptr -> !llvm.ptr
    %11 = llvm.getelementptr %arg0[2] : (!llvm.ptr) -> !llvm.ptr, i64
    %12 = llvm.load %11 {alignment = 8 : i64} : !llvm.ptr -> !llvm.ptr
    %13 = llvm.getelementptr %arg0[3] : (!llvm.ptr) -> !llvm.ptr, i64
    %14 = llvm.load %13 {alignment = 8 : i64} : !llvm.ptr -> i64
    %15 = llvm.getelementptr %arg0[4] : (!llvm.ptr) -> !llvm.ptr, i64
    %16 = llvm.load %15 {alignment = 8 : i64} : !llvm.ptr -> i64
    %17 = llvm.getelementptr %arg0[5] : (!llvm.ptr) -> !llvm.ptr, i64
    %18 = llvm.load %17 {alignment = 8 : i64} : !llvm.ptr -> i64
    %19 = llvm.sub %14, %6 : i64
    %20 = llvm.add %arg2, %19 : i64
    %21 = llvm.udiv %arg1, %14 : i64
    %22 = llvm.udiv %20, %14 : i64
    llvm.br ^bb1(%21 : i64)
  ^bb1(%23: i64):  // 2 preds: ^bb0, ^bb11
    %24 = llvm.icmp "slt" %23, %22 : i64
    llvm.cond_br %24, ^bb2, ^bb12
  ^bb2:  // pred: ^bb1
    %25 = llvm.mul %23, %14 : i64
    %26 = llvm.sub %arg1, %25 : i64
    %27 = llvm.intr.smax(%26, %7) : (i64, i64) -> i64
    %28 = llvm.sub %arg2, %25 : i64
    %29 = llvm.intr.smin(%28, %14) : (i64, i64) -> i64
    llvm.br ^bb3(%27 : i64)
  ^bb3(%30: i64):  // 2 preds: ^bb2, ^bb10
    %31 = llvm.icmp "slt" %30, %29 : i64
    llvm.cond_br %31, ^bb4, ^bb11
  ^bb4:  // pred: ^bb3
    llvm.br ^bb5(%7 : i64)
  ^bb5(%32: i64):  // 2 preds: ^bb4, ^bb6
    %33 = llvm.icmp "slt" %32, %4 : i64
    llvm.cond_br %33, ^bb6, ^bb7
  ^bb6:  // pred: ^bb5
    %34 = llvm.mul %30, %16 : i64
    %35 = llvm.add %34, %32 : i64
    %36 = llvm.getelementptr %10[%35] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %37 = llvm.load %36 {alignment = 4 : i64} : !llvm.ptr -> vector<4xf32>
    %38 = llvm.mul %30, %18 : i64
    %39 = llvm.add %38, %32 : i64
    %40 = llvm.getelementptr %12[%39] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %41 = llvm.load %40 {alignment = 4 : i64} : !llvm.ptr -> vector<4xf32>
    %42 = llvm.fadd %37, %41 : vector<4xf32>
    %43 = llvm.mul %30, %5 : i64
    %44 = llvm.add %43, %32 : i64
    %45 = llvm.getelementptr %8[%44] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    llvm.store %42, %45 {alignment = 4 : i64} : vector<4xf32>, !llvm.ptr
    %46 = llvm.add %32, %4 : i64
    llvm.br ^bb5(%46 : i64)
  ^bb7:  // pred: ^bb5
    llvm.br ^bb8(%4 : i64)
  ^bb8(%47: i64):  // 2 preds: ^bb7, ^bb9
    %48 = llvm.icmp "slt" %47, %5 : i64
    llvm.cond_br %48, ^bb9, ^bb10
  ^bb9:  // pred: ^bb8
    %49 = llvm.sub %5, %47 : i64
    %50 = llvm.intr.smin(%49, %4) : (i64, i64) -> i64
    %51 = llvm.trunc %50 : i64 to i32
    %52 = llvm.insertelement %51, %1[%0 : i32] : vector<4xi32>
    %53 = llvm.shufflevector %52, %1 [0, 0, 0, 0] : vector<4xi32> 
    %54 = llvm.icmp "sgt" %53, %3 : vector<4xi32>
    %55 = llvm.mul %30, %16 : i64
    %56 = llvm.add %55, %47 : i64
    %57 = llvm.getelementptr %10[%56] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %58 = llvm.intr.masked.load %57, %54, %2 {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    %59 = llvm.mul %30, %18 : i64
    %60 = llvm.add %59, %47 : i64
    %61 = llvm.getelementptr %12[%60] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %62 = llvm.intr.masked.load %61, %54, %2 {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    %63 = llvm.fadd %58, %62 : vector<4xf32>
    %64 = llvm.mul %30, %5 : i64
    %65 = llvm.add %64, %47 : i64
    %66 = llvm.getelementptr %8[%65] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    llvm.intr.masked.store %63, %66, %54 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
    %67 = llvm.add %47, %4 : i64
    llvm.br ^bb8(%67 : i64)
  ^bb10:  // pred: ^bb8
    %68 = llvm.add %30, %6 : i64
    llvm.br ^bb3(%68 : i64)
  ^bb11:  // pred: ^bb3
    %69 = llvm.add %23, %6 : i64
    llvm.br ^bb1(%69 : i64)
  ^bb12:  // pred: ^bb1
    llvm.return
  }
  llvm.mlir.global internal constant @text_9("kernel_1_map\00") {addr_space = 0 : i32}
  llvm.mlir.global internal constant @text_10("head/add\00") {addr_space = 0 : i32}
  llvm.mlir.global internal constant @weights_11(dense_resource<weights_9> : tensor<4096xi8>) {addr_space = 0 : i32, alignment = 4096 : i64} : !llvm.array<4096 x i8>
  llvm.mlir.global internal constant @weights_12(dense<[2.540000e+02, 0.000000e+00]> : tensor<2xf32>) {addr_space = 0 : i32, alignment = 4096 : i64} : !llvm.array<2 x f32>
  llvm.mlir.global internal constant @weights_13(dense<[239, 143, 48]> : tensor<3xi32>) {addr_space = 0 : i32, alignment = 4096 : i64} : !llvm.array<3 x i32>
  llvm.mlir.global internal constant @weights_14(dense<[1.000000e+00, 0.000000e+00]> : tensor<2xf32>) {addr_space = 0 : i32, alignment = 4096 : i64} : !llvm.array<2 x f32>
  llvm.func @stickler_output(!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr attributes {sym_visibility = "private"}
  llvm.func internal @kernel_2_map(%arg0: !llvm.ptr, %arg1: i64, %arg2: i64) {
    %0 = llvm.mlir.poison : vector<4xf32>
    %1 = llvm.mlir.constant(0 : i64) : i64
    %2 = llvm.mlir.constant(0 : i32) : i32
    %3 = llvm.mlir.poison : vector<4xi32>
    %4 = llvm.mlir.constant(dense<2.000000e+00> : vector<4xf32>) : vector<4xf32>
    %5 = llvm.mlir.constant(dense<1.9999994> : vector<4xf32>) : vector<4xf32>
    %6 = llvm.mlir.constant(dense<9.999830e-01> : vector<4xf32>) : vector<4xf32>
    %7 = llvm.mlir.constant(dense<0.333352745> : vector<4xf32>) : vector<4xf32>
    %8 = llvm.mlir.constant(dense<0.0837959349> : vector<4xf32>) : vector<4xf32>
    %9 = llvm.mlir.constant(dense<0.0165806152> : vector<4xf32>) : vector<4xf32>
    %10 = llvm.mlir.constant(dense<23> : vector<4xi32>) : vector<4xi32>
    %11 = llvm.mlir.constant(dense<2.12194442E-4> : vector<4xf32>) : vector<4xf32>
    %12 = llvm.mlir.constant(dense<-0.693359375> : vector<4xf32>) : vector<4xf32>
    %13 = llvm.mlir.constant(dense<0x4B40007E> : vector<4xf32>) : vector<4xf32>
    %14 = llvm.mlir.constant(dense<1.44269502> : vector<4xf32>) : vector<4xf32>
    %15 = llvm.mlir.constant(dense<8.900000e+01> : vector<4xf32>) : vector<4xf32>
    %16 = llvm.mlir.constant(dense<-8.690000e+01> : vector<4xf32>) : vector<4xf32>
    %17 = llvm.mlir.constant(dense<0.000000e+00> : vector<4xf32>) : vector<4xf32>
    %18 = llvm.mlir.constant(dense<-0.000000e+00> : vector<4xf32>) : vector<4xf32>
    %19 = llvm.mlir.constant(dense<0xFF800000> : vector<4xf32>) : vector<4xf32>
    %20 = llvm.mlir.constant(1.000000e+00 : f32) : f32
    %21 = llvm.mlir.constant(dense<[0, 1, 2, 3]> : vector<4xi32>) : vector<4xi32>
    %22 = llvm.mlir.constant(4 : i64) : i64
    %23 = llvm.mlir.constant(3 : i64) : i64
    %24 = llvm.mlir.constant(8 : i64) : i64
    %25 = llvm.mlir.constant(1 : i64) : i64
    %26 = llvm.mlir.constant(0 : i64) : i64
    %27 = llvm.load %arg0 {alignment = 8 : i64} : !llvm.ptr -> !llvm.ptr
    %28 = llvm.getelementptr %arg0[1] : (!llvm.ptr) -> !llvm.ptr, i64
    %29 = llvm.load %28 {alignment = 8 : i64} : !llvm.ptr -> !llvm.ptr
    %30 = llvm.getelementptr %arg0[2] : (!llvm.ptr) -> !llvm.ptr, i64
    %31 = llvm.load %30 {alignment = 8 : i64} : !llvm.ptr -> i64
    %32 = llvm.alloca %24 x f32 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %33 = llvm.alloca %24 x f32 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %34 = llvm.sub %31, %25 : i64
    %35 = llvm.add %arg2, %34 : i64
    %36 = llvm.udiv %arg1, %31 : i64
    %37 = llvm.udiv %35, %31 : i64
    llvm.br ^bb1(%36 : i64)
  ^bb1(%38: i64):  // 2 preds: ^bb0, ^bb23
    %39 = llvm.icmp "slt" %38, %37 : i64
    llvm.cond_br %39, ^bb2, ^bb24
  ^bb2:  // pred: ^bb1
    %40 = llvm.mul %38, %31 : i64
    %41 = llvm.sub %arg1, %40 : i64
    %42 = llvm.intr.smax(%41, %26) : (i64, i64) -> i64
    %43 = llvm.sub %arg2, %40 : i64
    %44 = llvm.intr.smin(%43, %31) : (i64, i64) -> i64
    llvm.br ^bb3(%42 : i64)
  ^bb3(%45: i64):  // 2 preds: ^bb2, ^bb22
    %46 = llvm.icmp "slt" %45, %44 : i64
    llvm.cond_br %46, ^bb4, ^bb23
  ^bb4:  // pred: ^bb3
    %47 = llvm.sub %44, %45 : i64
    %48 = llvm.intr.smin(%47, %24) : (i64, i64) -> i64
    llvm.br ^bb5(%26 : i64)
  ^bb5(%49: i64):  // 2 preds: ^bb4, ^bb9
    %50 = llvm.icmp "slt" %49, %48 : i64
    llvm.cond_br %50, ^bb6, ^bb10
  ^bb6:  // pred: ^bb5
    %51 = llvm.add %45, %49 : i64
    %52 = llvm.getelementptr %32[%49] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    llvm.br ^bb7(%26, %19, %18 : i64, vector<4xf32>, vector<4xf32>)
  ^bb7(%53: i64, %54: vector<4xf32>, %55: vector<4xf32>):  // 2 preds: ^bb6, ^bb8
    %56 = llvm.icmp "slt" %53, %23 : i64
    llvm.cond_br %56, ^bb8, ^bb9
  ^bb8:  // pred: ^bb7
    %57 = llvm.sub %23, %53 : i64
    %58 = llvm.intr.smin(%57, %22) : (i64, i64) -> i64
    %59 = llvm.trunc %58 : i64 to i32
    %60 = llvm.insertelement %59, %3[%2 : i32] : vector<4xi32>
    %61 = llvm.shufflevector %60, %3 [0, 0, 0, 0] : vector<4xi32> 
    %62 = llvm.icmp "sgt" %61, %21 : vector<4xi32>
    %63 = llvm.mul %51, %23 : i64
    %64 = llvm.add %63, %53 : i64
    %65 = llvm.getelementptr %29[%64] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %66 = llvm.intr.masked.load %65, %62, %17 {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    %67 = llvm.fcmp "ogt" %66, %54 : vector<4xf32>
    %68 = llvm.select %67, %66, %54 : vector<4xi1>, vector<4xf32>
    %69 = llvm.fcmp "une" %66, %66 : vector<4xf32>
    %70 = llvm.select %69, %66, %55 : vector<4xi1>, vector<4xf32>
    %71 = llvm.select %62, %68, %54 : vector<4xi1>, vector<4xf32>
    %72 = llvm.select %62, %70, %55 : vector<4xi1>, vector<4xf32>
    %73 = llvm.add %53, %22 : i64
    llvm.br ^bb7(%73, %71, %72 : i64, vector<4xf32>, vector<4xf32>)
  ^bb9:  // pred: ^bb7
    %74 = llvm.shufflevector %54, %54 [0, 1] : vector<4xf32> 
    %75 = llvm.shufflevector %54, %54 [2, 3] : vector<4xf32> 
    %76 = llvm.fcmp "ogt" %75, %74 : vector<2xf32>
    %77 = llvm.select %76, %75, %74 : vector<2xi1>, vector<2xf32>
    %78 = llvm.shufflevector %77, %77 [0] : vector<2xf32> 
    %79 = llvm.shufflevector %77, %77 [1] : vector<2xf32> 
    %80 = llvm.fcmp "ogt" %79, %78 : vector<1xf32>
    %81 = llvm.select %80, %79, %78 : vector<1xi1>, vector<1xf32>
    %82 = llvm.extractelement %81[%1 : i64] : vector<1xf32>
    %83 = llvm.shufflevector %55, %55 [0, 1] : vector<4xf32> 
    %84 = llvm.shufflevector %55, %55 [2, 3] : vector<4xf32> 
    %85 = llvm.fadd %83, %84 : vector<2xf32>
    %86 = llvm.shufflevector %85, %85 [0] : vector<2xf32> 
    %87 = llvm.shufflevector %85, %85 [1] : vector<2xf32> 
    %88 = llvm.fadd %86, %87 : vector<1xf32>
    %89 = llvm.extractelement %88[%1 : i64] : vector<1xf32>
    %90 = llvm.fadd %82, %89 : f32
    llvm.store %90, %52 {alignment = 4 : i64} : f32, !llvm.ptr
    %91 = llvm.add %49, %25 : i64
    llvm.br ^bb5(%91 : i64)
  ^bb10:  // pred: ^bb5
    llvm.br ^bb11(%26 : i64)
  ^bb11(%92: i64):  // 2 preds: ^bb10, ^bb15
    %93 = llvm.icmp "slt" %92, %48 : i64
    llvm.cond_br %93, ^bb12, ^bb16
  ^bb12:  // pred: ^bb11
    %94 = llvm.add %45, %92 : i64
    %95 = llvm.getelementptr %32[%92] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %96 = llvm.load %95 {alignment = 4 : i64} : !llvm.ptr -> f32
    %97 = llvm.getelementptr %33[%92] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    llvm.br ^bb13(%26, %17 : i64, vector<4xf32>)
  ^bb13(%98: i64, %99: vector<4xf32>):  // 2 preds: ^bb12, ^bb14
    %100 = llvm.icmp "slt" %98, %23 : i64
    llvm.cond_br %100, ^bb14, ^bb15
  ^bb14:  // pred: ^bb13
    %101 = llvm.sub %23, %98 : i64
    %102 = llvm.intr.smin(%101, %22) : (i64, i64) -> i64
    %103 = llvm.trunc %102 : i64 to i32
    %104 = llvm.insertelement %103, %3[%2 : i32] : vector<4xi32>
    %105 = llvm.shufflevector %104, %3 [0, 0, 0, 0] : vector<4xi32> 
    %106 = llvm.icmp "sgt" %105, %21 : vector<4xi32>
    %107 = llvm.mul %94, %23 : i64
    %108 = llvm.add %107, %98 : i64
    %109 = llvm.getelementptr %29[%108] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %110 = llvm.intr.masked.load %109, %106, %17 {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    %111 = llvm.insertelement %96, %0[%2 : i32] : vector<4xf32>
    %112 = llvm.shufflevector %111, %0 [0, 0, 0, 0] : vector<4xf32> 
    %113 = llvm.fsub %110, %112 : vector<4xf32>
    %114 = llvm.fcmp "olt" %113, %16 : vector<4xf32>
    %115 = llvm.fcmp "olt" %113, %16 : vector<4xf32>
    %116 = llvm.select %115, %16, %113 : vector<4xi1>, vector<4xf32>
    %117 = llvm.fcmp "ogt" %116, %15 : vector<4xf32>
    %118 = llvm.select %117, %15, %116 : vector<4xi1>, vector<4xf32>
    %119 = llvm.fmul %118, %14 : vector<4xf32>
    %120 = llvm.fadd %119, %13 : vector<4xf32>
    %121 = llvm.fsub %120, %13 : vector<4xf32>
    %122 = llvm.fmul %121, %12 : vector<4xf32>
    %123 = llvm.fadd %122, %118 : vector<4xf32>
    %124 = llvm.fmul %121, %11 : vector<4xf32>
    %125 = llvm.fadd %124, %123 : vector<4xf32>
    %126 = llvm.bitcast %120 : vector<4xf32> to vector<4xi32>
    %127 = llvm.shl %126, %10 : vector<4xi32>
    %128 = llvm.fmul %125, %9 : vector<4xf32>
    %129 = llvm.fadd %128, %8 : vector<4xf32>
    %130 = llvm.fmul %129, %125 : vector<4xf32>
    %131 = llvm.fadd %130, %7 : vector<4xf32>
    %132 = llvm.fmul %131, %125 : vector<4xf32>
    %133 = llvm.fadd %132, %6 : vector<4xf32>
    %134 = llvm.fmul %133, %125 : vector<4xf32>
    %135 = llvm.fadd %134, %5 : vector<4xf32>
    %136 = llvm.fmul %135, %125 : vector<4xf32>
    %137 = llvm.fadd %136, %4 : vector<4xf32>
    %138 = llvm.bitcast %127 : vector<4xi32> to vector<4xf32>
    %139 = llvm.fmul %137, %138 : vector<4xf32>
    %140 = llvm.select %114, %17, %139 : vector<4xi1>, vector<4xf32>
    %141 = llvm.mul %94, %23 : i64
    %142 = llvm.add %141, %98 : i64
    %143 = llvm.getelementptr %27[%142] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    llvm.intr.masked.store %140, %143, %106 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
    %144 = llvm.fadd %99, %140 : vector<4xf32>
    %145 = llvm.select %106, %144, %99 : vector<4xi1>, vector<4xf32>
    %146 = llvm.add %98, %22 : i64
    llvm.br ^bb13(%146, %145 : i64, vector<4xf32>)
  ^bb15:  // pred: ^bb13
    %147 = llvm.shufflevector %99, %99 [0, 1] : vector<4xf32> 
    %148 = llvm.shufflevector %99, %99 [2, 3] : vector<4xf32> 
    %149 = llvm.fadd %147, %148 : vector<2xf32>
    %150 = llvm.shufflevector %149, %149 [0] : vector<2xf32> 
    %151 = llvm.shufflevector %149, %149 [1] : vector<2xf32> 
    %152 = llvm.fadd %150, %151 : vector<1xf32>
    %153 = llvm.extractelement %152[%1 : i64] : vector<1xf32>
    llvm.store %153, %97 {alignment = 4 : i64} : f32, !llvm.ptr
    %154 = llvm.add %92, %25 : i64
    llvm.br ^bb11(%154 : i64)
  ^bb16:  // pred: ^bb11
    llvm.br ^bb17(%26 : i64)
  ^bb17(%155: i64):  // 2 preds: ^bb16, ^bb21
    %156 = llvm.icmp "slt" %155, %48 : i64
    llvm.cond_br %156, ^bb18, ^bb22
  ^bb18:  // pred: ^bb17
    %157 = llvm.add %45, %155 : i64
    %158 = llvm.getelementptr %33[%155] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %159 = llvm.load %158 {alignment = 4 : i64} : !llvm.ptr -> f32
    %160 = llvm.fdiv %20, %159 : f32
    llvm.br ^bb19(%26 : i64)
  ^bb19(%161: i64):  // 2 preds: ^bb18, ^bb20
    %162 = llvm.icmp "slt" %161, %23 : i64
    llvm.cond_br %162, ^bb20, ^bb21
  ^bb20:  // pred: ^bb19
    %163 = llvm.sub %23, %161 : i64
    %164 = llvm.intr.smin(%163, %22) : (i64, i64) -> i64
    %165 = llvm.trunc %164 : i64 to i32
    %166 = llvm.insertelement %165, %3[%2 : i32] : vector<4xi32>
    %167 = llvm.shufflevector %166, %3 [0, 0, 0, 0] : vector<4xi32> 
    %168 = llvm.icmp "sgt" %167, %21 : vector<4xi32>
    %169 = llvm.mul %157, %23 : i64
    %170 = llvm.add %169, %161 : i64
    %171 = llvm.getelementptr %27[%170] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %172 = llvm.intr.masked.load %171, %168, %17 {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    %173 = llvm.insertelement %160, %0[%2 : i32] : vector<4xf32>
    %174 = llvm.shufflevector %173, %0 [0, 0, 0, 0] : vector<4xf32> 
    %175 = llvm.fmul %172, %174 : vector<4xf32>
    %176 = llvm.mul %157, %23 : i64
    %177 = llvm.add %176, %161 : i64
    %178 = llvm.getelementptr %27[%177] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    llvm.intr.masked.store %175, %178, %168 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
    %179 = llvm.add %161, %22 : i64
    llvm.br ^bb19(%179 : i64)
  ^bb21:  // pred: ^bb19
    %180 = llvm.add %155, %25 : i64
    llvm.br ^bb17(%180 : i64)
  ^bb22:  // pred: ^bb17
    %181 = llvm.add %45, %24 : i64
    llvm.br ^bb3(%181 : i64)
  ^bb23:  // pred: ^bb3
    %182 = llvm.add %38, %25 : i64
    llvm.br ^bb1(%182 : i64)
  ^bb24:  // pred: ^bb1
    llvm.return
  }
  llvm.mlir.global internal constant @text_15("kernel_2_map\00") {addr_space = 0 : i32}
  llvm.mlir.global internal constant @text_16("head/softmax\00") {addr_space = 0 : i32}
  llvm.func internal @main_graph_body(%arg0: !llvm.ptr) {
    %0 = llvm.mlir.addressof @text_16 : !llvm.ptr
    %1 = llvm.mlir.addressof @text_15 : !llvm.ptr
    %2 = llvm.mlir.constant(67 : i64) : i64
    %3 = llvm.mlir.addressof @kernel_2_map : !llvm.ptr
    %4 = llvm.mlir.addressof @weights_14 : !llvm.ptr
    %5 = llvm.mlir.constant(2048 : i64) : i64
    %6 = llvm.mlir.addressof @weights_13 : !llvm.ptr
    %7 = llvm.mlir.addressof @weights_12 : !llvm.ptr
    %8 = llvm.mlir.addressof @weights_11 : !llvm.ptr
    %9 = llvm.mlir.addressof @nnpa_text_6 : !llvm.ptr
    %10 = llvm.mlir.addressof @text_10 : !llvm.ptr
    %11 = llvm.mlir.addressof @text_9 : !llvm.ptr
    %12 = llvm.mlir.constant(14 : i64) : i64
    %13 = llvm.mlir.addressof @kernel_1_map : !llvm.ptr
    %14 = llvm.mlir.addressof @text_8 : !llvm.ptr
    %15 = llvm.mlir.addressof @weights_7 : !llvm.ptr
    %16 = llvm.mlir.addressof @weights_6 : !llvm.ptr
    %17 = llvm.mlir.addressof @nnpa_text_4 : !llvm.ptr
    %18 = llvm.mlir.constant(64 : i64) : i64
    %19 = llvm.mlir.constant(32 : i64) : i64
    %20 = llvm.mlir.constant(31 : i64) : i64
    %21 = llvm.mlir.addressof @text_5 : !llvm.ptr
    %22 = llvm.mlir.addressof @text_4 : !llvm.ptr
    %23 = llvm.mlir.constant(1024 : i64) : i64
    %24 = llvm.mlir.addressof @kernel_0_map : !llvm.ptr
    %25 = llvm.mlir.constant(4095 : i64) : i64
    %26 = llvm.mlir.constant(12 : i64) : i64
    %27 = llvm.mlir.addressof @nnpa_text_2 : !llvm.ptr
    %28 = llvm.mlir.constant(4096 : i64) : i64
    %29 = llvm.mlir.addressof @weights_3 : !llvm.ptr
    %30 = llvm.mlir.addressof @weights_2 : !llvm.ptr
    %31 = llvm.mlir.addressof @nnpa_text_0 : !llvm.ptr
    %32 = llvm.mlir.constant(8192 : i64) : i64
    %33 = llvm.mlir.addressof @text_1 : !llvm.ptr
    %34 = llvm.mlir.constant(5 : i64) : i64
    %35 = llvm.mlir.constant(3 : i64) : i64
    %36 = llvm.mlir.constant(0 : i64) : i64
    %37 = llvm.mlir.constant(1 : i64) : i64
    %38 = llvm.mlir.addressof @text_0 : !llvm.ptr
    %39 = llvm.mlir.constant(4 : i64) : i64
    %40 = llvm.mlir.constant(2 : i64) : i64
    %41 = llvm.mlir.constant(-1 : i64) : i64
    %42 = llvm.mlir.constant(6 : i64) : i64
    %43 = llvm.mlir.constant(17 : i64) : i64
    llvm.call @stickler_nnpa_require(%arg0, %43) : (!llvm.ptr, i64) -> ()
    %44 = llvm.alloca %42 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    llvm.store %41, %44 {alignment = 8 : i64} : i64, !llvm.ptr
    %45 = llvm.getelementptr %44[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %40, %45 {alignment = 8 : i64} : i64, !llvm.ptr
    %46 = llvm.getelementptr %44[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %39, %46 {alignment = 8 : i64} : i64, !llvm.ptr
    %47 = llvm.getelementptr %44[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %39, %47 {alignment = 8 : i64} : i64, !llvm.ptr
    %48 = llvm.call @stickler_input(%arg0, %36, %38, %37, %39, %44) : (!llvm.ptr, i64, !llvm.ptr, i64, i64, !llvm.ptr) -> !llvm.ptr
    %49 = llvm.call @stickler_input_dim(%arg0, %36, %36) : (!llvm.ptr, i64, i64) -> i64
    llvm.store %41, %44 {alignment = 8 : i64} : i64, !llvm.ptr
    %50 = llvm.getelementptr %44[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %34, %50 {alignment = 8 : i64} : i64, !llvm.ptr
    %51 = llvm.call @stickler_input(%arg0, %37, %33, %37, %40, %44) : (!llvm.ptr, i64, !llvm.ptr, i64, i64, !llvm.ptr) -> !llvm.ptr
    %52 = llvm.call @stickler_input_dim(%arg0, %37, %36) : (!llvm.ptr, i64, i64) -> i64
    %53 = llvm.call @stickler_input_dim(%arg0, %36, %36) : (!llvm.ptr, i64, i64) -> i64
    %54 = llvm.call @stickler_input_dim(%arg0, %37, %36) : (!llvm.ptr, i64, i64) -> i64
    llvm.store %49, %44 {alignment = 8 : i64} : i64, !llvm.ptr
    %55 = llvm.getelementptr %44[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %32, %55 {alignment = 8 : i64} : i64, !llvm.ptr
    %56 = llvm.call @stickler_buffer(%arg0, %36, %40, %40, %44) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    llvm.call @nnpa_stick_0(%arg0, %53, %48, %56, %31, %36) : (!llvm.ptr, i64, !llvm.ptr, !llvm.ptr, !llvm.ptr, i64) -> ()
    llvm.store %49, %44 {alignment = 8 : i64} : i64, !llvm.ptr
    %57 = llvm.getelementptr %44[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %32, %57 {alignment = 8 : i64} : i64, !llvm.ptr
    %58 = llvm.call @stickler_buffer(%arg0, %37, %40, %40, %44) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    llvm.call @nnpa_conv2d_1(%arg0, %56, %53, %30, %29, %53, %58, %31, %36) : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, i64) -> ()
    llvm.store %49, %44 {alignment = 8 : i64} : i64, !llvm.ptr
    %59 = llvm.getelementptr %44[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %28, %59 {alignment = 8 : i64} : i64, !llvm.ptr
    %60 = llvm.call @stickler_buffer(%arg0, %36, %40, %40, %44) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    llvm.call @nnpa_maxpool2d_2(%arg0, %58, %53, %53, %60, %27, %36) : (!llvm.ptr, !llvm.ptr, i64, i64, !llvm.ptr, !llvm.ptr, i64) -> ()
    llvm.store %49, %44 {alignment = 8 : i64} : i64, !llvm.ptr
    %61 = llvm.getelementptr %44[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %26, %61 {alignment = 8 : i64} : i64, !llvm.ptr
    %62 = llvm.call @stickler_buffer(%arg0, %37, %39, %40, %44) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    llvm.call @nnpa_unstick_3(%arg0, %60, %53, %62, %27, %36) : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, i64) -> ()
    llvm.store %49, %44 {alignment = 8 : i64} : i64, !llvm.ptr
    %63 = llvm.getelementptr %44[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %26, %63 {alignment = 8 : i64} : i64, !llvm.ptr
    %64 = llvm.call @stickler_buffer(%arg0, %36, %39, %40, %44) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    %65 = llvm.mul %49, %26 : i64
    %66 = llvm.add %65, %25 : i64
    %67 = llvm.sdiv %66, %28 : i64
    %68 = llvm.mul %67, %28 : i64
    %69 = llvm.icmp "ne" %66, %68 : i64
    %70 = llvm.mlir.constant(0 : i64) : i64
    %71 = llvm.icmp "slt" %66, %70 : i64
    %72 = llvm.mlir.constant(false) : i1
    %73 = llvm.icmp "ne" %71, %72 : i1
    %74 = llvm.and %69, %73 : i1
    %75 = llvm.mlir.constant(-1 : i64) : i64
    %76 = llvm.add %67, %75 : i64
    %77 = llvm.select %74, %76, %67 : i1, i64
    %78 = llvm.intr.smax(%77, %37) : (i64, i64) -> i64
    %79 = llvm.mul %49, %26 : i64
    llvm.store %64, %44 {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
    %80 = llvm.getelementptr %44[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %62, %80 {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
    %81 = llvm.getelementptr %44[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %78, %81 {alignment = 8 : i64} : i64, !llvm.ptr
    %82 = llvm.getelementptr %44[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %79, %82 {alignment = 8 : i64} : i64, !llvm.ptr
    %83 = llvm.mul %49, %35 : i64
    %84 = llvm.intr.smin(%83, %23) : (i64, i64) -> i64
    %85 = llvm.mul %84, %39 : i64
    llvm.call @stickler_launch(%arg0, %24, %44, %77, %85, %22, %21) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %86 = llvm.add %53, %20 : i64
    %87 = llvm.sdiv %86, %19 : i64
    %88 = llvm.mul %87, %19 : i64
    %89 = llvm.icmp "ne" %86, %88 : i64
    %90 = llvm.mlir.constant(0 : i64) : i64
    %91 = llvm.icmp "slt" %86, %90 : i64
    %92 = llvm.mlir.constant(false) : i1
    %93 = llvm.icmp "ne" %91, %92 : i1
    %94 = llvm.and %89, %93 : i1
    %95 = llvm.mlir.constant(-1 : i64) : i64
    %96 = llvm.add %87, %95 : i64
    %97 = llvm.select %94, %96, %87 : i1, i64
    %98 = llvm.mul %97, %19 : i64
    llvm.store %98, %44 {alignment = 8 : i64} : i64, !llvm.ptr
    %99 = llvm.getelementptr %44[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %18, %99 {alignment = 8 : i64} : i64, !llvm.ptr
    %100 = llvm.call @stickler_buffer(%arg0, %37, %40, %40, %44) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    llvm.call @nnpa_stick_4(%arg0, %53, %64, %100, %17, %36) : (!llvm.ptr, i64, !llvm.ptr, !llvm.ptr, !llvm.ptr, i64) -> ()
    llvm.store %98, %44 {alignment = 8 : i64} : i64, !llvm.ptr
    %101 = llvm.getelementptr %44[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %18, %101 {alignment = 8 : i64} : i64, !llvm.ptr
    %102 = llvm.call @stickler_buffer(%arg0, %36, %40, %40, %44) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    llvm.call @nnpa_matmul_op_5(%arg0, %100, %53, %16, %15, %53, %102, %17, %36) : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, i64) -> ()
    llvm.store %49, %44 {alignment = 8 : i64} : i64, !llvm.ptr
    %103 = llvm.getelementptr %44[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %34, %103 {alignment = 8 : i64} : i64, !llvm.ptr
    %104 = llvm.call @stickler_buffer(%arg0, %37, %39, %40, %44) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    llvm.call @nnpa_unstick_6(%arg0, %102, %53, %104, %17, %36) : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, i64) -> ()
    %105 = llvm.add %53, %41 : i64
    %106 = llvm.intr.smax(%105, %36) : (i64, i64) -> i64
    %107 = llvm.intr.smin(%106, %37) : (i64, i64) -> i64
    %108 = llvm.mul %107, %41 : i64
    %109 = llvm.add %108, %37 : i64
    %110 = llvm.mul %53, %41 : i64
    %111 = llvm.add %110, %37 : i64
    %112 = llvm.intr.smax(%111, %36) : (i64, i64) -> i64
    %113 = llvm.mul %112, %41 : i64
    %114 = llvm.add %109, %113 : i64
    %115 = llvm.mul %53, %41 : i64
    %116 = llvm.icmp "eq" %53, %37 : i64
    %117 = llvm.select %116, %54, %53 : i1, i64
    %118 = llvm.add %115, %117 : i64
    %119 = llvm.intr.smax(%118, %36) : (i64, i64) -> i64
    %120 = llvm.intr.smin(%119, %37) : (i64, i64) -> i64
    %121 = llvm.mul %120, %41 : i64
    %122 = llvm.add %121, %37 : i64
    %123 = llvm.mul %117, %41 : i64
    %124 = llvm.add %53, %123 : i64
    %125 = llvm.intr.smax(%124, %36) : (i64, i64) -> i64
    %126 = llvm.intr.smin(%125, %37) : (i64, i64) -> i64
    %127 = llvm.mul %126, %41 : i64
    %128 = llvm.add %122, %127 : i64
    %129 = llvm.intr.smax(%114, %128) : (i64, i64) -> i64
    %130 = llvm.icmp "ne" %129, %36 : i64
    %131 = llvm.zext %130 : i1 to i64
    llvm.call @stickler_check(%arg0, %131, %14) : (!llvm.ptr, i64, !llvm.ptr) -> ()
    %132 = llvm.add %54, %41 : i64
    %133 = llvm.intr.smax(%132, %36) : (i64, i64) -> i64
    %134 = llvm.intr.smin(%133, %37) : (i64, i64) -> i64
    %135 = llvm.mul %134, %41 : i64
    %136 = llvm.add %135, %37 : i64
    %137 = llvm.mul %54, %41 : i64
    %138 = llvm.add %137, %37 : i64
    %139 = llvm.intr.smax(%138, %36) : (i64, i64) -> i64
    %140 = llvm.mul %139, %41 : i64
    %141 = llvm.add %136, %140 : i64
    %142 = llvm.mul %54, %41 : i64
    %143 = llvm.add %142, %117 : i64
    %144 = llvm.intr.smax(%143, %36) : (i64, i64) -> i64
    %145 = llvm.intr.smin(%144, %37) : (i64, i64) -> i64
    %146 = llvm.mul %145, %41 : i64
    %147 = llvm.add %146, %37 : i64
    %148 = llvm.mul %117, %41 : i64
    %149 = llvm.add %54, %148 : i64
    %150 = llvm.intr.smax(%149, %36) : (i64, i64) -> i64
    %151 = llvm.intr.smin(%150, %37) : (i64, i64) -> i64
    %152 = llvm.mul %151, %41 : i64
    %153 = llvm.add %147, %152 : i64
    %154 = llvm.intr.smax(%141, %153) : (i64, i64) -> i64
    %155 = llvm.icmp "ne" %154, %36 : i64
    %156 = llvm.zext %155 : i1 to i64
    llvm.call @stickler_check(%arg0, %156, %14) : (!llvm.ptr, i64, !llvm.ptr) -> ()
    llvm.store %117, %44 {alignment = 8 : i64} : i64, !llvm.ptr
    %157 = llvm.getelementptr %44[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %34, %157 {alignment = 8 : i64} : i64, !llvm.ptr
    %158 = llvm.call @stickler_buffer(%arg0, %36, %39, %40, %44) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    %159 = llvm.intr.smax(%117, %37) : (i64, i64) -> i64
    %160 = llvm.mul %107, %34 : i64
    %161 = llvm.mul %134, %34 : i64
    llvm.store %158, %44 {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
    %162 = llvm.getelementptr %44[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %104, %162 {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
    %163 = llvm.getelementptr %44[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %51, %163 {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
    %164 = llvm.getelementptr %44[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %159, %164 {alignment = 8 : i64} : i64, !llvm.ptr
    %165 = llvm.getelementptr %44[4] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %160, %165 {alignment = 8 : i64} : i64, !llvm.ptr
    %166 = llvm.getelementptr %44[5] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %161, %166 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_launch(%arg0, %13, %44, %117, %12, %11, %10) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %167 = llvm.mul %117, %34 : i64
    llvm.store %40, %44 {alignment = 8 : i64} : i64, !llvm.ptr
    %168 = llvm.call @stickler_buffer(%arg0, %37, %39, %37, %44) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    llvm.call @nnpa_choose_scale_7(%arg0, %158, %167, %168, %9, %36) : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, i64) -> ()
    %169 = llvm.add %117, %20 : i64
    %170 = llvm.sdiv %169, %19 : i64
    %171 = llvm.mul %170, %19 : i64
    %172 = llvm.icmp "ne" %169, %171 : i64
    %173 = llvm.mlir.constant(0 : i64) : i64
    %174 = llvm.icmp "slt" %169, %173 : i64
    %175 = llvm.mlir.constant(false) : i1
    %176 = llvm.icmp "ne" %174, %175 : i1
    %177 = llvm.and %172, %176 : i1
    %178 = llvm.mlir.constant(-1 : i64) : i64
    %179 = llvm.add %170, %178 : i64
    %180 = llvm.select %177, %179, %170 : i1, i64
    %181 = llvm.mul %180, %19 : i64
    llvm.store %181, %44 {alignment = 8 : i64} : i64, !llvm.ptr
    %182 = llvm.getelementptr %44[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %18, %182 {alignment = 8 : i64} : i64, !llvm.ptr
    %183 = llvm.call @stickler_buffer(%arg0, %40, %40, %40, %44) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    llvm.call @nnpa_stick_8(%arg0, %117, %158, %183, %9, %36) : (!llvm.ptr, i64, !llvm.ptr, !llvm.ptr, !llvm.ptr, i64) -> ()
    llvm.store %5, %44 {alignment = 8 : i64} : i64, !llvm.ptr
    %184 = llvm.call @stickler_buffer(%arg0, %36, %40, %37, %44) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    llvm.call @nnpa_quantized_bias_9(%arg0, %183, %117, %168, %8, %7, %6, %184, %9, %36) : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, i64) -> ()
    llvm.store %181, %44 {alignment = 8 : i64} : i64, !llvm.ptr
    %185 = llvm.getelementptr %44[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %18, %185 {alignment = 8 : i64} : i64, !llvm.ptr
    %186 = llvm.call @stickler_buffer(%arg0, %35, %40, %40, %44) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    llvm.call @nnpa_quantized_matmul_op_10(%arg0, %183, %117, %168, %8, %7, %184, %117, %4, %186, %9, %36) : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, !llvm.ptr, i64) -> ()
    llvm.store %117, %44 {alignment = 8 : i64} : i64, !llvm.ptr
    %187 = llvm.getelementptr %44[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %35, %187 {alignment = 8 : i64} : i64, !llvm.ptr
    %188 = llvm.call @stickler_buffer(%arg0, %40, %39, %40, %44) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    llvm.call @nnpa_unstick_11(%arg0, %186, %117, %188, %9, %36) : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, i64) -> ()
    llvm.store %117, %44 {alignment = 8 : i64} : i64, !llvm.ptr
    %189 = llvm.getelementptr %44[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %35, %189 {alignment = 8 : i64} : i64, !llvm.ptr
    %190 = llvm.call @stickler_output(%arg0, %36, %37, %40, %44) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    llvm.store %190, %44 {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
    %191 = llvm.getelementptr %44[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %188, %191 {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
    %192 = llvm.getelementptr %44[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %159, %192 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_launch(%arg0, %3, %44, %117, %2, %1, %0) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    llvm.return
  }
  llvm.mlir.global internal constant @text_17("run_main_graph\00") {addr_space = 0 : i32}
  llvm.mlir.global internal constant @texts_18() {addr_space = 0 : i32} : !llvm.array<2 x ptr> {
    %0 = llvm.mlir.zero : !llvm.array<2 x ptr>
    %1 = llvm.mlir.addressof @text_17 : !llvm.ptr
    %2 = llvm.insertvalue %1, %0[0] : !llvm.array<2 x ptr> 
    llvm.return %2 : !llvm.array<2 x ptr>
  }
  llvm.func @run_main_graph(%arg0: !llvm.ptr) -> !llvm.ptr {
    %0 = llvm.mlir.constant(2 : i64) : i64
    %1 = llvm.mlir.constant(1 : i64) : i64
    %2 = llvm.mlir.constant(4 : i64) : i64
    %3 = llvm.mlir.addressof @main_graph_body : !llvm.ptr
    %4 = llvm.mlir.addressof @text_19 : !llvm.ptr
    %5 = llvm.call @stickler_invoke(%arg0, %3, %0, %1, %2, %4) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    llvm.return %5 : !llvm.ptr
  }
  llvm.mlir.global internal constant @text_19("+64bit,+64bit-mode,+cmov,+cx8,+fxsr,+idivq-to-divl,+macrofusion,+mmx,+nopl,+slow-3ops-lea,+slow-incdec,+sse,+sse2,+vzeroupper,+x87\00") {addr_space = 0 : i32}
  llvm.func @stickler_invoke(!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr attributes {sym_visibility = "private"}
  llvm.func @omQueryEntryPoints(%arg0: !llvm.ptr) -> !llvm.ptr {
    %0 = llvm.mlir.addressof @texts_18 : !llvm.ptr
    %1 = llvm.call @stickler_entry_points(%arg0, %0) : (!llvm.ptr, !llvm.ptr) -> !llvm.ptr
    llvm.return %1 : !llvm.ptr
  }
  llvm.func @stickler_entry_points(!llvm.ptr, !llvm.ptr) -> !llvm.ptr attributes {sym_visibility = "private"}
  llvm.func @omInputSignature(%arg0: !llvm.ptr) -> !llvm.ptr {
    %0 = llvm.mlir.addressof @texts_18 : !llvm.ptr
    %1 = llvm.mlir.addressof @text_20 : !llvm.ptr
    %2 = llvm.call @stickler_signature(%arg0, %0, %1) : (!llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.ptr
    llvm.return %2 : !llvm.ptr
  }
  llvm.mlir.global internal constant @text_20("[{\22type\22:\22f32\22,\22dims\22:[-1,2,4,4],\22name\22:\22image\22},{\22type\22:\22f32\22,\22dims\22:[-1,5],\22name\22:\22prior\22}]\00") {addr_space = 0 : i32}
  llvm.func @stickler_signature(!llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.ptr attributes {sym_visibility = "private"}
  llvm.func @omOutputSignature(%arg0: !llvm.ptr) -> !llvm.ptr {
    %0 = llvm.mlir.addressof @texts_18 : !llvm.ptr
    %1 = llvm.mlir.addressof @text_21 : !llvm.ptr
    %2 = llvm.call @stickler_signature(%arg0, %0, %1) : (!llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.ptr
    llvm.return %2 : !llvm.ptr
  }
  llvm.mlir.global internal constant @text_21("[{\22type\22:\22f32\22,\22dims\22:[-1,3],\22name\22:\22scores\22}]\00") {addr_space = 0 : i32}
  llvm.mlir.global external @stickler_nnpa_level(17 : i32) {addr_space = 0 : i32} : i32
  llvm.func @stickler_nnpa_require(!llvm.ptr, i64) attributes {sym_visibility = "private"}
  llvm.mlir.global internal constant @nnpa_text_0("stem/conv, Relu_0\00") {addr_space = 0 : i32}
  llvm.func internal @nnpa_stick_0(%arg0: !llvm.ptr, %arg1: i64, %arg2: !llvm.ptr, %arg3: !llvm.ptr, %arg4: !llvm.ptr, %arg5: i64) attributes {sym_visibility = "private"} {
    %0 = llvm.mlir.constant(16 : i64) : i64
    %1 = llvm.mlir.constant(32 : i64) : i64
    %2 = llvm.mlir.constant(2 : i64) : i64
    %3 = llvm.mlir.constant(1 : i64) : i64
    %4 = llvm.mlir.constant(6 : i64) : i64
    %5 = llvm.mlir.constant(0 : i64) : i64
    %6 = llvm.mlir.constant(4 : i64) : i64
    %7 = llvm.mlir.constant(144 : i64) : i64
    %8 = llvm.alloca %7 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %9 = llvm.alloca %6 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %10 = llvm.alloca %6 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    llvm.store %arg1, %9 {alignment = 8 : i64} : i64, !llvm.ptr
    %11 = llvm.getelementptr %9[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %6, %11 {alignment = 8 : i64} : i64, !llvm.ptr
    %12 = llvm.getelementptr %9[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %6, %12 {alignment = 8 : i64} : i64, !llvm.ptr
    %13 = llvm.getelementptr %9[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %2, %13 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_nnpa_tensor(%arg0, %8, %5, %4, %6, %9, %arg3) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    llvm.store %1, %10 {alignment = 8 : i64} : i64, !llvm.ptr
    %14 = llvm.getelementptr %10[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %6, %14 {alignment = 8 : i64} : i64, !llvm.ptr
    %15 = llvm.getelementptr %10[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %3, %15 {alignment = 8 : i64} : i64, !llvm.ptr
    %16 = llvm.getelementptr %10[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %0, %16 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_nnpa_stick(%arg0, %8, %3, %arg2, %10, %3, %arg4) : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, i64, !llvm.ptr) -> ()
    llvm.return
  }
  llvm.func @stickler_nnpa_tensor(!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) attributes {sym_visibility = "private"}
  llvm.func @stickler_nnpa_stick(!llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, i64, !llvm.ptr) attributes {sym_visibility = "private"}
  llvm.func internal @nnpa_conv2d_1(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: !llvm.ptr, %arg4: !llvm.ptr, %arg5: i64, %arg6: !llvm.ptr, %arg7: !llvm.ptr, %arg8: i64) attributes {sym_visibility = "private"} {
    %0 = llvm.mlir.addressof @nnpa_text_1 : !llvm.ptr
    %1 = llvm.mlir.zero : !llvm.ptr
    %2 = llvm.mlir.constant(11 : i64) : i64
    %3 = llvm.mlir.constant(3 : i64) : i64
    %4 = llvm.mlir.constant(2 : i64) : i64
    %5 = llvm.mlir.constant(1 : i64) : i64
    %6 = llvm.mlir.constant(6 : i64) : i64
    %7 = llvm.mlir.constant(0 : i64) : i64
    %8 = llvm.mlir.constant(4 : i64) : i64
    %9 = llvm.mlir.constant(144 : i64) : i64
    %10 = llvm.alloca %9 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %11 = llvm.alloca %8 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    llvm.store %arg2, %11 {alignment = 8 : i64} : i64, !llvm.ptr
    %12 = llvm.getelementptr %11[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %8, %12 {alignment = 8 : i64} : i64, !llvm.ptr
    %13 = llvm.getelementptr %11[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %8, %13 {alignment = 8 : i64} : i64, !llvm.ptr
    %14 = llvm.getelementptr %11[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %4, %14 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_nnpa_tensor(%arg0, %10, %7, %6, %8, %11, %arg1) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %15 = llvm.getelementptr %10[16] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %3, %11 {alignment = 8 : i64} : i64, !llvm.ptr
    %16 = llvm.getelementptr %11[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %3, %16 {alignment = 8 : i64} : i64, !llvm.ptr
    %17 = llvm.getelementptr %11[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %4, %17 {alignment = 8 : i64} : i64, !llvm.ptr
    %18 = llvm.getelementptr %11[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %3, %18 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_nnpa_tensor(%arg0, %15, %7, %2, %8, %11, %arg3) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %19 = llvm.getelementptr %10[32] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %5, %11 {alignment = 8 : i64} : i64, !llvm.ptr
    %20 = llvm.getelementptr %11[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %5, %20 {alignment = 8 : i64} : i64, !llvm.ptr
    %21 = llvm.getelementptr %11[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %5, %21 {alignment = 8 : i64} : i64, !llvm.ptr
    %22 = llvm.getelementptr %11[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %3, %22 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_nnpa_tensor(%arg0, %19, %7, %6, %8, %11, %arg4) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %23 = llvm.getelementptr %10[48] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %arg5, %11 {alignment = 8 : i64} : i64, !llvm.ptr
    %24 = llvm.getelementptr %11[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %8, %24 {alignment = 8 : i64} : i64, !llvm.ptr
    %25 = llvm.getelementptr %11[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %8, %25 {alignment = 8 : i64} : i64, !llvm.ptr
    %26 = llvm.getelementptr %11[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %3, %26 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_nnpa_tensor(%arg0, %23, %7, %6, %8, %11, %arg6) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %27 = llvm.call @stickler_nnpa_takes(%10, %8, %7) : (!llvm.ptr, i64, i64) -> i64
    %28 = llvm.icmp "ne" %27, %7 : i64
    llvm.cond_br %28, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    %29 = llvm.call @zdnn_conv2d(%10, %15, %19, %5, %5, %5, %5, %1, %23) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> i32
    llvm.br ^bb3(%29 : i32)
  ^bb2:  // pred: ^bb0
    %30 = llvm.call @stickler_cpu_conv2d(%10, %15, %19, %5, %5, %5, %5, %1, %23) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> i32
    llvm.br ^bb3(%30 : i32)
  ^bb3(%31: i32):  // 2 preds: ^bb1, ^bb2
    llvm.br ^bb4
  ^bb4:  // pred: ^bb3
    %32 = llvm.zext %31 : i32 to i64
    llvm.call @stickler_nnpa_check(%arg0, %32, %0, %arg7) : (!llvm.ptr, i64, !llvm.ptr, !llvm.ptr) -> ()
    llvm.return
  }
  llvm.func @stickler_nnpa_takes(!llvm.ptr, i64, i64) -> i64 attributes {sym_visibility = "private"}
  llvm.func @zdnn_conv2d(!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> i32 attributes {sym_visibility = "private"}
  llvm.func @stickler_cpu_conv2d(!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> i32 attributes {sym_visibility = "private"}
  llvm.mlir.global internal constant @nnpa_text_1("zdnn_conv2d\00") {addr_space = 0 : i32}
  llvm.func @stickler_nnpa_check(!llvm.ptr, i64, !llvm.ptr, !llvm.ptr) attributes {sym_visibility = "private"}
  llvm.mlir.global internal constant @nnpa_text_2("stem/pool\00") {addr_space = 0 : i32}
  llvm.func internal @nnpa_maxpool2d_2(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: i64, %arg4: !llvm.ptr, %arg5: !llvm.ptr, %arg6: i64) attributes {sym_visibility = "private"} {
    %0 = llvm.mlir.addressof @nnpa_text_3 : !llvm.ptr
    %1 = llvm.mlir.constant(1024 : i64) : i64
    %2 = llvm.mlir.constant(3 : i64) : i64
    %3 = llvm.mlir.constant(2 : i64) : i64
    %4 = llvm.mlir.constant(6 : i64) : i64
    %5 = llvm.mlir.constant(0 : i64) : i64
    %6 = llvm.mlir.constant(4 : i64) : i64
    %7 = llvm.mlir.constant(144 : i64) : i64
    %8 = llvm.alloca %7 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %9 = llvm.alloca %6 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    llvm.store %arg2, %9 {alignment = 8 : i64} : i64, !llvm.ptr
    %10 = llvm.getelementptr %9[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %6, %10 {alignment = 8 : i64} : i64, !llvm.ptr
    %11 = llvm.getelementptr %9[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %6, %11 {alignment = 8 : i64} : i64, !llvm.ptr
    %12 = llvm.getelementptr %9[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %2, %12 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_nnpa_tensor(%arg0, %8, %5, %4, %6, %9, %arg1) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %13 = llvm.getelementptr %8[16] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %arg3, %9 {alignment = 8 : i64} : i64, !llvm.ptr
    %14 = llvm.getelementptr %9[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %3, %14 {alignment = 8 : i64} : i64, !llvm.ptr
    %15 = llvm.getelementptr %9[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %3, %15 {alignment = 8 : i64} : i64, !llvm.ptr
    %16 = llvm.getelementptr %9[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %2, %16 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_nnpa_tensor(%arg0, %13, %5, %4, %6, %9, %arg4) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %17 = llvm.call @stickler_nnpa_takes(%8, %3, %1) : (!llvm.ptr, i64, i64) -> i64
    %18 = llvm.icmp "ne" %17, %5 : i64
    llvm.cond_br %18, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    %19 = llvm.call @zdnn_maxpool2d(%8, %5, %3, %3, %3, %3, %13) : (!llvm.ptr, i64, i64, i64, i64, i64, !llvm.ptr) -> i32
    llvm.br ^bb3(%19 : i32)
  ^bb2:  // pred: ^bb0
    %20 = llvm.call @stickler_cpu_maxpool2d(%8, %5, %3, %3, %3, %3, %13) : (!llvm.ptr, i64, i64, i64, i64, i64, !llvm.ptr) -> i32
    llvm.br ^bb3(%20 : i32)
  ^bb3(%21: i32):  // 2 preds: ^bb1, ^bb2
    llvm.br ^bb4
  ^bb4:  // pred: ^bb3
    %22 = llvm.zext %21 : i32 to i64
    llvm.call @stickler_nnpa_check(%arg0, %22, %0, %arg5) : (!llvm.ptr, i64, !llvm.ptr, !llvm.ptr) -> ()
    llvm.return
  }
  llvm.func @zdnn_maxpool2d(!llvm.ptr, i64, i64, i64, i64, i64, !llvm.ptr) -> i32 attributes {sym_visibility = "private"}
  llvm.func @stickler_cpu_maxpool2d(!llvm.ptr, i64, i64, i64, i64, i64, !llvm.ptr) -> i32 attributes {sym_visibility = "private"}
  llvm.mlir.global internal constant @nnpa_text_3("zdnn_maxpool2d\00") {addr_space = 0 : i32}
  llvm.func internal @nnpa_unstick_3(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: !llvm.ptr, %arg4: !llvm.ptr, %arg5: i64) attributes {sym_visibility = "private"} {
    %0 = llvm.mlir.constant(12 : i64) : i64
    %1 = llvm.mlir.constant(3 : i64) : i64
    %2 = llvm.mlir.constant(1 : i64) : i64
    %3 = llvm.mlir.constant(2 : i64) : i64
    %4 = llvm.mlir.constant(6 : i64) : i64
    %5 = llvm.mlir.constant(0 : i64) : i64
    %6 = llvm.mlir.constant(4 : i64) : i64
    %7 = llvm.mlir.constant(144 : i64) : i64
    %8 = llvm.alloca %7 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %9 = llvm.alloca %6 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %10 = llvm.alloca %6 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    llvm.store %arg2, %9 {alignment = 8 : i64} : i64, !llvm.ptr
    %11 = llvm.getelementptr %9[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %3, %11 {alignment = 8 : i64} : i64, !llvm.ptr
    %12 = llvm.getelementptr %9[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %3, %12 {alignment = 8 : i64} : i64, !llvm.ptr
    %13 = llvm.getelementptr %9[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %1, %13 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_nnpa_tensor(%arg0, %8, %5, %4, %6, %9, %arg1) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    llvm.store %0, %10 {alignment = 8 : i64} : i64, !llvm.ptr
    %14 = llvm.getelementptr %10[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %3, %14 {alignment = 8 : i64} : i64, !llvm.ptr
    %15 = llvm.getelementptr %10[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %2, %15 {alignment = 8 : i64} : i64, !llvm.ptr
    %16 = llvm.getelementptr %10[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %6, %16 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_nnpa_unstick(%arg0, %8, %arg3, %10, %arg4) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
    llvm.return
  }
  llvm.func @stickler_nnpa_unstick(!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) attributes {sym_visibility = "private"}
  llvm.mlir.global internal constant @nnpa_text_4("hidden\00") {addr_space = 0 : i32}
  llvm.func internal @nnpa_stick_4(%arg0: !llvm.ptr, %arg1: i64, %arg2: !llvm.ptr, %arg3: !llvm.ptr, %arg4: !llvm.ptr, %arg5: i64) attributes {sym_visibility = "private"} {
    %0 = llvm.mlir.constant(12 : i64) : i64
    %1 = llvm.mlir.constant(1 : i64) : i64
    %2 = llvm.mlir.constant(6 : i64) : i64
    %3 = llvm.mlir.constant(0 : i64) : i64
    %4 = llvm.mlir.constant(4 : i64) : i64
    %5 = llvm.mlir.constant(144 : i64) : i64
    %6 = llvm.alloca %5 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %7 = llvm.alloca %4 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %8 = llvm.alloca %4 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    llvm.store %1, %7 {alignment = 8 : i64} : i64, !llvm.ptr
    %9 = llvm.getelementptr %7[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %1, %9 {alignment = 8 : i64} : i64, !llvm.ptr
    %10 = llvm.getelementptr %7[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %arg1, %10 {alignment = 8 : i64} : i64, !llvm.ptr
    %11 = llvm.getelementptr %7[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %0, %11 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_nnpa_tensor(%arg0, %6, %3, %2, %4, %7, %arg3) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    llvm.store %3, %8 {alignment = 8 : i64} : i64, !llvm.ptr
    %12 = llvm.getelementptr %8[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %3, %12 {alignment = 8 : i64} : i64, !llvm.ptr
    %13 = llvm.getelementptr %8[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %0, %13 {alignment = 8 : i64} : i64, !llvm.ptr
    %14 = llvm.getelementptr %8[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %1, %14 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_nnpa_stick(%arg0, %6, %1, %arg2, %8, %1, %arg4) : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, i64, !llvm.ptr) -> ()
    llvm.return
  }
  llvm.func internal @nnpa_matmul_op_5(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: !llvm.ptr, %arg4: !llvm.ptr, %arg5: i64, %arg6: !llvm.ptr, %arg7: !llvm.ptr, %arg8: i64) attributes {sym_visibility = "private"} {
    %0 = llvm.mlir.addressof @nnpa_text_5 : !llvm.ptr
    %1 = llvm.mlir.constant(5 : i64) : i64
    %2 = llvm.mlir.constant(12 : i64) : i64
    %3 = llvm.mlir.constant(1 : i64) : i64
    %4 = llvm.mlir.constant(6 : i64) : i64
    %5 = llvm.mlir.constant(0 : i64) : i64
    %6 = llvm.mlir.constant(4 : i64) : i64
    %7 = llvm.mlir.constant(144 : i64) : i64
    %8 = llvm.alloca %7 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %9 = llvm.alloca %6 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    llvm.store %3, %9 {alignment = 8 : i64} : i64, !llvm.ptr
    %10 = llvm.getelementptr %9[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %3, %10 {alignment = 8 : i64} : i64, !llvm.ptr
    %11 = llvm.getelementptr %9[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %arg2, %11 {alignment = 8 : i64} : i64, !llvm.ptr
    %12 = llvm.getelementptr %9[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %2, %12 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_nnpa_tensor(%arg0, %8, %5, %4, %6, %9, %arg1) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %13 = llvm.getelementptr %8[16] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %3, %9 {alignment = 8 : i64} : i64, !llvm.ptr
    %14 = llvm.getelementptr %9[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %3, %14 {alignment = 8 : i64} : i64, !llvm.ptr
    %15 = llvm.getelementptr %9[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %2, %15 {alignment = 8 : i64} : i64, !llvm.ptr
    %16 = llvm.getelementptr %9[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %1, %16 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_nnpa_tensor(%arg0, %13, %5, %4, %6, %9, %arg3) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %17 = llvm.getelementptr %8[32] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %3, %9 {alignment = 8 : i64} : i64, !llvm.ptr
    %18 = llvm.getelementptr %9[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %3, %18 {alignment = 8 : i64} : i64, !llvm.ptr
    %19 = llvm.getelementptr %9[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %3, %19 {alignment = 8 : i64} : i64, !llvm.ptr
    %20 = llvm.getelementptr %9[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %1, %20 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_nnpa_tensor(%arg0, %17, %5, %4, %6, %9, %arg4) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %21 = llvm.getelementptr %8[48] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %3, %9 {alignment = 8 : i64} : i64, !llvm.ptr
    %22 = llvm.getelementptr %9[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %3, %22 {alignment = 8 : i64} : i64, !llvm.ptr
    %23 = llvm.getelementptr %9[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %arg5, %23 {alignment = 8 : i64} : i64, !llvm.ptr
    %24 = llvm.getelementptr %9[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %1, %24 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_nnpa_tensor(%arg0, %21, %5, %4, %6, %9, %arg6) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %25 = llvm.call @stickler_nnpa_takes(%8, %6, %5) : (!llvm.ptr, i64, i64) -> i64
    %26 = llvm.icmp "ne" %25, %5 : i64
    llvm.cond_br %26, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    %27 = llvm.call @zdnn_matmul_op(%8, %13, %17, %5, %21) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, !llvm.ptr) -> i32
    llvm.br ^bb3(%27 : i32)
  ^bb2:  // pred: ^bb0
    %28 = llvm.call @stickler_tiled_matmul_op(%8, %13, %17, %5, %21) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, !llvm.ptr) -> i32
    llvm.br ^bb3(%28 : i32)
  ^bb3(%29: i32):  // 2 preds: ^bb1, ^bb2
    llvm.br ^bb4
  ^bb4:  // pred: ^bb3
    %30 = llvm.zext %29 : i32 to i64
    llvm.call @stickler_nnpa_check(%arg0, %30, %0, %arg7) : (!llvm.ptr, i64, !llvm.ptr, !llvm.ptr) -> ()
    llvm.return
  }
  llvm.func @zdnn_matmul_op(!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, !llvm.ptr) -> i32 attributes {sym_visibility = "private"}
  llvm.func @stickler_tiled_matmul_op(!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, !llvm.ptr) -> i32 attributes {sym_visibility = "private"}
  llvm.mlir.global internal constant @nnpa_text_5("zdnn_matmul_op\00") {addr_space = 0 : i32}
  llvm.func internal @nnpa_unstick_6(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: !llvm.ptr, %arg4: !llvm.ptr, %arg5: i64) attributes {sym_visibility = "private"} {
    %0 = llvm.mlir.constant(5 : i64) : i64
    %1 = llvm.mlir.constant(1 : i64) : i64
    %2 = llvm.mlir.constant(6 : i64) : i64
    %3 = llvm.mlir.constant(0 : i64) : i64
    %4 = llvm.mlir.constant(4 : i64) : i64
    %5 = llvm.mlir.constant(144 : i64) : i64
    %6 = llvm.alloca %5 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %7 = llvm.alloca %4 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %8 = llvm.alloca %4 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    llvm.store %1, %7 {alignment = 8 : i64} : i64, !llvm.ptr
    %9 = llvm.getelementptr %7[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %1, %9 {alignment = 8 : i64} : i64, !llvm.ptr
    %10 = llvm.getelementptr %7[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %arg2, %10 {alignment = 8 : i64} : i64, !llvm.ptr
    %11 = llvm.getelementptr %7[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %0, %11 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_nnpa_tensor(%arg0, %6, %3, %2, %4, %7, %arg1) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    llvm.store %3, %8 {alignment = 8 : i64} : i64, !llvm.ptr
    %12 = llvm.getelementptr %8[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %3, %12 {alignment = 8 : i64} : i64, !llvm.ptr
    %13 = llvm.getelementptr %8[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %0, %13 {alignment = 8 : i64} : i64, !llvm.ptr
    %14 = llvm.getelementptr %8[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %1, %14 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_nnpa_unstick(%arg0, %6, %arg3, %8, %arg4) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
    llvm.return
  }
  llvm.mlir.global internal constant @nnpa_text_6("project\00") {addr_space = 0 : i32}
  llvm.func internal @nnpa_choose_scale_7(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: !llvm.ptr, %arg4: !llvm.ptr, %arg5: i64) attributes {sym_visibility = "private"} {
    %0 = llvm.mlir.constant(0 : i64) : i64
    llvm.call @stickler_nnpa_choose_scale(%arg0, %arg1, %arg2, %0, %arg3, %arg4) : (!llvm.ptr, !llvm.ptr, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    llvm.return
  }
  llvm.func @stickler_nnpa_choose_scale(!llvm.ptr, !llvm.ptr, i64, i64, !llvm.ptr, !llvm.ptr) attributes {sym_visibility = "private"}
  llvm.func internal @nnpa_stick_8(%arg0: !llvm.ptr, %arg1: i64, %arg2: !llvm.ptr, %arg3: !llvm.ptr, %arg4: !llvm.ptr, %arg5: i64) attributes {sym_visibility = "private"} {
    %0 = llvm.mlir.constant(5 : i64) : i64
    %1 = llvm.mlir.constant(1 : i64) : i64
    %2 = llvm.mlir.constant(6 : i64) : i64
    %3 = llvm.mlir.constant(0 : i64) : i64
    %4 = llvm.mlir.constant(4 : i64) : i64
    %5 = llvm.mlir.constant(144 : i64) : i64
    %6 = llvm.alloca %5 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %7 = llvm.alloca %4 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %8 = llvm.alloca %4 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    llvm.store %1, %7 {alignment = 8 : i64} : i64, !llvm.ptr
    %9 = llvm.getelementptr %7[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %1, %9 {alignment = 8 : i64} : i64, !llvm.ptr
    %10 = llvm.getelementptr %7[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %arg1, %10 {alignment = 8 : i64} : i64, !llvm.ptr
    %11 = llvm.getelementptr %7[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %0, %11 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_nnpa_tensor(%arg0, %6, %3, %2, %4, %7, %arg3) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    llvm.store %3, %8 {alignment = 8 : i64} : i64, !llvm.ptr
    %12 = llvm.getelementptr %8[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %3, %12 {alignment = 8 : i64} : i64, !llvm.ptr
    %13 = llvm.getelementptr %8[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %0, %13 {alignment = 8 : i64} : i64, !llvm.ptr
    %14 = llvm.getelementptr %8[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %1, %14 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_nnpa_stick(%arg0, %6, %1, %arg2, %8, %1, %arg4) : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, i64, !llvm.ptr) -> ()
    llvm.return
  }
  llvm.func internal @nnpa_quantized_bias_9(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: !llvm.ptr, %arg4: !llvm.ptr, %arg5: !llvm.ptr, %arg6: !llvm.ptr, %arg7: !llvm.ptr, %arg8: !llvm.ptr, %arg9: i64) attributes {sym_visibility = "private"} {
    %0 = llvm.mlir.zero : !llvm.ptr
    %1 = llvm.mlir.constant(5 : i64) : i64
    %2 = llvm.mlir.constant(3 : i64) : i64
    %3 = llvm.mlir.constant(2 : i64) : i64
    %4 = llvm.mlir.constant(1 : i64) : i64
    %5 = llvm.mlir.constant(6 : i64) : i64
    %6 = llvm.mlir.constant(0 : i64) : i64
    %7 = llvm.mlir.constant(4 : i64) : i64
    %8 = llvm.mlir.constant(144 : i64) : i64
    %9 = llvm.alloca %8 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %10 = llvm.alloca %7 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    llvm.store %4, %10 {alignment = 8 : i64} : i64, !llvm.ptr
    %11 = llvm.getelementptr %10[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %4, %11 {alignment = 8 : i64} : i64, !llvm.ptr
    %12 = llvm.getelementptr %10[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %4, %12 {alignment = 8 : i64} : i64, !llvm.ptr
    %13 = llvm.getelementptr %10[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %2, %13 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_nnpa_tensor(%arg0, %9, %6, %5, %7, %10, %arg7) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %14 = llvm.getelementptr %9[16] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %4, %10 {alignment = 8 : i64} : i64, !llvm.ptr
    %15 = llvm.getelementptr %10[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %4, %15 {alignment = 8 : i64} : i64, !llvm.ptr
    %16 = llvm.getelementptr %10[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %arg2, %16 {alignment = 8 : i64} : i64, !llvm.ptr
    %17 = llvm.getelementptr %10[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %1, %17 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_nnpa_tensor(%arg0, %14, %6, %5, %7, %10, %arg1) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    llvm.call @stickler_nnpa_set_scale(%14, %arg3) : (!llvm.ptr, !llvm.ptr) -> ()
    %18 = llvm.getelementptr %9[32] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %4, %10 {alignment = 8 : i64} : i64, !llvm.ptr
    %19 = llvm.getelementptr %10[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %4, %19 {alignment = 8 : i64} : i64, !llvm.ptr
    %20 = llvm.getelementptr %10[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %1, %20 {alignment = 8 : i64} : i64, !llvm.ptr
    %21 = llvm.getelementptr %10[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %2, %21 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_nnpa_tensor(%arg0, %18, %3, %5, %7, %10, %arg4) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    llvm.call @stickler_nnpa_set_scale(%18, %arg5) : (!llvm.ptr, !llvm.ptr) -> ()
    llvm.call @stickler_nnpa_quantized_bias(%arg0, %9, %14, %18, %0, %arg6, %arg8) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
    llvm.return
  }
  llvm.func @stickler_nnpa_set_scale(!llvm.ptr, !llvm.ptr) attributes {sym_visibility = "private"}
  llvm.func @stickler_nnpa_quantized_bias(!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) attributes {sym_visibility = "private"}
  llvm.func internal @nnpa_quantized_matmul_op_10(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: !llvm.ptr, %arg4: !llvm.ptr, %arg5: !llvm.ptr, %arg6: !llvm.ptr, %arg7: i64, %arg8: !llvm.ptr, %arg9: !llvm.ptr, %arg10: !llvm.ptr, %arg11: i64) attributes {sym_visibility = "private"} {
    %0 = llvm.mlir.addressof @nnpa_text_7 : !llvm.ptr
    %1 = llvm.mlir.zero : !llvm.ptr
    %2 = llvm.mlir.constant(127 : i64) : i64
    %3 = llvm.mlir.constant(-128 : i64) : i64
    %4 = llvm.mlir.constant(3 : i64) : i64
    %5 = llvm.mlir.constant(5 : i64) : i64
    %6 = llvm.mlir.constant(2 : i64) : i64
    %7 = llvm.mlir.constant(1 : i64) : i64
    %8 = llvm.mlir.constant(6 : i64) : i64
    %9 = llvm.mlir.constant(0 : i64) : i64
    %10 = llvm.mlir.constant(4 : i64) : i64
    %11 = llvm.mlir.constant(144 : i64) : i64
    %12 = llvm.alloca %11 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %13 = llvm.alloca %10 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    llvm.store %7, %13 {alignment = 8 : i64} : i64, !llvm.ptr
    %14 = llvm.getelementptr %13[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %7, %14 {alignment = 8 : i64} : i64, !llvm.ptr
    %15 = llvm.getelementptr %13[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %arg2, %15 {alignment = 8 : i64} : i64, !llvm.ptr
    %16 = llvm.getelementptr %13[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %5, %16 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_nnpa_tensor(%arg0, %12, %9, %8, %10, %13, %arg1) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    llvm.call @stickler_nnpa_set_scale(%12, %arg3) : (!llvm.ptr, !llvm.ptr) -> ()
    %17 = llvm.getelementptr %12[16] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %7, %13 {alignment = 8 : i64} : i64, !llvm.ptr
    %18 = llvm.getelementptr %13[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %7, %18 {alignment = 8 : i64} : i64, !llvm.ptr
    %19 = llvm.getelementptr %13[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %5, %19 {alignment = 8 : i64} : i64, !llvm.ptr
    %20 = llvm.getelementptr %13[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %4, %20 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_nnpa_tensor(%arg0, %17, %6, %8, %10, %13, %arg4) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    llvm.call @stickler_nnpa_set_scale(%17, %arg5) : (!llvm.ptr, !llvm.ptr) -> ()
    %21 = llvm.getelementptr %12[32] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %7, %13 {alignment = 8 : i64} : i64, !llvm.ptr
    %22 = llvm.getelementptr %13[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %7, %22 {alignment = 8 : i64} : i64, !llvm.ptr
    %23 = llvm.getelementptr %13[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %7, %23 {alignment = 8 : i64} : i64, !llvm.ptr
    %24 = llvm.getelementptr %13[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %4, %24 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_nnpa_tensor(%arg0, %21, %9, %8, %10, %13, %arg6) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %25 = llvm.getelementptr %12[48] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %7, %13 {alignment = 8 : i64} : i64, !llvm.ptr
    %26 = llvm.getelementptr %13[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %7, %26 {alignment = 8 : i64} : i64, !llvm.ptr
    %27 = llvm.getelementptr %13[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %arg7, %27 {alignment = 8 : i64} : i64, !llvm.ptr
    %28 = llvm.getelementptr %13[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %4, %28 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_nnpa_tensor(%arg0, %25, %9, %8, %10, %13, %arg9) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    llvm.call @stickler_nnpa_set_scale(%25, %arg8) : (!llvm.ptr, !llvm.ptr) -> ()
    %29 = llvm.call @stickler_nnpa_takes(%12, %10, %9) : (!llvm.ptr, i64, i64) -> i64
    %30 = llvm.icmp "ne" %29, %9 : i64
    llvm.cond_br %30, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    %31 = llvm.call @zdnn_quantized_matmul_op(%12, %17, %21, %9, %3, %2, %7, %9, %7, %1, %25) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, i64, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> i32
    llvm.br ^bb3(%31 : i32)
  ^bb2:  // pred: ^bb0
    %32 = llvm.call @stickler_tiled_quantized_matmul_op(%12, %17, %21, %9, %3, %2, %7, %9, %7, %1, %25) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, i64, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> i32
    llvm.br ^bb3(%32 : i32)
  ^bb3(%33: i32):  // 2 preds: ^bb1, ^bb2
    llvm.br ^bb4
  ^bb4:  // pred: ^bb3
    %34 = llvm.zext %33 : i32 to i64
    llvm.call @stickler_nnpa_check(%arg0, %34, %0, %arg10) : (!llvm.ptr, i64, !llvm.ptr, !llvm.ptr) -> ()
    llvm.return
  }
  llvm.func @zdnn_quantized_matmul_op(!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, i64, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> i32 attributes {sym_visibility = "private"}
  llvm.func @stickler_tiled_quantized_matmul_op(!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, i64, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> i32 attributes {sym_visibility = "private"}
  llvm.mlir.global internal constant @nnpa_text_7("zdnn_quantized_matmul_op\00") {addr_space = 0 : i32}
  llvm.func internal @nnpa_unstick_11(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: !llvm.ptr, %arg4: !llvm.ptr, %arg5: i64) attributes {sym_visibility = "private"} {
    %0 = llvm.mlir.constant(3 : i64) : i64
    %1 = llvm.mlir.constant(1 : i64) : i64
    %2 = llvm.mlir.constant(6 : i64) : i64
    %3 = llvm.mlir.constant(0 : i64) : i64
    %4 = llvm.mlir.constant(4 : i64) : i64
    %5 = llvm.mlir.constant(144 : i64) : i64
    %6 = llvm.alloca %5 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %7 = llvm.alloca %4 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %8 = llvm.alloca %4 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    llvm.store %1, %7 {alignment = 8 : i64} : i64, !llvm.ptr
    %9 = llvm.getelementptr %7[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %1, %9 {alignment = 8 : i64} : i64, !llvm.ptr
    %10 = llvm.getelementptr %7[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %arg2, %10 {alignment = 8 : i64} : i64, !llvm.ptr
    %11 = llvm.getelementptr %7[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %0, %11 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_nnpa_tensor(%arg0, %6, %3, %2, %4, %7, %arg1) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    llvm.store %3, %8 {alignment = 8 : i64} : i64, !llvm.ptr
    %12 = llvm.getelementptr %8[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %3, %12 {alignment = 8 : i64} : i64, !llvm.ptr
    %13 = llvm.getelementptr %8[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %0, %13 {alignment = 8 : i64} : i64, !llvm.ptr
    %14 = llvm.getelementptr %8[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %1, %14 {alignment = 8 : i64} : i64, !llvm.ptr
    llvm.call @stickler_nnpa_unstick(%arg0, %6, %arg3, %8, %arg4) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
    llvm.return
  }
}

{-#
  dialect_resources: {
    builtin: {
      weights_5: "0x08000000003B003680BB0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803A00BC003900000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000038803B00B900000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000039803A00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000BA00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803B003A0039000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000BA803A00B600000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000003B00BA000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000B9003900B80000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000003800BB0038000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000BC00BC00BC0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000003C80BB003A000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000080BB00B800BC0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000003A003B00B8000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000BC003B00BB0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000003800BC00B6000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000BB003600BC000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000360036003C0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000",
      weights_6: "0x08000000803A003C00B800000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000",
      weights_7: "0x080000000039003C0039003B003900000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000003900B8003B00BB003600000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000003A003B000000B800B90000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000B60000003A803B80BB00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803B003600B8003900360000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000BA00B9003A003800000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000B9003A00B800B9803B0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000BA80BA003A003800BC0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000080BB00B8003B00B8803A0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000B900BA803A003B80BB0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000BC003900B9003600BB00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000003B00B6803B803A00390000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000",
      weights_8: "0x0800000080BA803A00BC003600B8000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000",
      weights_9: "0x080000007F91B1207F1000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000006F30D06F6FB1000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000040007F008100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000"
    }
  }
#-}

