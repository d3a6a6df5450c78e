module attributes {onnx.opsets = {ai.onnx = 20 : i64}} {
  llvm.mlir.global internal constant @text_0("image\00") {addr_space = 0 : i32}
  func.func private @stickler_input(!llvm.ptr, i64, !llvm.ptr, i64, i64, !llvm.ptr) -> !llvm.ptr
  func.func private @stickler_input_dim(!llvm.ptr, i64, i64) -> i64
  llvm.mlir.global internal constant @text_1("prior\00") {addr_space = 0 : i32}
  func.func private @stickler_buffer(!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
  llvm.mlir.global internal constant @weights_2(dense_resource<weights_0_1> : tensor<18432xi16>) {addr_space = 0 : i32, alignment = 4096 : i64} : !llvm.array<18432 x i16>
  llvm.mlir.global internal constant @weights_3(dense_resource<weights_1_1> : tensor<2048xi16>) {addr_space = 0 : i32, alignment = 4096 : i64} : !llvm.array<2048 x i16>
  llvm.func internal @kernel_0_map(%arg0: !llvm.ptr, %arg1: i64, %arg2: i64) {
    %c0_i64 = arith.constant 0 : i64
    %0 = llvm.getelementptr %arg0[%c0_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %1 = llvm.load %0 {alignment = 8 : i64} : !llvm.ptr -> !llvm.ptr
    %c1_i64 = arith.constant 1 : i64
    %2 = llvm.getelementptr %arg0[%c1_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %3 = llvm.load %2 {alignment = 8 : i64} : !llvm.ptr -> !llvm.ptr
    %c2_i64 = arith.constant 2 : i64
    %4 = llvm.getelementptr %arg0[%c2_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %5 = llvm.load %4 {alignment = 8 : i64} : !llvm.ptr -> i64
    %c0_i64_0 = arith.constant 0 : i64
    %c3_i64 = arith.constant 3 : i64
    %6 = llvm.getelementptr %arg0[%c3_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %7 = llvm.load %6 {alignment = 8 : i64} : !llvm.ptr -> i64
    %c0_i64_1 = arith.constant 0 : i64
    %c4_i64 = arith.constant 4 : i64
    %c4_i64_2 = arith.constant 4 : i64
    %c0_i64_3 = arith.constant 0 : i64
    %c0_i64_4 = arith.constant 0 : i64
    %c4_i64_5 = arith.constant 4 : i64
    %c0_i64_6 = arith.constant 0 : i64
    %c0_i64_7 = arith.constant 0 : i64
    %c0_i64_8 = arith.constant 0 : i64
    %c1_i64_9 = arith.constant 1 : i64
    %8 = arith.subi %5, %c1_i64_9 : i64
    %9 = arith.addi %arg2, %8 : i64
    %10 = arith.divui %arg1, %5 : i64
    %11 = arith.divui %9, %5 : i64
    %c1_i64_10 = arith.constant 1 : i64
    scf.for %arg3 = %10 to %11 step %c1_i64_10  : i64 {
      %12 = arith.muli %arg3, %5 : i64
      %13 = arith.subi %arg1, %12 : i64
      %c0_i64_11 = arith.constant 0 : i64
      %14 = arith.maxsi %13, %c0_i64_11 : i64
      %15 = arith.subi %arg2, %12 : i64
      %16 = arith.minsi %15, %5 : i64
      %c1_i64_12 = arith.constant 1 : i64
      scf.for %arg4 = %14 to %16 step %c1_i64_12  : i64 {
        %c4096_i64 = arith.constant 4096 : i64
        %17 = arith.muli %arg4, %c4096_i64 : i64
        %c4096_i64_13 = arith.constant 4096 : i64
        %18 = arith.addi %17, %c4096_i64_13 : i64
        %19 = arith.minsi %18, %7 : i64
        %20 = arith.remui %19, %c4_i64 : i64
        %21 = arith.subi %19, %20 : i64
        scf.for %arg5 = %17 to %21 step %c4_i64_2  : i64 {
          %22 = arith.addi %c0_i64_3, %arg5 : i64
          %23 = llvm.getelementptr %3[%22] : (!llvm.ptr, i64) -> !llvm.ptr, f32
          %cst = arith.constant 0.000000e+00 : f32
          %24 = vector.broadcast %cst : f32 to vector<4xf32>
          %25 = llvm.load %23 {alignment = 4 : i64} : !llvm.ptr -> vector<4xf32>
          %26 = arith.addi %c0_i64_4, %arg5 : i64
          %27 = llvm.getelementptr %1[%26] : (!llvm.ptr, i64) -> !llvm.ptr, f32
          llvm.store %25, %27 {alignment = 4 : i64} : vector<4xf32>, !llvm.ptr
        }
        scf.for %arg5 = %21 to %19 step %c4_i64_5  : i64 {
          %22 = arith.subi %19, %arg5 : i64
          %c4_i64_14 = arith.constant 4 : i64
          %23 = arith.minsi %22, %c4_i64_14 : i64
          %24 = arith.trunci %23 : i64 to i32
          %25 = vector.broadcast %24 : i32 to vector<4xi32>
          %cst = arith.constant dense<[0, 1, 2, 3]> : vector<4xi32>
          %26 = arith.cmpi slt, %cst, %25 : vector<4xi32>
          %27 = arith.addi %c0_i64_6, %arg5 : i64
          %28 = llvm.getelementptr %3[%27] : (!llvm.ptr, i64) -> !llvm.ptr, f32
          %cst_15 = arith.constant 0.000000e+00 : f32
          %29 = vector.broadcast %cst_15 : f32 to vector<4xf32>
          %30 = llvm.intr.masked.load %28, %26, %29 {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
          %31 = arith.addi %c0_i64_7, %arg5 : i64
          %32 = llvm.getelementptr %1[%31] : (!llvm.ptr, i64) -> !llvm.ptr, f32
          llvm.intr.masked.store %30, %32, %26 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
        }
      }
    }
    llvm.return
  }
  llvm.mlir.global internal constant @text_4("kernel_0_map\00") {addr_space = 0 : i32}
  llvm.mlir.global internal constant @text_5("\00") {addr_space = 0 : i32}
  func.func private @stickler_launch(!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, !llvm.ptr, !llvm.ptr)
  llvm.mlir.global internal constant @weights_6(dense_resource<weights_2_1> : tensor<2048xi16>) {addr_space = 0 : i32, alignment = 4096 : i64} : !llvm.array<2048 x i16>
  llvm.mlir.global internal constant @weights_7(dense_resource<weights_3_1> : tensor<2048xi16>) {addr_space = 0 : i32, alignment = 4096 : i64} : !llvm.array<2048 x i16>
  llvm.mlir.global internal constant @text_8("onnx.Add 'head/add': shapes [?, 5] and [?, 5] do not broadcast\00") {addr_space = 0 : i32}
  func.func private @stickler_check(!llvm.ptr, i64, !llvm.ptr)
  llvm.func internal @kernel_1_map(%arg0: !llvm.ptr, %arg1: i64, %arg2: i64) {
    %c0_i64 = arith.constant 0 : i64
    %0 = llvm.getelementptr %arg0[%c0_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %1 = llvm.load %0 {alignment = 8 : i64} : !llvm.ptr -> !llvm.ptr
    %c1_i64 = arith.constant 1 : i64
    %2 = llvm.getelementptr %arg0[%c1_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %3 = llvm.load %2 {alignment = 8 : i64} : !llvm.ptr -> !llvm.ptr
    %c2_i64 = arith.constant 2 : i64
    %4 = llvm.getelementptr %arg0[%c2_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %5 = llvm.load %4 {alignment = 8 : i64} : !llvm.ptr -> !llvm.ptr
    %c3_i64 = arith.constant 3 : i64
    %6 = llvm.getelementptr %arg0[%c3_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %7 = llvm.load %6 {alignment = 8 : i64} : !llvm.ptr -> i64
    %c0_i64_0 = arith.constant 0 : i64
    %c5_i64 = arith.constant 5 : i64
    %c0_i64_1 = arith.constant 0 : i64
    %c4_i64 = arith.constant 4 : i64
    %c4_i64_2 = arith.constant 4 : i64
    %c0_i64_3 = arith.constant 0 : i64
    %c4_i64_4 = arith.constant 4 : i64
    %8 = llvm.getelementptr %arg0[%c4_i64_4] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %9 = llvm.load %8 {alignment = 8 : i64} : !llvm.ptr -> i64
    %c0_i64_5 = arith.constant 0 : i64
    %c5_i64_6 = arith.constant 5 : i64
    %10 = llvm.getelementptr %arg0[%c5_i64_6] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %11 = llvm.load %10 {alignment = 8 : i64} : !llvm.ptr -> i64
    %c0_i64_7 = arith.constant 0 : i64
    %c5_i64_8 = arith.constant 5 : i64
    %c4_i64_9 = arith.constant 4 : i64
    %c0_i64_10 = arith.constant 0 : i64
    %c0_i64_11 = arith.constant 0 : i64
    %c0_i64_12 = arith.constant 0 : i64
    %c5_i64_13 = arith.constant 5 : i64
    %c0_i64_14 = arith.constant 0 : i64
    %c1_i64_15 = arith.constant 1 : i64
    %12 = arith.subi %7, %c1_i64_15 : i64
    %13 = arith.addi %arg2, %12 : i64
    %14 = arith.divui %arg1, %7 : i64
    %15 = arith.divui %13, %7 : i64
    %c1_i64_16 = arith.constant 1 : i64
    scf.for %arg3 = %14 to %15 step %c1_i64_16  : i64 {
      %16 = arith.muli %arg3, %7 : i64
      %17 = arith.subi %arg1, %16 : i64
      %c0_i64_17 = arith.constant 0 : i64
      %18 = arith.maxsi %17, %c0_i64_17 : i64
      %19 = arith.subi %arg2, %16 : i64
      %20 = arith.minsi %19, %7 : i64
      %c1_i64_18 = arith.constant 1 : i64
      scf.for %arg4 = %18 to %20 step %c1_i64_18  : i64 {
        %21 = arith.remui %c5_i64, %c4_i64 : i64
        %22 = arith.subi %c5_i64, %21 : i64
        scf.for %arg5 = %c0_i64_1 to %22 step %c4_i64_2  : i64 {
          %23 = arith.muli %arg4, %9 : i64
          %24 = arith.addi %c0_i64_3, %23 : i64
          %25 = arith.addi %24, %arg5 : i64
          %26 = llvm.getelementptr %3[%25] : (!llvm.ptr, i64) -> !llvm.ptr, f32
          %cst = arith.constant 0.000000e+00 : f32
          %27 = vector.broadcast %cst : f32 to vector<4xf32>
          %28 = llvm.load %26 {alignment = 4 : i64} : !llvm.ptr -> vector<4xf32>
          %29 = arith.muli %arg4, %11 : i64
          %30 = arith.addi %c0_i64_5, %29 : i64
          %31 = arith.addi %30, %arg5 : i64
          %32 = llvm.getelementptr %5[%31] : (!llvm.ptr, i64) -> !llvm.ptr, f32
          %cst_19 = arith.constant 0.000000e+00 : f32
          %33 = vector.broadcast %cst_19 : f32 to vector<4xf32>
          %34 = llvm.load %32 {alignment = 4 : i64} : !llvm.ptr -> vector<4xf32>
          %35 = arith.addf %28, %34 : vector<4xf32>
          %36 = arith.muli %arg4, %c5_i64_8 : i64
          %37 = arith.addi %c0_i64_7, %36 : i64
          %38 = arith.addi %37, %arg5 : i64
          %39 = llvm.getelementptr %1[%38] : (!llvm.ptr, i64) -> !llvm.ptr, f32
          llvm.store %35, %39 {alignment = 4 : i64} : vector<4xf32>, !llvm.ptr
        }
        scf.for %arg5 = %22 to %c5_i64 step %c4_i64_9  : i64 {
          %23 = arith.subi %c5_i64, %arg5 : i64
          %c4_i64_19 = arith.constant 4 : i64
          %24 = arith.minsi %23, %c4_i64_19 : i64
          %25 = arith.trunci %24 : i64 to i32
          %26 = vector.broadcast %25 : i32 to vector<4xi32>
          %cst = arith.constant dense<[0, 1, 2, 3]> : vector<4xi32>
          %27 = arith.cmpi slt, %cst, %26 : vector<4xi32>
          %28 = arith.muli %arg4, %9 : i64
          %29 = arith.addi %c0_i64_10, %28 : i64
          %30 = arith.addi %29, %arg5 : i64
          %31 = llvm.getelementptr %3[%30] : (!llvm.ptr, i64) -> !llvm.ptr, f32
          %cst_20 = arith.constant 0.000000e+00 : f32
          %32 = vector.broadcast %cst_20 : f32 to vector<4xf32>
          %33 = llvm.intr.masked.load %31, %27, %32 {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
          %34 = arith.muli %arg4, %11 : i64
          %35 = arith.addi %c0_i64_11, %34 : i64
          %36 = arith.addi %35, %arg5 : i64
          %37 = llvm.getelementptr %5[%36] : (!llvm.ptr, i64) -> !llvm.ptr, f32
          %cst_21 = arith.constant 0.000000e+00 : f32
          %38 = vector.broadcast %cst_21 : f32 to vector<4xf32>
          %39 = llvm.intr.masked.load %37, %27, %38 {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
          %40 = arith.addf %33, %39 : vector<4xf32>
          %41 = arith.muli %arg4, %c5_i64_13 : i64
          %42 = arith.addi %c0_i64_12, %41 : i64
          %43 = arith.addi %42, %arg5 : i64
          %44 = llvm.getelementptr %1[%43] : (!llvm.ptr, i64) -> !llvm.ptr, f32
          llvm.intr.masked.store %40, %44, %27 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
        }
      }
    }
    llvm.return
  }
  llvm.mlir.global internal constant @text_9("kernel_1_map\00") {addr_space = 0 : i32}
  llvm.mlir.global internal constant @weights_10(dense_resource<weights_4_1> : tensor<4096xi8>) {addr_space = 0 : i32, alignment = 4096 : i64} : !llvm.array<4096 x i8>
  llvm.mlir.global internal constant @weights_11(dense<[2.540000e+02, 0.000000e+00]> : tensor<2xf32>) {addr_space = 0 : i32, alignment = 4096 : i64} : !llvm.array<2 x f32>
  llvm.mlir.global internal constant @weights_12(dense<[239, 143, 48]> : tensor<3xi32>) {addr_space = 0 : i32, alignment = 4096 : i64} : !llvm.array<3 x i32>
  llvm.mlir.global internal constant @weights_13(dense<[1.000000e+00, 0.000000e+00]> : tensor<2xf32>) {addr_space = 0 : i32, alignment = 4096 : i64} : !llvm.array<2 x f32>
  func.func private @stickler_output(!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
  llvm.func internal @kernel_2_map(%arg0: !llvm.ptr, %arg1: i64, %arg2: i64) {
    %c0_i64 = arith.constant 0 : i64
    %0 = llvm.getelementptr %arg0[%c0_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %1 = llvm.load %0 {alignment = 8 : i64} : !llvm.ptr -> !llvm.ptr
    %c1_i64 = arith.constant 1 : i64
    %2 = llvm.getelementptr %arg0[%c1_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %3 = llvm.load %2 {alignment = 8 : i64} : !llvm.ptr -> !llvm.ptr
    %c2_i64 = arith.constant 2 : i64
    %4 = llvm.getelementptr %arg0[%c2_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %5 = llvm.load %4 {alignment = 8 : i64} : !llvm.ptr -> i64
    %c0_i64_0 = arith.constant 0 : i64
    %c8_i64 = arith.constant 8 : i64
    %c8_i64_1 = arith.constant 8 : i64
    %6 = llvm.alloca %c8_i64_1 x f32 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c8_i64_2 = arith.constant 8 : i64
    %7 = llvm.alloca %c8_i64_2 x f32 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c0_i64_3 = arith.constant 0 : i64
    %c3_i64 = arith.constant 3 : i64
    %c4_i64 = arith.constant 4 : i64
    %c0_i64_4 = arith.constant 0 : i64
    %c3_i64_5 = arith.constant 3 : i64
    %c0_i64_6 = arith.constant 0 : i64
    %c3_i64_7 = arith.constant 3 : i64
    %c4_i64_8 = arith.constant 4 : i64
    %c0_i64_9 = arith.constant 0 : i64
    %c3_i64_10 = arith.constant 3 : i64
    %c0_i64_11 = arith.constant 0 : i64
    %c3_i64_12 = arith.constant 3 : i64
    %c3_i64_13 = arith.constant 3 : i64
    %c0_i64_14 = arith.constant 0 : i64
    %c4_i64_15 = arith.constant 4 : i64
    %c0_i64_16 = arith.constant 0 : i64
    %c3_i64_17 = arith.constant 3 : i64
    %c0_i64_18 = arith.constant 0 : i64
    %c3_i64_19 = arith.constant 3 : i64
    %c0_i64_20 = arith.constant 0 : i64
    %c1_i64_21 = arith.constant 1 : i64
    %8 = arith.subi %5, %c1_i64_21 : i64
    %9 = arith.addi %arg2, %8 : i64
    %10 = arith.divui %arg1, %5 : i64
    %11 = arith.divui %9, %5 : i64
    %c1_i64_22 = arith.constant 1 : i64
    scf.for %arg3 = %10 to %11 step %c1_i64_22  : i64 {
      %12 = arith.muli %arg3, %5 : i64
      %13 = arith.subi %arg1, %12 : i64
      %c0_i64_23 = arith.constant 0 : i64
      %14 = arith.maxsi %13, %c0_i64_23 : i64
      %15 = arith.subi %arg2, %12 : i64
      %16 = arith.minsi %15, %5 : i64
      scf.for %arg4 = %14 to %16 step %c8_i64  : i64 {
        %17 = arith.subi %16, %arg4 : i64
        %18 = arith.minsi %c8_i64, %17 : i64
        %c0_i64_24 = arith.constant 0 : i64
        %c1_i64_25 = arith.constant 1 : i64
        scf.for %arg5 = %c0_i64_24 to %18 step %c1_i64_25  : i64 {
          %19 = arith.addi %arg4, %arg5 : i64
          %20 = llvm.getelementptr %6[%arg5] : (!llvm.ptr, i64) -> !llvm.ptr, f32
          %cst = arith.constant 0xFF800000 : f32
          %21 = vector.broadcast %cst : f32 to vector<4xf32>
          %cst_30 = arith.constant -0.000000e+00 : f32
          %22 = vector.broadcast %cst_30 : f32 to vector<4xf32>
          %23:2 = scf.for %arg6 = %c0_i64_3 to %c3_i64 step %c4_i64 iter_args(%arg7 = %21, %arg8 = %22) -> (vector<4xf32>, vector<4xf32>)  : i64 {
            %41 = arith.subi %c3_i64, %arg6 : i64
            %c4_i64_31 = arith.constant 4 : i64
            %42 = arith.minsi %41, %c4_i64_31 : i64
            %43 = arith.trunci %42 : i64 to i32
            %44 = vector.broadcast %43 : i32 to vector<4xi32>
            %cst_32 = arith.constant dense<[0, 1, 2, 3]> : vector<4xi32>
            %45 = arith.cmpi slt, %cst_32, %44 : vector<4xi32>
            %46 = arith.muli %19, %c3_i64_5 : i64
            %47 = arith.addi %c0_i64_4, %46 : i64
            %48 = arith.addi %47, %arg6 : i64
            %49 = llvm.getelementptr %3[%48] : (!llvm.ptr, i64) -> !llvm.ptr, f32
            %cst_33 = arith.constant 0.000000e+00 : f32
            %50 = vector.broadcast %cst_33 : f32 to vector<4xf32>
            %51 = llvm.intr.masked.load %49, %45, %50 {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
            %52 = arith.cmpf ogt, %51, %arg7 : vector<4xf32>
            %53 = arith.select %52, %51, %arg7 : vector<4xi1>, vector<4xf32>
            %54 = arith.cmpf une, %51, %51 : vector<4xf32>
            %55 = arith.select %54, %51, %arg8 : vector<4xi1>, vector<4xf32>
            %56 = arith.select %45, %53, %arg7 : vector<4xi1>, vector<4xf32>
            %57 = arith.select %45, %55, %arg8 : vector<4xi1>, vector<4xf32>
            scf.yield %56, %57 : vector<4xf32>, vector<4xf32>
          }
          %24 = vector.shuffle %23#0, %23#0 [0, 1] : vector<4xf32>, vector<4xf32>
          %25 = vector.shuffle %23#0, %23#0 [2, 3] : vector<4xf32>, vector<4xf32>
          %26 = arith.cmpf ogt, %25, %24 : vector<2xf32>
          %27 = arith.select %26, %25, %24 : vector<2xi1>, vector<2xf32>
          %28 = vector.shuffle %27, %27 [0] : vector<2xf32>, vector<2xf32>
          %29 = vector.shuffle %27, %27 [1] : vector<2xf32>, vector<2xf32>
          %30 = arith.cmpf ogt, %29, %28 : vector<1xf32>
          %31 = arith.select %30, %29, %28 : vector<1xi1>, vector<1xf32>
          %32 = vector.extract %31[0] : f32 from vector<1xf32>
          %33 = vector.shuffle %23#1, %23#1 [0, 1] : vector<4xf32>, vector<4xf32>
          %34 = vector.shuffle %23#1, %23#1 [2, 3] : vector<4xf32>, vector<4xf32>
          %35 = arith.addf %33, %34 : vector<2xf32>
          %36 = vector.shuffle %35, %35 [0] : vector<2xf32>, vector<2xf32>
          %37 = vector.shuffle %35, %35 [1] : vector<2xf32>, vector<2xf32>
          %38 = arith.addf %36, %37 : vector<1xf32>
          %39 = vector.extract %38[0] : f32 from vector<1xf32>
          %40 = arith.addf %32, %39 : f32
          llvm.store %40, %20 {alignment = 4 : i64} : f32, !llvm.ptr
        }
        %c0_i64_26 = arith.constant 0 : i64
        %c1_i64_27 = arith.constant 1 : i64
        scf.for %arg5 = %c0_i64_26 to %18 step %c1_i64_27  : i64 {
          %19 = arith.addi %arg4, %arg5 : i64
          %20 = llvm.getelementptr %6[%arg5] : (!llvm.ptr, i64) -> !llvm.ptr, f32
          %21 = llvm.load %20 {alignment = 4 : i64} : !llvm.ptr -> f32
          %22 = llvm.getelementptr %7[%arg5] : (!llvm.ptr, i64) -> !llvm.ptr, f32
          %cst = arith.constant 0.000000e+00 : f32
          %23 = vector.broadcast %cst : f32 to vector<4xf32>
          %24 = scf.for %arg6 = %c0_i64_6 to %c3_i64_7 step %c4_i64_8 iter_args(%arg7 = %23) -> (vector<4xf32>)  : i64 {
            %32 = arith.subi %c3_i64_7, %arg6 : i64
            %c4_i64_30 = arith.constant 4 : i64
            %33 = arith.minsi %32, %c4_i64_30 : i64
            %34 = arith.trunci %33 : i64 to i32
            %35 = vector.broadcast %34 : i32 to vector<4xi32>
            %cst_31 = arith.constant dense<[0, 1, 2, 3]> : vector<4xi32>
            %36 = arith.cmpi slt, %cst_31, %35 : vector<4xi32>
            %37 = arith.muli %19, %c3_i64_10 : i64
            %38 = arith.addi %c0_i64_9, %37 : i64
            %39 = arith.addi %38, %arg6 : i64
            %40 = llvm.getelementptr %3[%39] : (!llvm.ptr, i64) -> !llvm.ptr, f32
            %cst_32 = arith.constant 0.000000e+00 : f32
            %41 = vector.broadcast %cst_32 : f32 to vector<4xf32>
            %42 = llvm.intr.masked.load %40, %36, %41 {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
            %43 = vector.broadcast %21 : f32 to vector<4xf32>
            %44 = arith.subf %42, %43 : vector<4xf32>
            %cst_33 = arith.constant -8.690000e+01 : f32
            %45 = vector.broadcast %cst_33 : f32 to vector<4xf32>
            %46 = arith.cmpf olt, %44, %45 : vector<4xf32>
            %cst_34 = arith.constant -8.690000e+01 : f32
            %47 = vector.broadcast %cst_34 : f32 to vector<4xf32>
            %48 = arith.cmpf olt, %44, %47 : vector<4xf32>
            %cst_35 = arith.constant -8.690000e+01 : f32
            %49 = vector.broadcast %cst_35 : f32 to vector<4xf32>
            %50 = arith.select %48, %49, %44 : vector<4xi1>, vector<4xf32>
            %cst_36 = arith.constant 8.900000e+01 : f32
            %51 = vector.broadcast %cst_36 : f32 to vector<4xf32>
            %52 = arith.cmpf ogt, %50, %51 : vector<4xf32>
            %cst_37 = arith.constant 8.900000e+01 : f32
            %53 = vector.broadcast %cst_37 : f32 to vector<4xf32>
            %54 = arith.select %52, %53, %50 : vector<4xi1>, vector<4xf32>
            %cst_38 = arith.constant 1.44269502 : f32
            %55 = vector.broadcast %cst_38 : f32 to vector<4xf32>
            %cst_39 = arith.constant 0x4B40007E : f32
            %56 = vector.broadcast %cst_39 : f32 to vector<4xf32>
            %57 = arith.mulf %54, %55 : vector<4xf32>
            %58 = arith.addf %57, %56 : vector<4xf32>
            %cst_40 = arith.constant 0x4B40007E : f32
            %59 = vector.broadcast %cst_40 : f32 to vector<4xf32>
            %60 = arith.subf %58, %59 : vector<4xf32>
            %cst_41 = arith.constant -0.693359375 : f32
            %61 = vector.broadcast %cst_41 : f32 to vector<4xf32>
            %62 = arith.mulf %60, %61 : vector<4xf32>
            %63 = arith.addf %62, %54 : vector<4xf32>
            %cst_42 = arith.constant 2.12194442E-4 : f32
            %64 = vector.broadcast %cst_42 : f32 to vector<4xf32>
            %65 = arith.mulf %60, %64 : vector<4xf32>
            %66 = arith.addf %65, %63 : vector<4xf32>
            %67 = arith.bitcast %58 : vector<4xf32> to vector<4xi32>
            %c23_i32 = arith.constant 23 : i32
            %68 = vector.broadcast %c23_i32 : i32 to vector<4xi32>
            %69 = arith.shli %67, %68 : vector<4xi32>
            %cst_43 = arith.constant 0.0165806152 : f32
            %70 = vector.broadcast %cst_43 : f32 to vector<4xf32>
            %cst_44 = arith.constant 0.0837959349 : f32
            %71 = vector.broadcast %cst_44 : f32 to vector<4xf32>
            %72 = arith.mulf %70, %66 : vector<4xf32>
            %73 = arith.addf %72, %71 : vector<4xf32>
            %cst_45 = arith.constant 0.333352745 : f32
            %74 = vector.broadcast %cst_45 : f32 to vector<4xf32>
            %75 = arith.mulf %73, %66 : vector<4xf32>
            %76 = arith.addf %75, %74 : vector<4xf32>
            %cst_46 = arith.constant 9.999830e-01 : f32
            %77 = vector.broadcast %cst_46 : f32 to vector<4xf32>
            %78 = arith.mulf %76, %66 : vector<4xf32>
            %79 = arith.addf %78, %77 : vector<4xf32>
            %cst_47 = arith.constant 1.9999994 : f32
            %80 = vector.broadcast %cst_47 : f32 to vector<4xf32>
            %81 = arith.mulf %79, %66 : vector<4xf32>
            %82 = arith.addf %81, %80 : vector<4xf32>
            %cst_48 = arith.constant 2.000000e+00 : f32
            %83 = vector.broadcast %cst_48 : f32 to vector<4xf32>
            %84 = arith.mulf %82, %66 : vector<4xf32>
            %85 = arith.addf %84, %83 : vector<4xf32>
            %86 = arith.bitcast %69 : vector<4xi32> to vector<4xf32>
            %87 = arith.mulf %85, %86 : vector<4xf32>
            %cst_49 = arith.constant 0.000000e+00 : f32
            %88 = vector.broadcast %cst_49 : f32 to vector<4xf32>
            %89 = arith.select %46, %88, %87 : vector<4xi1>, vector<4xf32>
            %90 = arith.muli %19, %c3_i64_12 : i64
            %91 = arith.addi %c0_i64_11, %90 : i64
            %92 = arith.addi %91, %arg6 : i64
            %93 = llvm.getelementptr %1[%92] : (!llvm.ptr, i64) -> !llvm.ptr, f32
            llvm.intr.masked.store %89, %93, %36 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
            %94 = arith.addf %arg7, %89 : vector<4xf32>
            %95 = arith.select %36, %94, %arg7 : vector<4xi1>, vector<4xf32>
            scf.yield %95 : vector<4xf32>
          }
          %25 = vector.shuffle %24, %24 [0, 1] : vector<4xf32>, vector<4xf32>
          %26 = vector.shuffle %24, %24 [2, 3] : vector<4xf32>, vector<4xf32>
          %27 = arith.addf %25, %26 : vector<2xf32>
          %28 = vector.shuffle %27, %27 [0] : vector<2xf32>, vector<2xf32>
          %29 = vector.shuffle %27, %27 [1] : vector<2xf32>, vector<2xf32>
          %30 = arith.addf %28, %29 : vector<1xf32>
          %31 = vector.extract %30[0] : f32 from vector<1xf32>
          llvm.store %31, %22 {alignment = 4 : i64} : f32, !llvm.ptr
        }
        %c0_i64_28 = arith.constant 0 : i64
        %c1_i64_29 = arith.constant 1 : i64
        scf.for %arg5 = %c0_i64_28 to %18 step %c1_i64_29  : i64 {
          %19 = arith.addi %arg4, %arg5 : i64
          %20 = llvm.getelementptr %6[%arg5] : (!llvm.ptr, i64) -> !llvm.ptr, f32
          %21 = llvm.load %20 {alignment = 4 : i64} : !llvm.ptr -> f32
          %22 = llvm.getelementptr %7[%arg5] : (!llvm.ptr, i64) -> !llvm.ptr, f32
          %23 = llvm.load %22 {alignment = 4 : i64} : !llvm.ptr -> f32
          %cst = arith.constant 1.000000e+00 : f32
          %24 = arith.divf %cst, %23 : f32
          scf.for %arg6 = %c0_i64_14 to %c3_i64_13 step %c4_i64_15  : i64 {
            %25 = arith.subi %c3_i64_13, %arg6 : i64
            %c4_i64_30 = arith.constant 4 : i64
            %26 = arith.minsi %25, %c4_i64_30 : i64
            %27 = arith.trunci %26 : i64 to i32
            %28 = vector.broadcast %27 : i32 to vector<4xi32>
            %cst_31 = arith.constant dense<[0, 1, 2, 3]> : vector<4xi32>
            %29 = arith.cmpi slt, %cst_31, %28 : vector<4xi32>
            %30 = arith.muli %19, %c3_i64_17 : i64
            %31 = arith.addi %c0_i64_16, %30 : i64
            %32 = arith.addi %31, %arg6 : i64
            %33 = llvm.getelementptr %1[%32] : (!llvm.ptr, i64) -> !llvm.ptr, f32
            %cst_32 = arith.constant 0.000000e+00 : f32
            %34 = vector.broadcast %cst_32 : f32 to vector<4xf32>
            %35 = llvm.intr.masked.load %33, %29, %34 {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
            %36 = vector.broadcast %24 : f32 to vector<4xf32>
            %37 = arith.mulf %35, %36 : vector<4xf32>
            %38 = arith.muli %19, %c3_i64_19 : i64
            %39 = arith.addi %c0_i64_18, %38 : i64
            %40 = arith.addi %39, %arg6 : i64
            %41 = llvm.getelementptr %1[%40] : (!llvm.ptr, i64) -> !llvm.ptr, f32
            llvm.intr.masked.store %37, %41, %29 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
          }
        }
      }
    }
    llvm.return
  }
  llvm.mlir.global internal constant @text_14("kernel_2_map\00") {addr_space = 0 : i32}
  llvm.func internal @main_graph_body(%arg0: !llvm.ptr) {
    %c17_i64 = arith.constant 17 : i64
    func.call @stickler_nnpa_require(%arg0, %c17_i64) : (!llvm.ptr, i64) -> ()
    %c6_i64 = arith.constant 6 : i64
    %0 = llvm.alloca %c6_i64 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c-1_i64 = arith.constant -1 : i64
    %c2_i64 = arith.constant 2 : i64
    %c4_i64 = arith.constant 4 : i64
    %c4_i64_0 = arith.constant 4 : i64
    %1 = llvm.mlir.addressof @text_0 : !llvm.ptr
    %c1_i64 = arith.constant 1 : i64
    %c0_i64 = arith.constant 0 : i64
    %c4_i64_1 = arith.constant 4 : i64
    %c0_i64_2 = arith.constant 0 : i64
    %2 = llvm.getelementptr %0[%c0_i64_2] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c-1_i64, %2 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_3 = arith.constant 1 : i64
    %3 = llvm.getelementptr %0[%c1_i64_3] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c2_i64, %3 {alignment = 8 : i64} : i64, !llvm.ptr
    %c2_i64_4 = arith.constant 2 : i64
    %4 = llvm.getelementptr %0[%c2_i64_4] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c4_i64, %4 {alignment = 8 : i64} : i64, !llvm.ptr
    %c3_i64 = arith.constant 3 : i64
    %5 = llvm.getelementptr %0[%c3_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c4_i64_0, %5 {alignment = 8 : i64} : i64, !llvm.ptr
    %6 = func.call @stickler_input(%arg0, %c0_i64, %1, %c1_i64, %c4_i64_1, %0) : (!llvm.ptr, i64, !llvm.ptr, i64, i64, !llvm.ptr) -> !llvm.ptr
    %c0_i64_5 = arith.constant 0 : i64
    %c0_i64_6 = arith.constant 0 : i64
    %7 = func.call @stickler_input_dim(%arg0, %c0_i64_5, %c0_i64_6) : (!llvm.ptr, i64, i64) -> i64
    %c-1_i64_7 = arith.constant -1 : i64
    %c5_i64 = arith.constant 5 : i64
    %8 = llvm.mlir.addressof @text_1 : !llvm.ptr
    %c1_i64_8 = arith.constant 1 : i64
    %c1_i64_9 = arith.constant 1 : i64
    %c2_i64_10 = arith.constant 2 : i64
    %c0_i64_11 = arith.constant 0 : i64
    %9 = llvm.getelementptr %0[%c0_i64_11] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c-1_i64_7, %9 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_12 = arith.constant 1 : i64
    %10 = llvm.getelementptr %0[%c1_i64_12] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c5_i64, %10 {alignment = 8 : i64} : i64, !llvm.ptr
    %11 = func.call @stickler_input(%arg0, %c1_i64_9, %8, %c1_i64_8, %c2_i64_10, %0) : (!llvm.ptr, i64, !llvm.ptr, i64, i64, !llvm.ptr) -> !llvm.ptr
    %c1_i64_13 = arith.constant 1 : i64
    %c0_i64_14 = arith.constant 0 : i64
    %12 = func.call @stickler_input_dim(%arg0, %c1_i64_13, %c0_i64_14) : (!llvm.ptr, i64, i64) -> i64
    %c0 = arith.constant 0 : index
    %c0_i64_15 = arith.constant 0 : i64
    %c0_i64_16 = arith.constant 0 : i64
    %13 = func.call @stickler_input_dim(%arg0, %c0_i64_15, %c0_i64_16) : (!llvm.ptr, i64, i64) -> i64
    %14 = arith.index_cast %13 : i64 to index
    %15 = arith.index_cast %14 : index to i64
    %16 = arith.index_cast %14 : index to i64
    %c0_17 = arith.constant 0 : index
    %c1_i64_18 = arith.constant 1 : i64
    %c0_i64_19 = arith.constant 0 : i64
    %17 = func.call @stickler_input_dim(%arg0, %c1_i64_18, %c0_i64_19) : (!llvm.ptr, i64, i64) -> i64
    %18 = arith.index_cast %17 : i64 to index
    %19 = arith.index_cast %18 : index to i64
    %20 = arith.index_cast %18 : index to i64
    %21 = arith.index_cast %16 : i64 to index
    %22 = arith.index_cast %21 : index to i64
    %c8192_i64 = arith.constant 8192 : i64
    %c0_i64_20 = arith.constant 0 : i64
    %c2_i64_21 = arith.constant 2 : i64
    %c2_i64_22 = arith.constant 2 : i64
    %c0_i64_23 = arith.constant 0 : i64
    %23 = llvm.getelementptr %0[%c0_i64_23] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %7, %23 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_24 = arith.constant 1 : i64
    %24 = llvm.getelementptr %0[%c1_i64_24] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c8192_i64, %24 {alignment = 8 : i64} : i64, !llvm.ptr
    %25 = func.call @stickler_buffer(%arg0, %c0_i64_20, %c2_i64_21, %c2_i64_22, %0) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    %26 = llvm.mlir.addressof @nnpa_text_0 : !llvm.ptr
    %c0_i64_25 = arith.constant 0 : i64
    func.call @nnpa_stick_0(%arg0, %16, %6, %25, %26, %c0_i64_25) : (!llvm.ptr, i64, !llvm.ptr, !llvm.ptr, !llvm.ptr, i64) -> ()
    %27 = arith.index_cast %16 : i64 to index
    %28 = arith.index_cast %27 : index to i64
    %29 = llvm.mlir.addressof @weights_2 : !llvm.ptr
    %30 = llvm.mlir.addressof @weights_3 : !llvm.ptr
    %c1_i64_26 = arith.constant 1 : i64
    %c2_i64_27 = arith.constant 2 : i64
    %c2_i64_28 = arith.constant 2 : i64
    %c0_i64_29 = arith.constant 0 : i64
    %31 = llvm.getelementptr %0[%c0_i64_29] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %7, %31 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_30 = arith.constant 1 : i64
    %32 = llvm.getelementptr %0[%c1_i64_30] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c8192_i64, %32 {alignment = 8 : i64} : i64, !llvm.ptr
    %33 = func.call @stickler_buffer(%arg0, %c1_i64_26, %c2_i64_27, %c2_i64_28, %0) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    %34 = llvm.mlir.addressof @nnpa_text_0 : !llvm.ptr
    %c0_i64_31 = arith.constant 0 : i64
    func.call @nnpa_conv2d_1(%arg0, %25, %16, %29, %30, %16, %33, %34, %c0_i64_31) : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, i64) -> ()
    %35 = arith.index_cast %16 : i64 to index
    %36 = arith.index_cast %35 : index to i64
    %c4096_i64 = arith.constant 4096 : i64
    %c0_i64_32 = arith.constant 0 : i64
    %c2_i64_33 = arith.constant 2 : i64
    %c2_i64_34 = arith.constant 2 : i64
    %c0_i64_35 = arith.constant 0 : i64
    %37 = llvm.getelementptr %0[%c0_i64_35] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %7, %37 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_36 = arith.constant 1 : i64
    %38 = llvm.getelementptr %0[%c1_i64_36] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c4096_i64, %38 {alignment = 8 : i64} : i64, !llvm.ptr
    %39 = func.call @stickler_buffer(%arg0, %c0_i64_32, %c2_i64_33, %c2_i64_34, %0) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    %40 = llvm.mlir.addressof @nnpa_text_2 : !llvm.ptr
    %c0_i64_37 = arith.constant 0 : i64
    func.call @nnpa_maxpool2d_2(%arg0, %33, %16, %16, %39, %40, %c0_i64_37) : (!llvm.ptr, !llvm.ptr, i64, i64, !llvm.ptr, !llvm.ptr, i64) -> ()
    %41 = arith.index_cast %16 : i64 to index
    %42 = arith.index_cast %41 : index to i64
    %c12_i64 = arith.constant 12 : i64
    %c1_i64_38 = arith.constant 1 : i64
    %c4_i64_39 = arith.constant 4 : i64
    %c2_i64_40 = arith.constant 2 : i64
    %c0_i64_41 = arith.constant 0 : i64
    %43 = llvm.getelementptr %0[%c0_i64_41] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %7, %43 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_42 = arith.constant 1 : i64
    %44 = llvm.getelementptr %0[%c1_i64_42] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c12_i64, %44 {alignment = 8 : i64} : i64, !llvm.ptr
    %45 = func.call @stickler_buffer(%arg0, %c1_i64_38, %c4_i64_39, %c2_i64_40, %0) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    %46 = llvm.mlir.addressof @nnpa_text_2 : !llvm.ptr
    %c0_i64_43 = arith.constant 0 : i64
    func.call @nnpa_unstick_3(%arg0, %39, %16, %45, %46, %c0_i64_43) : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, i64) -> ()
    %c12_i64_44 = arith.constant 12 : i64
    %c0_i64_45 = arith.constant 0 : i64
    %c4_i64_46 = arith.constant 4 : i64
    %c2_i64_47 = arith.constant 2 : i64
    %c0_i64_48 = arith.constant 0 : i64
    %47 = llvm.getelementptr %0[%c0_i64_48] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %7, %47 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_49 = arith.constant 1 : i64
    %48 = llvm.getelementptr %0[%c1_i64_49] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c12_i64, %48 {alignment = 8 : i64} : i64, !llvm.ptr
    %49 = func.call @stickler_buffer(%arg0, %c0_i64_45, %c4_i64_46, %c2_i64_47, %0) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    %c1_i64_50 = arith.constant 1 : i64
    %c4095_i64 = arith.constant 4095 : i64
    %50 = arith.muli %7, %c12_i64 : i64
    %51 = arith.addi %c4095_i64, %50 : i64
    %52 = arith.floordivsi %51, %c4096_i64 : i64
    %53 = arith.maxsi %c1_i64_50, %52 : i64
    %54 = arith.muli %7, %c12_i64 : i64
    %55 = llvm.mlir.addressof @kernel_0_map : !llvm.ptr
    %c0_i64_51 = arith.constant 0 : i64
    %56 = llvm.getelementptr %0[%c0_i64_51] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %49, %56 {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
    %c1_i64_52 = arith.constant 1 : i64
    %57 = llvm.getelementptr %0[%c1_i64_52] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %45, %57 {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
    %c2_i64_53 = arith.constant 2 : i64
    %58 = llvm.getelementptr %0[%c2_i64_53] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %53, %58 {alignment = 8 : i64} : i64, !llvm.ptr
    %c3_i64_54 = arith.constant 3 : i64
    %59 = llvm.getelementptr %0[%c3_i64_54] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %54, %59 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1024_i64 = arith.constant 1024 : i64
    %c3_i64_55 = arith.constant 3 : i64
    %60 = arith.muli %7, %c3_i64_55 : i64
    %61 = arith.minsi %c1024_i64, %60 : i64
    %c4_i64_56 = arith.constant 4 : i64
    %62 = arith.muli %61, %c4_i64_56 : i64
    %63 = llvm.mlir.addressof @text_4 : !llvm.ptr
    %64 = llvm.mlir.addressof @text_5 : !llvm.ptr
    func.call @stickler_launch(%arg0, %55, %0, %52, %62, %63, %64) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %c31_i64 = arith.constant 31 : i64
    %65 = arith.addi %c31_i64, %16 : i64
    %c32_i64 = arith.constant 32 : i64
    %66 = arith.floordivsi %65, %c32_i64 : i64
    %67 = arith.muli %66, %c32_i64 : i64
    %68 = arith.index_cast %67 : i64 to index
    %69 = arith.index_cast %68 : index to i64
    %c64_i64 = arith.constant 64 : i64
    %c1_i64_57 = arith.constant 1 : i64
    %c2_i64_58 = arith.constant 2 : i64
    %c2_i64_59 = arith.constant 2 : i64
    %c0_i64_60 = arith.constant 0 : i64
    %70 = llvm.getelementptr %0[%c0_i64_60] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %67, %70 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_61 = arith.constant 1 : i64
    %71 = llvm.getelementptr %0[%c1_i64_61] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c64_i64, %71 {alignment = 8 : i64} : i64, !llvm.ptr
    %72 = func.call @stickler_buffer(%arg0, %c1_i64_57, %c2_i64_58, %c2_i64_59, %0) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    %73 = llvm.mlir.addressof @nnpa_text_4 : !llvm.ptr
    %c0_i64_62 = arith.constant 0 : i64
    func.call @nnpa_stick_4(%arg0, %16, %49, %72, %73, %c0_i64_62) : (!llvm.ptr, i64, !llvm.ptr, !llvm.ptr, !llvm.ptr, i64) -> ()
    %74 = arith.index_cast %67 : i64 to index
    %75 = arith.index_cast %74 : index to i64
    %76 = llvm.mlir.addressof @weights_6 : !llvm.ptr
    %77 = llvm.mlir.addressof @weights_7 : !llvm.ptr
    %c0_i64_63 = arith.constant 0 : i64
    %c2_i64_64 = arith.constant 2 : i64
    %c2_i64_65 = arith.constant 2 : i64
    %c0_i64_66 = arith.constant 0 : i64
    %78 = llvm.getelementptr %0[%c0_i64_66] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %67, %78 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_67 = arith.constant 1 : i64
    %79 = llvm.getelementptr %0[%c1_i64_67] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c64_i64, %79 {alignment = 8 : i64} : i64, !llvm.ptr
    %80 = func.call @stickler_buffer(%arg0, %c0_i64_63, %c2_i64_64, %c2_i64_65, %0) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    %81 = llvm.mlir.addressof @nnpa_text_4 : !llvm.ptr
    %c0_i64_68 = arith.constant 0 : i64
    func.call @nnpa_matmul_op_5(%arg0, %72, %16, %76, %77, %16, %80, %81, %c0_i64_68) : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, i64) -> ()
    %82 = arith.index_cast %16 : i64 to index
    %83 = arith.index_cast %82 : index to i64
    %c5_i64_69 = arith.constant 5 : i64
    %c1_i64_70 = arith.constant 1 : i64
    %c4_i64_71 = arith.constant 4 : i64
    %c2_i64_72 = arith.constant 2 : i64
    %c0_i64_73 = arith.constant 0 : i64
    %84 = llvm.getelementptr %0[%c0_i64_73] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %7, %84 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_74 = arith.constant 1 : i64
    %85 = llvm.getelementptr %0[%c1_i64_74] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c5_i64_69, %85 {alignment = 8 : i64} : i64, !llvm.ptr
    %86 = func.call @stickler_buffer(%arg0, %c1_i64_70, %c4_i64_71, %c2_i64_72, %0) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    %87 = llvm.mlir.addressof @nnpa_text_4 : !llvm.ptr
    %c0_i64_75 = arith.constant 0 : i64
    func.call @nnpa_unstick_6(%arg0, %80, %16, %86, %87, %c0_i64_75) : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, i64) -> ()
    %c1_i64_76 = arith.constant 1 : i64
    %c0_i64_77 = arith.constant 0 : i64
    %c-1_i64_78 = arith.constant -1 : i64
    %88 = arith.addi %c-1_i64_78, %16 : i64
    %89 = arith.maxsi %c0_i64_77, %88 : i64
    %90 = arith.minsi %c1_i64_76, %89 : i64
    %91 = arith.muli %90, %c-1_i64_78 : i64
    %92 = arith.addi %c1_i64_76, %91 : i64
    %93 = arith.muli %16, %c-1_i64_78 : i64
    %94 = arith.addi %c1_i64_76, %93 : i64
    %95 = arith.maxsi %c0_i64_77, %94 : i64
    %96 = arith.muli %95, %c-1_i64_78 : i64
    %97 = arith.addi %92, %96 : i64
    %98 = arith.muli %16, %c-1_i64_78 : i64
    %c1_i64_79 = arith.constant 1 : i64
    %c1_i64_80 = arith.constant 1 : i64
    %99 = arith.cmpi eq, %c1_i64_79, %c1_i64_80 : i64
    %100 = arith.select %99, %16, %c1_i64_79 : i64
    %c1_i64_81 = arith.constant 1 : i64
    %101 = arith.cmpi eq, %100, %c1_i64_81 : i64
    %102 = arith.select %101, %20, %100 : i64
    %103 = arith.addi %98, %102 : i64
    %104 = arith.maxsi %c0_i64_77, %103 : i64
    %105 = arith.minsi %c1_i64_76, %104 : i64
    %106 = arith.muli %105, %c-1_i64_78 : i64
    %107 = arith.addi %c1_i64_76, %106 : i64
    %108 = arith.muli %102, %c-1_i64_78 : i64
    %109 = arith.addi %16, %108 : i64
    %110 = arith.maxsi %c0_i64_77, %109 : i64
    %111 = arith.minsi %c1_i64_76, %110 : i64
    %112 = arith.muli %111, %c-1_i64_78 : i64
    %113 = arith.addi %107, %112 : i64
    %114 = arith.maxsi %97, %113 : i64
    %c0_i64_82 = arith.constant 0 : i64
    %115 = arith.cmpi ne, %114, %c0_i64_82 : i64
    %116 = arith.extui %115 : i1 to i64
    %117 = llvm.mlir.addressof @text_8 : !llvm.ptr
    func.call @stickler_check(%arg0, %116, %117) : (!llvm.ptr, i64, !llvm.ptr) -> ()
    %118 = arith.addi %c-1_i64_78, %20 : i64
    %119 = arith.maxsi %c0_i64_77, %118 : i64
    %120 = arith.minsi %c1_i64_76, %119 : i64
    %121 = arith.muli %120, %c-1_i64_78 : i64
    %122 = arith.addi %c1_i64_76, %121 : i64
    %123 = arith.muli %20, %c-1_i64_78 : i64
    %124 = arith.addi %c1_i64_76, %123 : i64
    %125 = arith.maxsi %c0_i64_77, %124 : i64
    %126 = arith.muli %125, %c-1_i64_78 : i64
    %127 = arith.addi %122, %126 : i64
    %128 = arith.muli %20, %c-1_i64_78 : i64
    %129 = arith.addi %128, %102 : i64
    %130 = arith.maxsi %c0_i64_77, %129 : i64
    %131 = arith.minsi %c1_i64_76, %130 : i64
    %132 = arith.muli %131, %c-1_i64_78 : i64
    %133 = arith.addi %c1_i64_76, %132 : i64
    %134 = arith.muli %102, %c-1_i64_78 : i64
    %135 = arith.addi %20, %134 : i64
    %136 = arith.maxsi %c0_i64_77, %135 : i64
    %137 = arith.minsi %c1_i64_76, %136 : i64
    %138 = arith.muli %137, %c-1_i64_78 : i64
    %139 = arith.addi %133, %138 : i64
    %140 = arith.maxsi %127, %139 : i64
    %c0_i64_83 = arith.constant 0 : i64
    %141 = arith.cmpi ne, %140, %c0_i64_83 : i64
    %142 = arith.extui %141 : i1 to i64
    %143 = llvm.mlir.addressof @text_8 : !llvm.ptr
    func.call @stickler_check(%arg0, %142, %143) : (!llvm.ptr, i64, !llvm.ptr) -> ()
    %144 = arith.index_cast %102 : i64 to index
    %145 = arith.index_cast %144 : index to i64
    %c0_i64_84 = arith.constant 0 : i64
    %c4_i64_85 = arith.constant 4 : i64
    %c2_i64_86 = arith.constant 2 : i64
    %c0_i64_87 = arith.constant 0 : i64
    %146 = llvm.getelementptr %0[%c0_i64_87] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %102, %146 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_88 = arith.constant 1 : i64
    %147 = llvm.getelementptr %0[%c1_i64_88] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c5_i64_69, %147 {alignment = 8 : i64} : i64, !llvm.ptr
    %148 = func.call @stickler_buffer(%arg0, %c0_i64_84, %c4_i64_85, %c2_i64_86, %0) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    %149 = arith.maxsi %c1_i64_50, %102 : i64
    %150 = arith.muli %90, %c5_i64_69 : i64
    %151 = arith.muli %120, %c5_i64_69 : i64
    %152 = llvm.mlir.addressof @kernel_1_map : !llvm.ptr
    %c0_i64_89 = arith.constant 0 : i64
    %153 = llvm.getelementptr %0[%c0_i64_89] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %148, %153 {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
    %c1_i64_90 = arith.constant 1 : i64
    %154 = llvm.getelementptr %0[%c1_i64_90] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %86, %154 {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
    %c2_i64_91 = arith.constant 2 : i64
    %155 = llvm.getelementptr %0[%c2_i64_91] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %11, %155 {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
    %c3_i64_92 = arith.constant 3 : i64
    %156 = llvm.getelementptr %0[%c3_i64_92] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %149, %156 {alignment = 8 : i64} : i64, !llvm.ptr
    %c4_i64_93 = arith.constant 4 : i64
    %157 = llvm.getelementptr %0[%c4_i64_93] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %150, %157 {alignment = 8 : i64} : i64, !llvm.ptr
    %c5_i64_94 = arith.constant 5 : i64
    %158 = llvm.getelementptr %0[%c5_i64_94] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %151, %158 {alignment = 8 : i64} : i64, !llvm.ptr
    %c14_i64 = arith.constant 14 : i64
    %159 = llvm.mlir.addressof @text_9 : !llvm.ptr
    %160 = llvm.mlir.addressof @text_5 : !llvm.ptr
    func.call @stickler_launch(%arg0, %152, %0, %102, %c14_i64, %159, %160) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %c5_i64_95 = arith.constant 5 : i64
    %161 = arith.muli %102, %c5_i64_95 : i64
    %c2_i64_96 = arith.constant 2 : i64
    %c1_i64_97 = arith.constant 1 : i64
    %c4_i64_98 = arith.constant 4 : i64
    %c1_i64_99 = arith.constant 1 : i64
    %c0_i64_100 = arith.constant 0 : i64
    %162 = llvm.getelementptr %0[%c0_i64_100] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c2_i64_96, %162 {alignment = 8 : i64} : i64, !llvm.ptr
    %163 = func.call @stickler_buffer(%arg0, %c1_i64_97, %c4_i64_98, %c1_i64_99, %0) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    %164 = llvm.mlir.addressof @nnpa_text_6 : !llvm.ptr
    %c0_i64_101 = arith.constant 0 : i64
    func.call @nnpa_choose_scale_7(%arg0, %148, %161, %163, %164, %c0_i64_101) : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, i64) -> ()
    %165 = arith.addi %c31_i64, %102 : i64
    %166 = arith.floordivsi %165, %c32_i64 : i64
    %167 = arith.muli %166, %c32_i64 : i64
    %168 = arith.index_cast %167 : i64 to index
    %169 = arith.index_cast %168 : index to i64
    %c2_i64_102 = arith.constant 2 : i64
    %c2_i64_103 = arith.constant 2 : i64
    %c2_i64_104 = arith.constant 2 : i64
    %c0_i64_105 = arith.constant 0 : i64
    %170 = llvm.getelementptr %0[%c0_i64_105] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %167, %170 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_106 = arith.constant 1 : i64
    %171 = llvm.getelementptr %0[%c1_i64_106] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c64_i64, %171 {alignment = 8 : i64} : i64, !llvm.ptr
    %172 = func.call @stickler_buffer(%arg0, %c2_i64_102, %c2_i64_103, %c2_i64_104, %0) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    %173 = llvm.mlir.addressof @nnpa_text_6 : !llvm.ptr
    %c0_i64_107 = arith.constant 0 : i64
    func.call @nnpa_stick_8(%arg0, %102, %148, %172, %173, %c0_i64_107) : (!llvm.ptr, i64, !llvm.ptr, !llvm.ptr, !llvm.ptr, i64) -> ()
    %174 = llvm.mlir.addressof @weights_10 : !llvm.ptr
    %175 = llvm.mlir.addressof @weights_11 : !llvm.ptr
    %176 = llvm.mlir.addressof @weights_12 : !llvm.ptr
    %c2048_i64 = arith.constant 2048 : i64
    %c0_i64_108 = arith.constant 0 : i64
    %c2_i64_109 = arith.constant 2 : i64
    %c1_i64_110 = arith.constant 1 : i64
    %c0_i64_111 = arith.constant 0 : i64
    %177 = llvm.getelementptr %0[%c0_i64_111] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c2048_i64, %177 {alignment = 8 : i64} : i64, !llvm.ptr
    %178 = func.call @stickler_buffer(%arg0, %c0_i64_108, %c2_i64_109, %c1_i64_110, %0) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    %179 = llvm.mlir.addressof @nnpa_text_6 : !llvm.ptr
    %c0_i64_112 = arith.constant 0 : i64
    func.call @nnpa_quantized_bias_9(%arg0, %172, %102, %163, %174, %175, %176, %178, %179, %c0_i64_112) : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, i64) -> ()
    %180 = arith.index_cast %167 : i64 to index
    %181 = arith.index_cast %180 : index to i64
    %182 = llvm.mlir.addressof @weights_10 : !llvm.ptr
    %183 = llvm.mlir.addressof @weights_11 : !llvm.ptr
    %184 = llvm.mlir.addressof @weights_13 : !llvm.ptr
    %c3_i64_113 = arith.constant 3 : i64
    %c2_i64_114 = arith.constant 2 : i64
    %c2_i64_115 = arith.constant 2 : i64
    %c0_i64_116 = arith.constant 0 : i64
    %185 = llvm.getelementptr %0[%c0_i64_116] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %167, %185 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_117 = arith.constant 1 : i64
    %186 = llvm.getelementptr %0[%c1_i64_117] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c64_i64, %186 {alignment = 8 : i64} : i64, !llvm.ptr
    %187 = func.call @stickler_buffer(%arg0, %c3_i64_113, %c2_i64_114, %c2_i64_115, %0) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    %188 = llvm.mlir.addressof @nnpa_text_6 : !llvm.ptr
    %c0_i64_118 = arith.constant 0 : i64
    func.call @nnpa_quantized_matmul_op_10(%arg0, %172, %102, %163, %182, %183, %178, %102, %184, %187, %188, %c0_i64_118) : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, !llvm.ptr, i64) -> ()
    %189 = arith.index_cast %102 : i64 to index
    %190 = arith.index_cast %189 : index to i64
    %c2_i64_119 = arith.constant 2 : i64
    %c4_i64_120 = arith.constant 4 : i64
    %c2_i64_121 = arith.constant 2 : i64
    %c0_i64_122 = arith.constant 0 : i64
    %191 = llvm.getelementptr %0[%c0_i64_122] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %102, %191 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_123 = arith.constant 1 : i64
    %192 = llvm.getelementptr %0[%c1_i64_123] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c3_i64_55, %192 {alignment = 8 : i64} : i64, !llvm.ptr
    %193 = func.call @stickler_buffer(%arg0, %c2_i64_119, %c4_i64_120, %c2_i64_121, %0) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    %194 = llvm.mlir.addressof @nnpa_text_6 : !llvm.ptr
    %c0_i64_124 = arith.constant 0 : i64
    func.call @nnpa_unstick_11(%arg0, %187, %102, %193, %194, %c0_i64_124) : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, i64) -> ()
    %195 = arith.index_cast %102 : i64 to index
    %196 = arith.index_cast %195 : index to i64
    %cst = arith.constant 0xFF800000 : f32
    %197 = arith.index_cast %102 : i64 to index
    %198 = arith.index_cast %197 : index to i64
    %199 = arith.index_cast %102 : i64 to index
    %200 = arith.index_cast %199 : index to i64
    %201 = arith.index_cast %102 : i64 to index
    %202 = arith.index_cast %201 : index to i64
    %cst_125 = arith.constant 0.000000e+00 : f32
    %203 = arith.index_cast %102 : i64 to index
    %204 = arith.index_cast %203 : index to i64
    %c0_i64_126 = arith.constant 0 : i64
    %c1_i64_127 = arith.constant 1 : i64
    %c2_i64_128 = arith.constant 2 : i64
    %c0_i64_129 = arith.constant 0 : i64
    %205 = llvm.getelementptr %0[%c0_i64_129] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %102, %205 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_130 = arith.constant 1 : i64
    %206 = llvm.getelementptr %0[%c1_i64_130] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c3_i64_55, %206 {alignment = 8 : i64} : i64, !llvm.ptr
    %207 = func.call @stickler_output(%arg0, %c0_i64_126, %c1_i64_127, %c2_i64_128, %0) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    %208 = llvm.mlir.addressof @kernel_2_map : !llvm.ptr
    %c0_i64_131 = arith.constant 0 : i64
    %209 = llvm.getelementptr %0[%c0_i64_131] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %207, %209 {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
    %c1_i64_132 = arith.constant 1 : i64
    %210 = llvm.getelementptr %0[%c1_i64_132] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %193, %210 {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
    %c2_i64_133 = arith.constant 2 : i64
    %211 = llvm.getelementptr %0[%c2_i64_133] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %149, %211 {alignment = 8 : i64} : i64, !llvm.ptr
    %c67_i64 = arith.constant 67 : i64
    %212 = llvm.mlir.addressof @text_14 : !llvm.ptr
    %213 = llvm.mlir.addressof @text_5 : !llvm.ptr
    func.call @stickler_launch(%arg0, %208, %0, %102, %c67_i64, %212, %213) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    llvm.return
  }
  llvm.mlir.global internal constant @text_15("run_main_graph\00") {addr_space = 0 : i32}
  llvm.mlir.global internal constant @texts_16() {addr_space = 0 : i32} : !llvm.array<2 x ptr> {
    %0 = llvm.mlir.zero : !llvm.array<2 x ptr>
    %1 = llvm.mlir.addressof @text_15 : !llvm.ptr
    %2 = llvm.insertvalue %1, %0[0] : !llvm.array<2 x ptr> 
    llvm.return %2 : !llvm.array<2 x ptr>
  }
  func.func @run_main_graph(%arg0: !llvm.ptr) -> !llvm.ptr {
    %c2_i64 = arith.constant 2 : i64
    %c1_i64 = arith.constant 1 : i64
    %c4_i64 = arith.constant 4 : i64
    %0 = llvm.mlir.addressof @main_graph_body : !llvm.ptr
    %1 = llvm.mlir.addressof @text_5 : !llvm.ptr
    %2 = call @stickler_invoke(%arg0, %0, %c2_i64, %c1_i64, %c4_i64, %1) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    return %2 : !llvm.ptr
  }
  func.func private @stickler_invoke(!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
  func.func @omQueryEntryPoints(%arg0: !llvm.ptr) -> !llvm.ptr {
    %0 = llvm.mlir.addressof @texts_16 : !llvm.ptr
    %1 = call @stickler_entry_points(%arg0, %0) : (!llvm.ptr, !llvm.ptr) -> !llvm.ptr
    return %1 : !llvm.ptr
  }
  func.func private @stickler_entry_points(!llvm.ptr, !llvm.ptr) -> !llvm.ptr
  func.func @omInputSignature(%arg0: !llvm.ptr) -> !llvm.ptr {
    %0 = llvm.mlir.addressof @texts_16 : !llvm.ptr
    %1 = llvm.mlir.addressof @text_17 : !llvm.ptr
    %2 = call @stickler_signature(%arg0, %0, %1) : (!llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.ptr
    return %2 : !llvm.ptr
  }
  llvm.mlir.global internal constant @text_17("[{\22type\22:\22f32\22,\22dims\22:[-1,2,4,4],\22name\22:\22image\22},{\22type\22:\22f32\22,\22dims\22:[-1,5],\22name\22:\22prior\22}]\00") {addr_space = 0 : i32}
  func.func private @stickler_signature(!llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.ptr
  func.func @omOutputSignature(%arg0: !llvm.ptr) -> !llvm.ptr {
    %0 = llvm.mlir.addressof @texts_16 : !llvm.ptr
    %1 = llvm.mlir.addressof @text_18 : !llvm.ptr
    %2 = call @stickler_signature(%arg0, %0, %1) : (!llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.ptr
    return %2 : !llvm.ptr
  }
  llvm.mlir.global internal constant @text_18("[{\22type\22:\22f32\22,\22dims\22:[-1,3],\22name\22:\22scores\22}]\00") {addr_space = 0 : i32}
  llvm.mlir.global external @stickler_nnpa_level(17 : i32) {addr_space = 0 : i32} : i32
  func.func private @stickler_nnpa_require(!llvm.ptr, i64)
  llvm.mlir.global internal constant @nnpa_text_0("stem/conv, Relu_0\00") {addr_space = 0 : i32}
  func.func private @nnpa_stick_0(%arg0: !llvm.ptr, %arg1: i64, %arg2: !llvm.ptr, %arg3: !llvm.ptr, %arg4: !llvm.ptr, %arg5: i64) attributes {llvm.linkage = #llvm.linkage<internal>} {
    %c144_i64 = arith.constant 144 : i64
    %0 = llvm.alloca %c144_i64 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c4_i64 = arith.constant 4 : i64
    %1 = llvm.alloca %c4_i64 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c4_i64_0 = arith.constant 4 : i64
    %2 = llvm.alloca %c4_i64_0 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c0_i64 = arith.constant 0 : i64
    %3 = llvm.getelementptr %0[%c0_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %c0_i64_1 = arith.constant 0 : i64
    %c6_i64 = arith.constant 6 : i64
    %c4_i64_2 = arith.constant 4 : i64
    %c0_i64_3 = arith.constant 0 : i64
    %4 = llvm.getelementptr %1[%c0_i64_3] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %arg1, %4 {alignment = 8 : i64} : i64, !llvm.ptr
    %c4_i64_4 = arith.constant 4 : i64
    %c1_i64 = arith.constant 1 : i64
    %5 = llvm.getelementptr %1[%c1_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c4_i64_4, %5 {alignment = 8 : i64} : i64, !llvm.ptr
    %c4_i64_5 = arith.constant 4 : i64
    %c2_i64 = arith.constant 2 : i64
    %6 = llvm.getelementptr %1[%c2_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c4_i64_5, %6 {alignment = 8 : i64} : i64, !llvm.ptr
    %c2_i64_6 = arith.constant 2 : i64
    %c3_i64 = arith.constant 3 : i64
    %7 = llvm.getelementptr %1[%c3_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c2_i64_6, %7 {alignment = 8 : i64} : i64, !llvm.ptr
    call @stickler_nnpa_tensor(%arg0, %3, %c0_i64_1, %c6_i64, %c4_i64_2, %1, %arg3) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %c1_i64_7 = arith.constant 1 : i64
    %c32_i64 = arith.constant 32 : i64
    %c0_i64_8 = arith.constant 0 : i64
    %8 = llvm.getelementptr %2[%c0_i64_8] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c32_i64, %8 {alignment = 8 : i64} : i64, !llvm.ptr
    %c4_i64_9 = arith.constant 4 : i64
    %c1_i64_10 = arith.constant 1 : i64
    %9 = llvm.getelementptr %2[%c1_i64_10] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c4_i64_9, %9 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_11 = arith.constant 1 : i64
    %c2_i64_12 = arith.constant 2 : i64
    %10 = llvm.getelementptr %2[%c2_i64_12] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_11, %10 {alignment = 8 : i64} : i64, !llvm.ptr
    %c16_i64 = arith.constant 16 : i64
    %c3_i64_13 = arith.constant 3 : i64
    %11 = llvm.getelementptr %2[%c3_i64_13] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c16_i64, %11 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_14 = arith.constant 1 : i64
    call @stickler_nnpa_stick(%arg0, %3, %c1_i64_7, %arg2, %2, %c1_i64_14, %arg4) : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, i64, !llvm.ptr) -> ()
    return
  }
  func.func private @stickler_nnpa_tensor(!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr)
  func.func private @stickler_nnpa_stick(!llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, i64, !llvm.ptr)
  func.func private @nnpa_conv2d_1(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: !llvm.ptr, %arg4: !llvm.ptr, %arg5: i64, %arg6: !llvm.ptr, %arg7: !llvm.ptr, %arg8: i64) attributes {llvm.linkage = #llvm.linkage<internal>} {
    %c144_i64 = arith.constant 144 : i64
    %0 = llvm.alloca %c144_i64 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c4_i64 = arith.constant 4 : i64
    %1 = llvm.alloca %c4_i64 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c4_i64_0 = arith.constant 4 : i64
    %2 = llvm.alloca %c4_i64_0 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c0_i64 = arith.constant 0 : i64
    %3 = llvm.getelementptr %0[%c0_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %c0_i64_1 = arith.constant 0 : i64
    %c6_i64 = arith.constant 6 : i64
    %c4_i64_2 = arith.constant 4 : i64
    %c0_i64_3 = arith.constant 0 : i64
    %4 = llvm.getelementptr %1[%c0_i64_3] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %arg2, %4 {alignment = 8 : i64} : i64, !llvm.ptr
    %c4_i64_4 = arith.constant 4 : i64
    %c1_i64 = arith.constant 1 : i64
    %5 = llvm.getelementptr %1[%c1_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c4_i64_4, %5 {alignment = 8 : i64} : i64, !llvm.ptr
    %c4_i64_5 = arith.constant 4 : i64
    %c2_i64 = arith.constant 2 : i64
    %6 = llvm.getelementptr %1[%c2_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c4_i64_5, %6 {alignment = 8 : i64} : i64, !llvm.ptr
    %c2_i64_6 = arith.constant 2 : i64
    %c3_i64 = arith.constant 3 : i64
    %7 = llvm.getelementptr %1[%c3_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c2_i64_6, %7 {alignment = 8 : i64} : i64, !llvm.ptr
    call @stickler_nnpa_tensor(%arg0, %3, %c0_i64_1, %c6_i64, %c4_i64_2, %1, %arg1) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %c16_i64 = arith.constant 16 : i64
    %8 = llvm.getelementptr %0[%c16_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %c0_i64_7 = arith.constant 0 : i64
    %c11_i64 = arith.constant 11 : i64
    %c4_i64_8 = arith.constant 4 : i64
    %c3_i64_9 = arith.constant 3 : i64
    %c0_i64_10 = arith.constant 0 : i64
    %9 = llvm.getelementptr %1[%c0_i64_10] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c3_i64_9, %9 {alignment = 8 : i64} : i64, !llvm.ptr
    %c3_i64_11 = arith.constant 3 : i64
    %c1_i64_12 = arith.constant 1 : i64
    %10 = llvm.getelementptr %1[%c1_i64_12] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c3_i64_11, %10 {alignment = 8 : i64} : i64, !llvm.ptr
    %c2_i64_13 = arith.constant 2 : i64
    %c2_i64_14 = arith.constant 2 : i64
    %11 = llvm.getelementptr %1[%c2_i64_14] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c2_i64_13, %11 {alignment = 8 : i64} : i64, !llvm.ptr
    %c3_i64_15 = arith.constant 3 : i64
    %c3_i64_16 = arith.constant 3 : i64
    %12 = llvm.getelementptr %1[%c3_i64_16] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c3_i64_15, %12 {alignment = 8 : i64} : i64, !llvm.ptr
    call @stickler_nnpa_tensor(%arg0, %8, %c0_i64_7, %c11_i64, %c4_i64_8, %1, %arg3) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %c32_i64 = arith.constant 32 : i64
    %13 = llvm.getelementptr %0[%c32_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %c0_i64_17 = arith.constant 0 : i64
    %c6_i64_18 = arith.constant 6 : i64
    %c4_i64_19 = arith.constant 4 : i64
    %c1_i64_20 = arith.constant 1 : i64
    %c0_i64_21 = arith.constant 0 : i64
    %14 = llvm.getelementptr %1[%c0_i64_21] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_20, %14 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_22 = arith.constant 1 : i64
    %c1_i64_23 = arith.constant 1 : i64
    %15 = llvm.getelementptr %1[%c1_i64_23] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_22, %15 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_24 = arith.constant 1 : i64
    %c2_i64_25 = arith.constant 2 : i64
    %16 = llvm.getelementptr %1[%c2_i64_25] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_24, %16 {alignment = 8 : i64} : i64, !llvm.ptr
    %c3_i64_26 = arith.constant 3 : i64
    %c3_i64_27 = arith.constant 3 : i64
    %17 = llvm.getelementptr %1[%c3_i64_27] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c3_i64_26, %17 {alignment = 8 : i64} : i64, !llvm.ptr
    call @stickler_nnpa_tensor(%arg0, %13, %c0_i64_17, %c6_i64_18, %c4_i64_19, %1, %arg4) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %c1_i64_28 = arith.constant 1 : i64
    %c1_i64_29 = arith.constant 1 : i64
    %c1_i64_30 = arith.constant 1 : i64
    %c1_i64_31 = arith.constant 1 : i64
    %18 = llvm.mlir.zero : !llvm.ptr
    %c48_i64 = arith.constant 48 : i64
    %19 = llvm.getelementptr %0[%c48_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %c0_i64_32 = arith.constant 0 : i64
    %c6_i64_33 = arith.constant 6 : i64
    %c4_i64_34 = arith.constant 4 : i64
    %c0_i64_35 = arith.constant 0 : i64
    %20 = llvm.getelementptr %1[%c0_i64_35] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %arg5, %20 {alignment = 8 : i64} : i64, !llvm.ptr
    %c4_i64_36 = arith.constant 4 : i64
    %c1_i64_37 = arith.constant 1 : i64
    %21 = llvm.getelementptr %1[%c1_i64_37] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c4_i64_36, %21 {alignment = 8 : i64} : i64, !llvm.ptr
    %c4_i64_38 = arith.constant 4 : i64
    %c2_i64_39 = arith.constant 2 : i64
    %22 = llvm.getelementptr %1[%c2_i64_39] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c4_i64_38, %22 {alignment = 8 : i64} : i64, !llvm.ptr
    %c3_i64_40 = arith.constant 3 : i64
    %c3_i64_41 = arith.constant 3 : i64
    %23 = llvm.getelementptr %1[%c3_i64_41] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c3_i64_40, %23 {alignment = 8 : i64} : i64, !llvm.ptr
    call @stickler_nnpa_tensor(%arg0, %19, %c0_i64_32, %c6_i64_33, %c4_i64_34, %1, %arg6) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %c4_i64_42 = arith.constant 4 : i64
    %c0_i64_43 = arith.constant 0 : i64
    %24 = call @stickler_nnpa_takes(%0, %c4_i64_42, %c0_i64_43) : (!llvm.ptr, i64, i64) -> i64
    %c0_i64_44 = arith.constant 0 : i64
    %25 = arith.cmpi ne, %24, %c0_i64_44 : i64
    %26 = scf.if %25 -> (i32) {
      %29 = func.call @zdnn_conv2d(%3, %8, %13, %c1_i64_28, %c1_i64_29, %c1_i64_30, %c1_i64_31, %18, %19) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> i32
      scf.yield %29 : i32
    } else {
      %29 = func.call @stickler_cpu_conv2d(%3, %8, %13, %c1_i64_28, %c1_i64_29, %c1_i64_30, %c1_i64_31, %18, %19) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> i32
      scf.yield %29 : i32
    }
    %27 = arith.extui %26 : i32 to i64
    %28 = llvm.mlir.addressof @nnpa_text_1 : !llvm.ptr
    call @stickler_nnpa_check(%arg0, %27, %28, %arg7) : (!llvm.ptr, i64, !llvm.ptr, !llvm.ptr) -> ()
    return
  }
  func.func private @stickler_nnpa_takes(!llvm.ptr, i64, i64) -> i64
  func.func private @zdnn_conv2d(!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> i32
  func.func private @stickler_cpu_conv2d(!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> i32
  llvm.mlir.global internal constant @nnpa_text_1("zdnn_conv2d\00") {addr_space = 0 : i32}
  func.func private @stickler_nnpa_check(!llvm.ptr, i64, !llvm.ptr, !llvm.ptr)
  llvm.mlir.global internal constant @nnpa_text_2("stem/pool\00") {addr_space = 0 : i32}
  func.func private @nnpa_maxpool2d_2(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: i64, %arg4: !llvm.ptr, %arg5: !llvm.ptr, %arg6: i64) attributes {llvm.linkage = #llvm.linkage<internal>} {
    %c144_i64 = arith.constant 144 : i64
    %0 = llvm.alloca %c144_i64 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c4_i64 = arith.constant 4 : i64
    %1 = llvm.alloca %c4_i64 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c4_i64_0 = arith.constant 4 : i64
    %2 = llvm.alloca %c4_i64_0 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c0_i64 = arith.constant 0 : i64
    %3 = llvm.getelementptr %0[%c0_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %c0_i64_1 = arith.constant 0 : i64
    %c6_i64 = arith.constant 6 : i64
    %c4_i64_2 = arith.constant 4 : i64
    %c0_i64_3 = arith.constant 0 : i64
    %4 = llvm.getelementptr %1[%c0_i64_3] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %arg2, %4 {alignment = 8 : i64} : i64, !llvm.ptr
    %c4_i64_4 = arith.constant 4 : i64
    %c1_i64 = arith.constant 1 : i64
    %5 = llvm.getelementptr %1[%c1_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c4_i64_4, %5 {alignment = 8 : i64} : i64, !llvm.ptr
    %c4_i64_5 = arith.constant 4 : i64
    %c2_i64 = arith.constant 2 : i64
    %6 = llvm.getelementptr %1[%c2_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c4_i64_5, %6 {alignment = 8 : i64} : i64, !llvm.ptr
    %c3_i64 = arith.constant 3 : i64
    %c3_i64_6 = arith.constant 3 : i64
    %7 = llvm.getelementptr %1[%c3_i64_6] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c3_i64, %7 {alignment = 8 : i64} : i64, !llvm.ptr
    call @stickler_nnpa_tensor(%arg0, %3, %c0_i64_1, %c6_i64, %c4_i64_2, %1, %arg1) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %c0_i64_7 = arith.constant 0 : i64
    %c2_i64_8 = arith.constant 2 : i64
    %c2_i64_9 = arith.constant 2 : i64
    %c2_i64_10 = arith.constant 2 : i64
    %c2_i64_11 = arith.constant 2 : i64
    %c16_i64 = arith.constant 16 : i64
    %8 = llvm.getelementptr %0[%c16_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %c0_i64_12 = arith.constant 0 : i64
    %c6_i64_13 = arith.constant 6 : i64
    %c4_i64_14 = arith.constant 4 : i64
    %c0_i64_15 = arith.constant 0 : i64
    %9 = llvm.getelementptr %1[%c0_i64_15] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %arg3, %9 {alignment = 8 : i64} : i64, !llvm.ptr
    %c2_i64_16 = arith.constant 2 : i64
    %c1_i64_17 = arith.constant 1 : i64
    %10 = llvm.getelementptr %1[%c1_i64_17] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c2_i64_16, %10 {alignment = 8 : i64} : i64, !llvm.ptr
    %c2_i64_18 = arith.constant 2 : i64
    %c2_i64_19 = arith.constant 2 : i64
    %11 = llvm.getelementptr %1[%c2_i64_19] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c2_i64_18, %11 {alignment = 8 : i64} : i64, !llvm.ptr
    %c3_i64_20 = arith.constant 3 : i64
    %c3_i64_21 = arith.constant 3 : i64
    %12 = llvm.getelementptr %1[%c3_i64_21] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c3_i64_20, %12 {alignment = 8 : i64} : i64, !llvm.ptr
    call @stickler_nnpa_tensor(%arg0, %8, %c0_i64_12, %c6_i64_13, %c4_i64_14, %1, %arg4) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %c2_i64_22 = arith.constant 2 : i64
    %c1024_i64 = arith.constant 1024 : i64
    %13 = call @stickler_nnpa_takes(%0, %c2_i64_22, %c1024_i64) : (!llvm.ptr, i64, i64) -> i64
    %c0_i64_23 = arith.constant 0 : i64
    %14 = arith.cmpi ne, %13, %c0_i64_23 : i64
    %15 = scf.if %14 -> (i32) {
      %18 = func.call @zdnn_maxpool2d(%3, %c0_i64_7, %c2_i64_8, %c2_i64_9, %c2_i64_10, %c2_i64_11, %8) : (!llvm.ptr, i64, i64, i64, i64, i64, !llvm.ptr) -> i32
      scf.yield %18 : i32
    } else {
      %18 = func.call @stickler_cpu_maxpool2d(%3, %c0_i64_7, %c2_i64_8, %c2_i64_9, %c2_i64_10, %c2_i64_11, %8) : (!llvm.ptr, i64, i64, i64, i64, i64, !llvm.ptr) -> i32
      scf.yield %18 : i32
    }
    %16 = arith.extui %15 : i32 to i64
    %17 = llvm.mlir.addressof @nnpa_text_3 : !llvm.ptr
    call @stickler_nnpa_check(%arg0, %16, %17, %arg5) : (!llvm.ptr, i64, !llvm.ptr, !llvm.ptr) -> ()
    return
  }
  func.func private @zdnn_maxpool2d(!llvm.ptr, i64, i64, i64, i64, i64, !llvm.ptr) -> i32
  func.func private @stickler_cpu_maxpool2d(!llvm.ptr, i64, i64, i64, i64, i64, !llvm.ptr) -> i32
  llvm.mlir.global internal constant @nnpa_text_3("zdnn_maxpool2d\00") {addr_space = 0 : i32}
  func.func private @nnpa_unstick_3(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: !llvm.ptr, %arg4: !llvm.ptr, %arg5: i64) attributes {llvm.linkage = #llvm.linkage<internal>} {
    %c144_i64 = arith.constant 144 : i64
    %0 = llvm.alloca %c144_i64 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c4_i64 = arith.constant 4 : i64
    %1 = llvm.alloca %c4_i64 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c4_i64_0 = arith.constant 4 : i64
    %2 = llvm.alloca %c4_i64_0 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c0_i64 = arith.constant 0 : i64
    %3 = llvm.getelementptr %0[%c0_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %c0_i64_1 = arith.constant 0 : i64
    %c6_i64 = arith.constant 6 : i64
    %c4_i64_2 = arith.constant 4 : i64
    %c0_i64_3 = arith.constant 0 : i64
    %4 = llvm.getelementptr %1[%c0_i64_3] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %arg2, %4 {alignment = 8 : i64} : i64, !llvm.ptr
    %c2_i64 = arith.constant 2 : i64
    %c1_i64 = arith.constant 1 : i64
    %5 = llvm.getelementptr %1[%c1_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c2_i64, %5 {alignment = 8 : i64} : i64, !llvm.ptr
    %c2_i64_4 = arith.constant 2 : i64
    %c2_i64_5 = arith.constant 2 : i64
    %6 = llvm.getelementptr %1[%c2_i64_5] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c2_i64_4, %6 {alignment = 8 : i64} : i64, !llvm.ptr
    %c3_i64 = arith.constant 3 : i64
    %c3_i64_6 = arith.constant 3 : i64
    %7 = llvm.getelementptr %1[%c3_i64_6] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c3_i64, %7 {alignment = 8 : i64} : i64, !llvm.ptr
    call @stickler_nnpa_tensor(%arg0, %3, %c0_i64_1, %c6_i64, %c4_i64_2, %1, %arg1) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %c12_i64 = arith.constant 12 : i64
    %c0_i64_7 = arith.constant 0 : i64
    %8 = llvm.getelementptr %2[%c0_i64_7] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c12_i64, %8 {alignment = 8 : i64} : i64, !llvm.ptr
    %c2_i64_8 = arith.constant 2 : i64
    %c1_i64_9 = arith.constant 1 : i64
    %9 = llvm.getelementptr %2[%c1_i64_9] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c2_i64_8, %9 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_10 = arith.constant 1 : i64
    %c2_i64_11 = arith.constant 2 : i64
    %10 = llvm.getelementptr %2[%c2_i64_11] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_10, %10 {alignment = 8 : i64} : i64, !llvm.ptr
    %c4_i64_12 = arith.constant 4 : i64
    %c3_i64_13 = arith.constant 3 : i64
    %11 = llvm.getelementptr %2[%c3_i64_13] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c4_i64_12, %11 {alignment = 8 : i64} : i64, !llvm.ptr
    call @stickler_nnpa_unstick(%arg0, %3, %arg3, %2, %arg4) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
    return
  }
  func.func private @stickler_nnpa_unstick(!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr)
  llvm.mlir.global internal constant @nnpa_text_4("hidden\00") {addr_space = 0 : i32}
  func.func private @nnpa_stick_4(%arg0: !llvm.ptr, %arg1: i64, %arg2: !llvm.ptr, %arg3: !llvm.ptr, %arg4: !llvm.ptr, %arg5: i64) attributes {llvm.linkage = #llvm.linkage<internal>} {
    %c144_i64 = arith.constant 144 : i64
    %0 = llvm.alloca %c144_i64 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c4_i64 = arith.constant 4 : i64
    %1 = llvm.alloca %c4_i64 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c4_i64_0 = arith.constant 4 : i64
    %2 = llvm.alloca %c4_i64_0 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c0_i64 = arith.constant 0 : i64
    %3 = llvm.getelementptr %0[%c0_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %c0_i64_1 = arith.constant 0 : i64
    %c6_i64 = arith.constant 6 : i64
    %c4_i64_2 = arith.constant 4 : i64
    %c1_i64 = arith.constant 1 : i64
    %c0_i64_3 = arith.constant 0 : i64
    %4 = llvm.getelementptr %1[%c0_i64_3] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64, %4 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_4 = arith.constant 1 : i64
    %c1_i64_5 = arith.constant 1 : i64
    %5 = llvm.getelementptr %1[%c1_i64_5] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_4, %5 {alignment = 8 : i64} : i64, !llvm.ptr
    %c2_i64 = arith.constant 2 : i64
    %6 = llvm.getelementptr %1[%c2_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %arg1, %6 {alignment = 8 : i64} : i64, !llvm.ptr
    %c12_i64 = arith.constant 12 : i64
    %c3_i64 = arith.constant 3 : i64
    %7 = llvm.getelementptr %1[%c3_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c12_i64, %7 {alignment = 8 : i64} : i64, !llvm.ptr
    call @stickler_nnpa_tensor(%arg0, %3, %c0_i64_1, %c6_i64, %c4_i64_2, %1, %arg3) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %c1_i64_6 = arith.constant 1 : i64
    %c0_i64_7 = arith.constant 0 : i64
    %c0_i64_8 = arith.constant 0 : i64
    %8 = llvm.getelementptr %2[%c0_i64_8] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c0_i64_7, %8 {alignment = 8 : i64} : i64, !llvm.ptr
    %c0_i64_9 = arith.constant 0 : i64
    %c1_i64_10 = arith.constant 1 : i64
    %9 = llvm.getelementptr %2[%c1_i64_10] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c0_i64_9, %9 {alignment = 8 : i64} : i64, !llvm.ptr
    %c12_i64_11 = arith.constant 12 : i64
    %c2_i64_12 = arith.constant 2 : i64
    %10 = llvm.getelementptr %2[%c2_i64_12] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c12_i64_11, %10 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_13 = arith.constant 1 : i64
    %c3_i64_14 = arith.constant 3 : i64
    %11 = llvm.getelementptr %2[%c3_i64_14] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_13, %11 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_15 = arith.constant 1 : i64
    call @stickler_nnpa_stick(%arg0, %3, %c1_i64_6, %arg2, %2, %c1_i64_15, %arg4) : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, i64, !llvm.ptr) -> ()
    return
  }
  func.func private @nnpa_matmul_op_5(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: !llvm.ptr, %arg4: !llvm.ptr, %arg5: i64, %arg6: !llvm.ptr, %arg7: !llvm.ptr, %arg8: i64) attributes {llvm.linkage = #llvm.linkage<internal>} {
    %c144_i64 = arith.constant 144 : i64
    %0 = llvm.alloca %c144_i64 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c4_i64 = arith.constant 4 : i64
    %1 = llvm.alloca %c4_i64 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c4_i64_0 = arith.constant 4 : i64
    %2 = llvm.alloca %c4_i64_0 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c0_i64 = arith.constant 0 : i64
    %3 = llvm.getelementptr %0[%c0_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %c0_i64_1 = arith.constant 0 : i64
    %c6_i64 = arith.constant 6 : i64
    %c4_i64_2 = arith.constant 4 : i64
    %c1_i64 = arith.constant 1 : i64
    %c0_i64_3 = arith.constant 0 : i64
    %4 = llvm.getelementptr %1[%c0_i64_3] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64, %4 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_4 = arith.constant 1 : i64
    %c1_i64_5 = arith.constant 1 : i64
    %5 = llvm.getelementptr %1[%c1_i64_5] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_4, %5 {alignment = 8 : i64} : i64, !llvm.ptr
    %c2_i64 = arith.constant 2 : i64
    %6 = llvm.getelementptr %1[%c2_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %arg2, %6 {alignment = 8 : i64} : i64, !llvm.ptr
    %c12_i64 = arith.constant 12 : i64
    %c3_i64 = arith.constant 3 : i64
    %7 = llvm.getelementptr %1[%c3_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c12_i64, %7 {alignment = 8 : i64} : i64, !llvm.ptr
    call @stickler_nnpa_tensor(%arg0, %3, %c0_i64_1, %c6_i64, %c4_i64_2, %1, %arg1) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %c16_i64 = arith.constant 16 : i64
    %8 = llvm.getelementptr %0[%c16_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %c0_i64_6 = arith.constant 0 : i64
    %c6_i64_7 = arith.constant 6 : i64
    %c4_i64_8 = arith.constant 4 : i64
    %c1_i64_9 = arith.constant 1 : i64
    %c0_i64_10 = arith.constant 0 : i64
    %9 = llvm.getelementptr %1[%c0_i64_10] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_9, %9 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_11 = arith.constant 1 : i64
    %c1_i64_12 = arith.constant 1 : i64
    %10 = llvm.getelementptr %1[%c1_i64_12] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_11, %10 {alignment = 8 : i64} : i64, !llvm.ptr
    %c12_i64_13 = arith.constant 12 : i64
    %c2_i64_14 = arith.constant 2 : i64
    %11 = llvm.getelementptr %1[%c2_i64_14] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c12_i64_13, %11 {alignment = 8 : i64} : i64, !llvm.ptr
    %c5_i64 = arith.constant 5 : i64
    %c3_i64_15 = arith.constant 3 : i64
    %12 = llvm.getelementptr %1[%c3_i64_15] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c5_i64, %12 {alignment = 8 : i64} : i64, !llvm.ptr
    call @stickler_nnpa_tensor(%arg0, %8, %c0_i64_6, %c6_i64_7, %c4_i64_8, %1, %arg3) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %c32_i64 = arith.constant 32 : i64
    %13 = llvm.getelementptr %0[%c32_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %c0_i64_16 = arith.constant 0 : i64
    %c6_i64_17 = arith.constant 6 : i64
    %c4_i64_18 = arith.constant 4 : i64
    %c1_i64_19 = arith.constant 1 : i64
    %c0_i64_20 = arith.constant 0 : i64
    %14 = llvm.getelementptr %1[%c0_i64_20] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_19, %14 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_21 = arith.constant 1 : i64
    %c1_i64_22 = arith.constant 1 : i64
    %15 = llvm.getelementptr %1[%c1_i64_22] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_21, %15 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_23 = arith.constant 1 : i64
    %c2_i64_24 = arith.constant 2 : i64
    %16 = llvm.getelementptr %1[%c2_i64_24] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_23, %16 {alignment = 8 : i64} : i64, !llvm.ptr
    %c5_i64_25 = arith.constant 5 : i64
    %c3_i64_26 = arith.constant 3 : i64
    %17 = llvm.getelementptr %1[%c3_i64_26] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c5_i64_25, %17 {alignment = 8 : i64} : i64, !llvm.ptr
    call @stickler_nnpa_tensor(%arg0, %13, %c0_i64_16, %c6_i64_17, %c4_i64_18, %1, %arg4) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %c0_i64_27 = arith.constant 0 : i64
    %c48_i64 = arith.constant 48 : i64
    %18 = llvm.getelementptr %0[%c48_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %c0_i64_28 = arith.constant 0 : i64
    %c6_i64_29 = arith.constant 6 : i64
    %c4_i64_30 = arith.constant 4 : i64
    %c1_i64_31 = arith.constant 1 : i64
    %c0_i64_32 = arith.constant 0 : i64
    %19 = llvm.getelementptr %1[%c0_i64_32] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_31, %19 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_33 = arith.constant 1 : i64
    %c1_i64_34 = arith.constant 1 : i64
    %20 = llvm.getelementptr %1[%c1_i64_34] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_33, %20 {alignment = 8 : i64} : i64, !llvm.ptr
    %c2_i64_35 = arith.constant 2 : i64
    %21 = llvm.getelementptr %1[%c2_i64_35] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %arg5, %21 {alignment = 8 : i64} : i64, !llvm.ptr
    %c5_i64_36 = arith.constant 5 : i64
    %c3_i64_37 = arith.constant 3 : i64
    %22 = llvm.getelementptr %1[%c3_i64_37] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c5_i64_36, %22 {alignment = 8 : i64} : i64, !llvm.ptr
    call @stickler_nnpa_tensor(%arg0, %18, %c0_i64_28, %c6_i64_29, %c4_i64_30, %1, %arg6) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %c4_i64_38 = arith.constant 4 : i64
    %c0_i64_39 = arith.constant 0 : i64
    %23 = call @stickler_nnpa_takes(%0, %c4_i64_38, %c0_i64_39) : (!llvm.ptr, i64, i64) -> i64
    %c0_i64_40 = arith.constant 0 : i64
    %24 = arith.cmpi ne, %23, %c0_i64_40 : i64
    %25 = scf.if %24 -> (i32) {
      %28 = func.call @zdnn_matmul_op(%3, %8, %13, %c0_i64_27, %18) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, !llvm.ptr) -> i32
      scf.yield %28 : i32
    } else {
      %28 = func.call @stickler_tiled_matmul_op(%3, %8, %13, %c0_i64_27, %18) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, !llvm.ptr) -> i32
      scf.yield %28 : i32
    }
    %26 = arith.extui %25 : i32 to i64
    %27 = llvm.mlir.addressof @nnpa_text_5 : !llvm.ptr
    call @stickler_nnpa_check(%arg0, %26, %27, %arg7) : (!llvm.ptr, i64, !llvm.ptr, !llvm.ptr) -> ()
    return
  }
  func.func private @zdnn_matmul_op(!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, !llvm.ptr) -> i32
  func.func private @stickler_tiled_matmul_op(!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, !llvm.ptr) -> i32
  llvm.mlir.global internal constant @nnpa_text_5("zdnn_matmul_op\00") {addr_space = 0 : i32}
  func.func private @nnpa_unstick_6(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: !llvm.ptr, %arg4: !llvm.ptr, %arg5: i64) attributes {llvm.linkage = #llvm.linkage<internal>} {
    %c144_i64 = arith.constant 144 : i64
    %0 = llvm.alloca %c144_i64 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c4_i64 = arith.constant 4 : i64
    %1 = llvm.alloca %c4_i64 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c4_i64_0 = arith.constant 4 : i64
    %2 = llvm.alloca %c4_i64_0 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c0_i64 = arith.constant 0 : i64
    %3 = llvm.getelementptr %0[%c0_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %c0_i64_1 = arith.constant 0 : i64
    %c6_i64 = arith.constant 6 : i64
    %c4_i64_2 = arith.constant 4 : i64
    %c1_i64 = arith.constant 1 : i64
    %c0_i64_3 = arith.constant 0 : i64
    %4 = llvm.getelementptr %1[%c0_i64_3] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64, %4 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_4 = arith.constant 1 : i64
    %c1_i64_5 = arith.constant 1 : i64
    %5 = llvm.getelementptr %1[%c1_i64_5] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_4, %5 {alignment = 8 : i64} : i64, !llvm.ptr
    %c2_i64 = arith.constant 2 : i64
    %6 = llvm.getelementptr %1[%c2_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %arg2, %6 {alignment = 8 : i64} : i64, !llvm.ptr
    %c5_i64 = arith.constant 5 : i64
    %c3_i64 = arith.constant 3 : i64
    %7 = llvm.getelementptr %1[%c3_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c5_i64, %7 {alignment = 8 : i64} : i64, !llvm.ptr
    call @stickler_nnpa_tensor(%arg0, %3, %c0_i64_1, %c6_i64, %c4_i64_2, %1, %arg1) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %c0_i64_6 = arith.constant 0 : i64
    %c0_i64_7 = arith.constant 0 : i64
    %8 = llvm.getelementptr %2[%c0_i64_7] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c0_i64_6, %8 {alignment = 8 : i64} : i64, !llvm.ptr
    %c0_i64_8 = arith.constant 0 : i64
    %c1_i64_9 = arith.constant 1 : i64
    %9 = llvm.getelementptr %2[%c1_i64_9] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c0_i64_8, %9 {alignment = 8 : i64} : i64, !llvm.ptr
    %c5_i64_10 = arith.constant 5 : i64
    %c2_i64_11 = arith.constant 2 : i64
    %10 = llvm.getelementptr %2[%c2_i64_11] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c5_i64_10, %10 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_12 = arith.constant 1 : i64
    %c3_i64_13 = arith.constant 3 : i64
    %11 = llvm.getelementptr %2[%c3_i64_13] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_12, %11 {alignment = 8 : i64} : i64, !llvm.ptr
    call @stickler_nnpa_unstick(%arg0, %3, %arg3, %2, %arg4) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
    return
  }
  llvm.mlir.global internal constant @nnpa_text_6("project\00") {addr_space = 0 : i32}
  func.func private @nnpa_choose_scale_7(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: !llvm.ptr, %arg4: !llvm.ptr, %arg5: i64) attributes {llvm.linkage = #llvm.linkage<internal>} {
    %c144_i64 = arith.constant 144 : i64
    %0 = llvm.alloca %c144_i64 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c4_i64 = arith.constant 4 : i64
    %1 = llvm.alloca %c4_i64 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c4_i64_0 = arith.constant 4 : i64
    %2 = llvm.alloca %c4_i64_0 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c0_i64 = arith.constant 0 : i64
    call @stickler_nnpa_choose_scale(%arg0, %arg1, %arg2, %c0_i64, %arg3, %arg4) : (!llvm.ptr, !llvm.ptr, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    return
  }
  func.func private @stickler_nnpa_choose_scale(!llvm.ptr, !llvm.ptr, i64, i64, !llvm.ptr, !llvm.ptr)
  func.func private @nnpa_stick_8(%arg0: !llvm.ptr, %arg1: i64, %arg2: !llvm.ptr, %arg3: !llvm.ptr, %arg4: !llvm.ptr, %arg5: i64) attributes {llvm.linkage = #llvm.linkage<internal>} {
    %c144_i64 = arith.constant 144 : i64
    %0 = llvm.alloca %c144_i64 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c4_i64 = arith.constant 4 : i64
    %1 = llvm.alloca %c4_i64 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c4_i64_0 = arith.constant 4 : i64
    %2 = llvm.alloca %c4_i64_0 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c0_i64 = arith.constant 0 : i64
    %3 = llvm.getelementptr %0[%c0_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %c0_i64_1 = arith.constant 0 : i64
    %c6_i64 = arith.constant 6 : i64
    %c4_i64_2 = arith.constant 4 : i64
    %c1_i64 = arith.constant 1 : i64
    %c0_i64_3 = arith.constant 0 : i64
    %4 = llvm.getelementptr %1[%c0_i64_3] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64, %4 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_4 = arith.constant 1 : i64
    %c1_i64_5 = arith.constant 1 : i64
    %5 = llvm.getelementptr %1[%c1_i64_5] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_4, %5 {alignment = 8 : i64} : i64, !llvm.ptr
    %c2_i64 = arith.constant 2 : i64
    %6 = llvm.getelementptr %1[%c2_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %arg1, %6 {alignment = 8 : i64} : i64, !llvm.ptr
    %c5_i64 = arith.constant 5 : i64
    %c3_i64 = arith.constant 3 : i64
    %7 = llvm.getelementptr %1[%c3_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c5_i64, %7 {alignment = 8 : i64} : i64, !llvm.ptr
    call @stickler_nnpa_tensor(%arg0, %3, %c0_i64_1, %c6_i64, %c4_i64_2, %1, %arg3) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %c1_i64_6 = arith.constant 1 : i64
    %c0_i64_7 = arith.constant 0 : i64
    %c0_i64_8 = arith.constant 0 : i64
    %8 = llvm.getelementptr %2[%c0_i64_8] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c0_i64_7, %8 {alignment = 8 : i64} : i64, !llvm.ptr
    %c0_i64_9 = arith.constant 0 : i64
    %c1_i64_10 = arith.constant 1 : i64
    %9 = llvm.getelementptr %2[%c1_i64_10] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c0_i64_9, %9 {alignment = 8 : i64} : i64, !llvm.ptr
    %c5_i64_11 = arith.constant 5 : i64
    %c2_i64_12 = arith.constant 2 : i64
    %10 = llvm.getelementptr %2[%c2_i64_12] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c5_i64_11, %10 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_13 = arith.constant 1 : i64
    %c3_i64_14 = arith.constant 3 : i64
    %11 = llvm.getelementptr %2[%c3_i64_14] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_13, %11 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_15 = arith.constant 1 : i64
    call @stickler_nnpa_stick(%arg0, %3, %c1_i64_6, %arg2, %2, %c1_i64_15, %arg4) : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, i64, !llvm.ptr) -> ()
    return
  }
  func.func private @nnpa_quantized_bias_9(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: !llvm.ptr, %arg4: !llvm.ptr, %arg5: !llvm.ptr, %arg6: !llvm.ptr, %arg7: !llvm.ptr, %arg8: !llvm.ptr, %arg9: i64) attributes {llvm.linkage = #llvm.linkage<internal>} {
    %c144_i64 = arith.constant 144 : i64
    %0 = llvm.alloca %c144_i64 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c4_i64 = arith.constant 4 : i64
    %1 = llvm.alloca %c4_i64 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c4_i64_0 = arith.constant 4 : i64
    %2 = llvm.alloca %c4_i64_0 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c0_i64 = arith.constant 0 : i64
    %3 = llvm.getelementptr %0[%c0_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %c0_i64_1 = arith.constant 0 : i64
    %c6_i64 = arith.constant 6 : i64
    %c4_i64_2 = arith.constant 4 : i64
    %c1_i64 = arith.constant 1 : i64
    %c0_i64_3 = arith.constant 0 : i64
    %4 = llvm.getelementptr %1[%c0_i64_3] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64, %4 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_4 = arith.constant 1 : i64
    %c1_i64_5 = arith.constant 1 : i64
    %5 = llvm.getelementptr %1[%c1_i64_5] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_4, %5 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_6 = arith.constant 1 : i64
    %c2_i64 = arith.constant 2 : i64
    %6 = llvm.getelementptr %1[%c2_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_6, %6 {alignment = 8 : i64} : i64, !llvm.ptr
    %c3_i64 = arith.constant 3 : i64
    %c3_i64_7 = arith.constant 3 : i64
    %7 = llvm.getelementptr %1[%c3_i64_7] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c3_i64, %7 {alignment = 8 : i64} : i64, !llvm.ptr
    call @stickler_nnpa_tensor(%arg0, %3, %c0_i64_1, %c6_i64, %c4_i64_2, %1, %arg7) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %c16_i64 = arith.constant 16 : i64
    %8 = llvm.getelementptr %0[%c16_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %c0_i64_8 = arith.constant 0 : i64
    %c6_i64_9 = arith.constant 6 : i64
    %c4_i64_10 = arith.constant 4 : i64
    %c1_i64_11 = arith.constant 1 : i64
    %c0_i64_12 = arith.constant 0 : i64
    %9 = llvm.getelementptr %1[%c0_i64_12] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_11, %9 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_13 = arith.constant 1 : i64
    %c1_i64_14 = arith.constant 1 : i64
    %10 = llvm.getelementptr %1[%c1_i64_14] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_13, %10 {alignment = 8 : i64} : i64, !llvm.ptr
    %c2_i64_15 = arith.constant 2 : i64
    %11 = llvm.getelementptr %1[%c2_i64_15] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %arg2, %11 {alignment = 8 : i64} : i64, !llvm.ptr
    %c5_i64 = arith.constant 5 : i64
    %c3_i64_16 = arith.constant 3 : i64
    %12 = llvm.getelementptr %1[%c3_i64_16] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c5_i64, %12 {alignment = 8 : i64} : i64, !llvm.ptr
    call @stickler_nnpa_tensor(%arg0, %8, %c0_i64_8, %c6_i64_9, %c4_i64_10, %1, %arg1) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    call @stickler_nnpa_set_scale(%8, %arg3) : (!llvm.ptr, !llvm.ptr) -> ()
    %c32_i64 = arith.constant 32 : i64
    %13 = llvm.getelementptr %0[%c32_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %c2_i64_17 = arith.constant 2 : i64
    %c6_i64_18 = arith.constant 6 : i64
    %c4_i64_19 = arith.constant 4 : i64
    %c1_i64_20 = arith.constant 1 : i64
    %c0_i64_21 = arith.constant 0 : i64
    %14 = llvm.getelementptr %1[%c0_i64_21] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_20, %14 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_22 = arith.constant 1 : i64
    %c1_i64_23 = arith.constant 1 : i64
    %15 = llvm.getelementptr %1[%c1_i64_23] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_22, %15 {alignment = 8 : i64} : i64, !llvm.ptr
    %c5_i64_24 = arith.constant 5 : i64
    %c2_i64_25 = arith.constant 2 : i64
    %16 = llvm.getelementptr %1[%c2_i64_25] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c5_i64_24, %16 {alignment = 8 : i64} : i64, !llvm.ptr
    %c3_i64_26 = arith.constant 3 : i64
    %c3_i64_27 = arith.constant 3 : i64
    %17 = llvm.getelementptr %1[%c3_i64_27] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c3_i64_26, %17 {alignment = 8 : i64} : i64, !llvm.ptr
    call @stickler_nnpa_tensor(%arg0, %13, %c2_i64_17, %c6_i64_18, %c4_i64_19, %1, %arg4) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    call @stickler_nnpa_set_scale(%13, %arg5) : (!llvm.ptr, !llvm.ptr) -> ()
    %18 = llvm.mlir.zero : !llvm.ptr
    call @stickler_nnpa_quantized_bias(%arg0, %3, %8, %13, %18, %arg6, %arg8) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
    return
  }
  func.func private @stickler_nnpa_set_scale(!llvm.ptr, !llvm.ptr)
  func.func private @stickler_nnpa_quantized_bias(!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr)
  func.func private @nnpa_quantized_matmul_op_10(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: !llvm.ptr, %arg4: !llvm.ptr, %arg5: !llvm.ptr, %arg6: !llvm.ptr, %arg7: i64, %arg8: !llvm.ptr, %arg9: !llvm.ptr, %arg10: !llvm.ptr, %arg11: i64) attributes {llvm.linkage = #llvm.linkage<internal>} {
    %c144_i64 = arith.constant 144 : i64
    %0 = llvm.alloca %c144_i64 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c4_i64 = arith.constant 4 : i64
    %1 = llvm.alloca %c4_i64 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c4_i64_0 = arith.constant 4 : i64
    %2 = llvm.alloca %c4_i64_0 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c0_i64 = arith.constant 0 : i64
    %3 = llvm.getelementptr %0[%c0_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %c0_i64_1 = arith.constant 0 : i64
    %c6_i64 = arith.constant 6 : i64
    %c4_i64_2 = arith.constant 4 : i64
    %c1_i64 = arith.constant 1 : i64
    %c0_i64_3 = arith.constant 0 : i64
    %4 = llvm.getelementptr %1[%c0_i64_3] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64, %4 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_4 = arith.constant 1 : i64
    %c1_i64_5 = arith.constant 1 : i64
    %5 = llvm.getelementptr %1[%c1_i64_5] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_4, %5 {alignment = 8 : i64} : i64, !llvm.ptr
    %c2_i64 = arith.constant 2 : i64
    %6 = llvm.getelementptr %1[%c2_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %arg2, %6 {alignment = 8 : i64} : i64, !llvm.ptr
    %c5_i64 = arith.constant 5 : i64
    %c3_i64 = arith.constant 3 : i64
    %7 = llvm.getelementptr %1[%c3_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c5_i64, %7 {alignment = 8 : i64} : i64, !llvm.ptr
    call @stickler_nnpa_tensor(%arg0, %3, %c0_i64_1, %c6_i64, %c4_i64_2, %1, %arg1) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    call @stickler_nnpa_set_scale(%3, %arg3) : (!llvm.ptr, !llvm.ptr) -> ()
    %c16_i64 = arith.constant 16 : i64
    %8 = llvm.getelementptr %0[%c16_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %c2_i64_6 = arith.constant 2 : i64
    %c6_i64_7 = arith.constant 6 : i64
    %c4_i64_8 = arith.constant 4 : i64
    %c1_i64_9 = arith.constant 1 : i64
    %c0_i64_10 = arith.constant 0 : i64
    %9 = llvm.getelementptr %1[%c0_i64_10] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_9, %9 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_11 = arith.constant 1 : i64
    %c1_i64_12 = arith.constant 1 : i64
    %10 = llvm.getelementptr %1[%c1_i64_12] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_11, %10 {alignment = 8 : i64} : i64, !llvm.ptr
    %c5_i64_13 = arith.constant 5 : i64
    %c2_i64_14 = arith.constant 2 : i64
    %11 = llvm.getelementptr %1[%c2_i64_14] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c5_i64_13, %11 {alignment = 8 : i64} : i64, !llvm.ptr
    %c3_i64_15 = arith.constant 3 : i64
    %c3_i64_16 = arith.constant 3 : i64
    %12 = llvm.getelementptr %1[%c3_i64_16] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c3_i64_15, %12 {alignment = 8 : i64} : i64, !llvm.ptr
    call @stickler_nnpa_tensor(%arg0, %8, %c2_i64_6, %c6_i64_7, %c4_i64_8, %1, %arg4) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    call @stickler_nnpa_set_scale(%8, %arg5) : (!llvm.ptr, !llvm.ptr) -> ()
    %c32_i64 = arith.constant 32 : i64
    %13 = llvm.getelementptr %0[%c32_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %c0_i64_17 = arith.constant 0 : i64
    %c6_i64_18 = arith.constant 6 : i64
    %c4_i64_19 = arith.constant 4 : i64
    %c1_i64_20 = arith.constant 1 : i64
    %c0_i64_21 = arith.constant 0 : i64
    %14 = llvm.getelementptr %1[%c0_i64_21] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_20, %14 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_22 = arith.constant 1 : i64
    %c1_i64_23 = arith.constant 1 : i64
    %15 = llvm.getelementptr %1[%c1_i64_23] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_22, %15 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_24 = arith.constant 1 : i64
    %c2_i64_25 = arith.constant 2 : i64
    %16 = llvm.getelementptr %1[%c2_i64_25] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_24, %16 {alignment = 8 : i64} : i64, !llvm.ptr
    %c3_i64_26 = arith.constant 3 : i64
    %c3_i64_27 = arith.constant 3 : i64
    %17 = llvm.getelementptr %1[%c3_i64_27] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c3_i64_26, %17 {alignment = 8 : i64} : i64, !llvm.ptr
    call @stickler_nnpa_tensor(%arg0, %13, %c0_i64_17, %c6_i64_18, %c4_i64_19, %1, %arg6) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %c0_i64_28 = arith.constant 0 : i64
    %c-128_i64 = arith.constant -128 : i64
    %c127_i64 = arith.constant 127 : i64
    %c1_i64_29 = arith.constant 1 : i64
    %c0_i64_30 = arith.constant 0 : i64
    %c1_i64_31 = arith.constant 1 : i64
    %18 = llvm.mlir.zero : !llvm.ptr
    %c48_i64 = arith.constant 48 : i64
    %19 = llvm.getelementptr %0[%c48_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %c0_i64_32 = arith.constant 0 : i64
    %c6_i64_33 = arith.constant 6 : i64
    %c4_i64_34 = arith.constant 4 : i64
    %c1_i64_35 = arith.constant 1 : i64
    %c0_i64_36 = arith.constant 0 : i64
    %20 = llvm.getelementptr %1[%c0_i64_36] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_35, %20 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_37 = arith.constant 1 : i64
    %c1_i64_38 = arith.constant 1 : i64
    %21 = llvm.getelementptr %1[%c1_i64_38] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_37, %21 {alignment = 8 : i64} : i64, !llvm.ptr
    %c2_i64_39 = arith.constant 2 : i64
    %22 = llvm.getelementptr %1[%c2_i64_39] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %arg7, %22 {alignment = 8 : i64} : i64, !llvm.ptr
    %c3_i64_40 = arith.constant 3 : i64
    %c3_i64_41 = arith.constant 3 : i64
    %23 = llvm.getelementptr %1[%c3_i64_41] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c3_i64_40, %23 {alignment = 8 : i64} : i64, !llvm.ptr
    call @stickler_nnpa_tensor(%arg0, %19, %c0_i64_32, %c6_i64_33, %c4_i64_34, %1, %arg9) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    call @stickler_nnpa_set_scale(%19, %arg8) : (!llvm.ptr, !llvm.ptr) -> ()
    %c4_i64_42 = arith.constant 4 : i64
    %c0_i64_43 = arith.constant 0 : i64
    %24 = call @stickler_nnpa_takes(%0, %c4_i64_42, %c0_i64_43) : (!llvm.ptr, i64, i64) -> i64
    %c0_i64_44 = arith.constant 0 : i64
    %25 = arith.cmpi ne, %24, %c0_i64_44 : i64
    %26 = scf.if %25 -> (i32) {
      %29 = func.call @zdnn_quantized_matmul_op(%3, %8, %13, %c0_i64_28, %c-128_i64, %c127_i64, %c1_i64_29, %c0_i64_30, %c1_i64_31, %18, %19) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, i64, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> i32
      scf.yield %29 : i32
    } else {
      %29 = func.call @stickler_tiled_quantized_matmul_op(%3, %8, %13, %c0_i64_28, %c-128_i64, %c127_i64, %c1_i64_29, %c0_i64_30, %c1_i64_31, %18, %19) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, i64, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> i32
      scf.yield %29 : i32
    }
    %27 = arith.extui %26 : i32 to i64
    %28 = llvm.mlir.addressof @nnpa_text_7 : !llvm.ptr
    call @stickler_nnpa_check(%arg0, %27, %28, %arg10) : (!llvm.ptr, i64, !llvm.ptr, !llvm.ptr) -> ()
    return
  }
  func.func private @zdnn_quantized_matmul_op(!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, i64, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> i32
  func.func private @stickler_tiled_quantized_matmul_op(!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, i64, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> i32
  llvm.mlir.global internal constant @nnpa_text_7("zdnn_quantized_matmul_op\00") {addr_space = 0 : i32}
  func.func private @nnpa_unstick_11(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: !llvm.ptr, %arg4: !llvm.ptr, %arg5: i64) attributes {llvm.linkage = #llvm.linkage<internal>} {
    %c144_i64 = arith.constant 144 : i64
    %0 = llvm.alloca %c144_i64 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c4_i64 = arith.constant 4 : i64
    %1 = llvm.alloca %c4_i64 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c4_i64_0 = arith.constant 4 : i64
    %2 = llvm.alloca %c4_i64_0 x i64 {alignment = 64 : i64} : (i64) -> !llvm.ptr
    %c0_i64 = arith.constant 0 : i64
    %3 = llvm.getelementptr %0[%c0_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %c0_i64_1 = arith.constant 0 : i64
    %c6_i64 = arith.constant 6 : i64
    %c4_i64_2 = arith.constant 4 : i64
    %c1_i64 = arith.constant 1 : i64
    %c0_i64_3 = arith.constant 0 : i64
    %4 = llvm.getelementptr %1[%c0_i64_3] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64, %4 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_4 = arith.constant 1 : i64
    %c1_i64_5 = arith.constant 1 : i64
    %5 = llvm.getelementptr %1[%c1_i64_5] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_4, %5 {alignment = 8 : i64} : i64, !llvm.ptr
    %c2_i64 = arith.constant 2 : i64
    %6 = llvm.getelementptr %1[%c2_i64] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %arg2, %6 {alignment = 8 : i64} : i64, !llvm.ptr
    %c3_i64 = arith.constant 3 : i64
    %c3_i64_6 = arith.constant 3 : i64
    %7 = llvm.getelementptr %1[%c3_i64_6] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c3_i64, %7 {alignment = 8 : i64} : i64, !llvm.ptr
    call @stickler_nnpa_tensor(%arg0, %3, %c0_i64_1, %c6_i64, %c4_i64_2, %1, %arg1) : (!llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %c0_i64_7 = arith.constant 0 : i64
    %c0_i64_8 = arith.constant 0 : i64
    %8 = llvm.getelementptr %2[%c0_i64_8] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c0_i64_7, %8 {alignment = 8 : i64} : i64, !llvm.ptr
    %c0_i64_9 = arith.constant 0 : i64
    %c1_i64_10 = arith.constant 1 : i64
    %9 = llvm.getelementptr %2[%c1_i64_10] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c0_i64_9, %9 {alignment = 8 : i64} : i64, !llvm.ptr
    %c3_i64_11 = arith.constant 3 : i64
    %c2_i64_12 = arith.constant 2 : i64
    %10 = llvm.getelementptr %2[%c2_i64_12] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c3_i64_11, %10 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_13 = arith.constant 1 : i64
    %c3_i64_14 = arith.constant 3 : i64
    %11 = llvm.getelementptr %2[%c3_i64_14] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c1_i64_13, %11 {alignment = 8 : i64} : i64, !llvm.ptr
    call @stickler_nnpa_unstick(%arg0, %3, %arg3, %2, %arg4) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
    return
  }
}

{-#
  dialect_resources: {
    builtin: {
      weights_0_1: "0x08000000003B003680BB0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803A00BC003900000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000038803B00B900000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000039803A00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000BA00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803B003A0039000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000BA803A00B600000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000003B00BA000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000B9003900B80000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000003800BB0038000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000BC00BC00BC0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000003C80BB003A000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000080BB00B800BC0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000003A003B00B8000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000BC003B00BB0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000003800BC00B6000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000BB003600BC000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000360036003C0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000",
      weights_1_1: "0x08000000803A003C00B800000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000",
      weights_2_1: "0x080000000039003C0039003B003900000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000003900B8003B00BB003600000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000003A003B000000B800B90000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000B60000003A803B80BB00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803B003600B8003900360000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000BA00B9003A003800000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000B9003A00B800B9803B0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000BA80BA003A003800BC0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000080BB00B8003B00B8803A0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000B900BA803A003B80BB0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000BC003900B9003600BB00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000003B00B6803B803A00390000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000",
      weights_3_1: "0x0800000080BA803A00BC003600B8000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000",
      weights_4_1: "0x080000007F91B1207F1000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000006F30D06F6FB1000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000040007F008100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000"
    }
  }
#-}

