module attributes {onnx.opsets = {ai.onnx = 20 : i64}, stickler.nnpa_level = 17 : i64} {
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
    "stickler.stick"(%arg0, %16, %6, %25) <{nodes = "stem/conv, Relu_0", saturate = 1 : i64, sticks = [{dims = array<i64: -1, 4, 4, 2>, format = "feature"}], strides = array<i64: 32, 4, 1, 16>, type = 1 : i64}> : (!llvm.ptr, i64, !llvm.ptr, !llvm.ptr) -> ()
    %26 = arith.index_cast %16 : i64 to index
    %27 = arith.index_cast %26 : index to i64
    %28 = llvm.mlir.addressof @weights_2 : !llvm.ptr
    %29 = llvm.mlir.addressof @weights_3 : !llvm.ptr
    %c1_i64_25 = arith.constant 1 : i64
    %c2_i64_26 = arith.constant 2 : i64
    %c2_i64_27 = arith.constant 2 : i64
    %c0_i64_28 = arith.constant 0 : i64
    %30 = llvm.getelementptr %0[%c0_i64_28] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %7, %30 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_29 = arith.constant 1 : i64
    %31 = llvm.getelementptr %0[%c1_i64_29] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c8192_i64, %31 {alignment = 8 : i64} : i64, !llvm.ptr
    %32 = func.call @stickler_buffer(%arg0, %c1_i64_25, %c2_i64_26, %c2_i64_27, %0) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    "stickler.conv2d"(%arg0, %25, %16, %28, %29, %16, %32) <{may_exceed, nodes = "stem/conv, Relu_0", padding = 1 : i64, relu = 1 : i64, sticks = [{dims = array<i64: -1, 4, 4, 2>, format = "feature"}, {dims = array<i64: 3, 3, 2, 3>, format = "kernel"}, {dims = array<i64: 1, 1, 1, 3>, format = "feature"}, {dims = array<i64: -1, 4, 4, 3>, format = "feature"}], stride_h = 1 : i64, stride_w = 1 : i64}> : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, i64, !llvm.ptr) -> ()
    %33 = arith.index_cast %16 : i64 to index
    %34 = arith.index_cast %33 : index to i64
    %c4096_i64 = arith.constant 4096 : i64
    %c0_i64_30 = arith.constant 0 : i64
    %c2_i64_31 = arith.constant 2 : i64
    %c2_i64_32 = arith.constant 2 : i64
    %c0_i64_33 = arith.constant 0 : i64
    %35 = llvm.getelementptr %0[%c0_i64_33] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %7, %35 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_34 = arith.constant 1 : i64
    %36 = llvm.getelementptr %0[%c1_i64_34] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c4096_i64, %36 {alignment = 8 : i64} : i64, !llvm.ptr
    %37 = func.call @stickler_buffer(%arg0, %c0_i64_30, %c2_i64_31, %c2_i64_32, %0) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    "stickler.maxpool2d"(%arg0, %32, %16, %16, %37) <{kernel_h = 2 : i64, kernel_w = 2 : i64, may_exceed, nodes = "stem/pool", padding = 0 : i64, sticks = [{dims = array<i64: -1, 4, 4, 3>, format = "feature"}, {dims = array<i64: -1, 2, 2, 3>, format = "feature"}], stride_h = 2 : i64, stride_w = 2 : i64}> : (!llvm.ptr, !llvm.ptr, i64, i64, !llvm.ptr) -> ()
    %38 = arith.index_cast %16 : i64 to index
    %39 = arith.index_cast %38 : index to i64
    %c12_i64 = arith.constant 12 : i64
    %c1_i64_35 = arith.constant 1 : i64
    %c4_i64_36 = arith.constant 4 : i64
    %c2_i64_37 = arith.constant 2 : i64
    %c0_i64_38 = arith.constant 0 : i64
    %40 = llvm.getelementptr %0[%c0_i64_38] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %7, %40 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_39 = arith.constant 1 : i64
    %41 = llvm.getelementptr %0[%c1_i64_39] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c12_i64, %41 {alignment = 8 : i64} : i64, !llvm.ptr
    %42 = func.call @stickler_buffer(%arg0, %c1_i64_35, %c4_i64_36, %c2_i64_37, %0) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    "stickler.unstick"(%arg0, %37, %16, %42) <{nodes = "stem/pool", sticks = [{dims = array<i64: -1, 2, 2, 3>, format = "feature"}], strides = array<i64: 12, 2, 1, 4>}> : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr) -> ()
    %c12_i64_40 = arith.constant 12 : i64
    %c0_i64_41 = arith.constant 0 : i64
    %c4_i64_42 = arith.constant 4 : i64
    %c2_i64_43 = arith.constant 2 : i64
    %c0_i64_44 = arith.constant 0 : i64
    %43 = llvm.getelementptr %0[%c0_i64_44] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %7, %43 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_45 = arith.constant 1 : i64
    %44 = llvm.getelementptr %0[%c1_i64_45] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c12_i64, %44 {alignment = 8 : i64} : i64, !llvm.ptr
    %45 = func.call @stickler_buffer(%arg0, %c0_i64_41, %c4_i64_42, %c2_i64_43, %0) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    %c1_i64_46 = arith.constant 1 : i64
    %c4095_i64 = arith.constant 4095 : i64
    %46 = arith.muli %7, %c12_i64 : i64
    %47 = arith.addi %c4095_i64, %46 : i64
    %48 = arith.floordivsi %47, %c4096_i64 : i64
    %49 = arith.maxsi %c1_i64_46, %48 : i64
    %50 = arith.muli %7, %c12_i64 : i64
    %51 = llvm.mlir.addressof @kernel_0_map : !llvm.ptr
    %c0_i64_47 = arith.constant 0 : i64
    %52 = llvm.getelementptr %0[%c0_i64_47] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %45, %52 {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
    %c1_i64_48 = arith.constant 1 : i64
    %53 = llvm.getelementptr %0[%c1_i64_48] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %42, %53 {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
    %c2_i64_49 = arith.constant 2 : i64
    %54 = llvm.getelementptr %0[%c2_i64_49] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %49, %54 {alignment = 8 : i64} : i64, !llvm.ptr
    %c3_i64_50 = arith.constant 3 : i64
    %55 = llvm.getelementptr %0[%c3_i64_50] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %50, %55 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1024_i64 = arith.constant 1024 : i64
    %c3_i64_51 = arith.constant 3 : i64
    %56 = arith.muli %7, %c3_i64_51 : i64
    %57 = arith.minsi %c1024_i64, %56 : i64
    %c4_i64_52 = arith.constant 4 : i64
    %58 = arith.muli %57, %c4_i64_52 : i64
    %59 = llvm.mlir.addressof @text_4 : !llvm.ptr
    %60 = llvm.mlir.addressof @text_5 : !llvm.ptr
    func.call @stickler_launch(%arg0, %51, %0, %48, %58, %59, %60) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %c31_i64 = arith.constant 31 : i64
    %61 = arith.addi %c31_i64, %16 : i64
    %c32_i64 = arith.constant 32 : i64
    %62 = arith.floordivsi %61, %c32_i64 : i64
    %63 = arith.muli %62, %c32_i64 : i64
    %64 = arith.index_cast %63 : i64 to index
    %65 = arith.index_cast %64 : index to i64
    %c64_i64 = arith.constant 64 : i64
    %c1_i64_53 = arith.constant 1 : i64
    %c2_i64_54 = arith.constant 2 : i64
    %c2_i64_55 = arith.constant 2 : i64
    %c0_i64_56 = arith.constant 0 : i64
    %66 = llvm.getelementptr %0[%c0_i64_56] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %63, %66 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_57 = arith.constant 1 : i64
    %67 = llvm.getelementptr %0[%c1_i64_57] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c64_i64, %67 {alignment = 8 : i64} : i64, !llvm.ptr
    %68 = func.call @stickler_buffer(%arg0, %c1_i64_53, %c2_i64_54, %c2_i64_55, %0) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    "stickler.stick"(%arg0, %16, %45, %68) <{nodes = "hidden", saturate = 1 : i64, sticks = [{dims = array<i64: 1, 1, -1, 12>, format = "feature"}], strides = array<i64: 0, 0, 12, 1>, type = 1 : i64}> : (!llvm.ptr, i64, !llvm.ptr, !llvm.ptr) -> ()
    %69 = arith.index_cast %63 : i64 to index
    %70 = arith.index_cast %69 : index to i64
    %71 = llvm.mlir.addressof @weights_6 : !llvm.ptr
    %72 = llvm.mlir.addressof @weights_7 : !llvm.ptr
    %c0_i64_58 = arith.constant 0 : i64
    %c2_i64_59 = arith.constant 2 : i64
    %c2_i64_60 = arith.constant 2 : i64
    %c0_i64_61 = arith.constant 0 : i64
    %73 = llvm.getelementptr %0[%c0_i64_61] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %63, %73 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_62 = arith.constant 1 : i64
    %74 = llvm.getelementptr %0[%c1_i64_62] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c64_i64, %74 {alignment = 8 : i64} : i64, !llvm.ptr
    %75 = func.call @stickler_buffer(%arg0, %c0_i64_58, %c2_i64_59, %c2_i64_60, %0) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    "stickler.matmul_op"(%arg0, %68, %16, %71, %72, %16, %75) <{may_exceed, nodes = "hidden", sticks = [{dims = array<i64: 1, 1, -1, 12>, format = "feature"}, {dims = array<i64: 1, 1, 12, 5>, format = "feature"}, {dims = array<i64: 1, 1, 1, 5>, format = "feature"}, {dims = array<i64: 1, 1, -1, 5>, format = "feature"}]}> : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, i64, !llvm.ptr) -> ()
    %76 = arith.index_cast %16 : i64 to index
    %77 = arith.index_cast %76 : index to i64
    %c5_i64_63 = arith.constant 5 : i64
    %c1_i64_64 = arith.constant 1 : i64
    %c4_i64_65 = arith.constant 4 : i64
    %c2_i64_66 = arith.constant 2 : i64
    %c0_i64_67 = arith.constant 0 : i64
    %78 = llvm.getelementptr %0[%c0_i64_67] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %7, %78 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_68 = arith.constant 1 : i64
    %79 = llvm.getelementptr %0[%c1_i64_68] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c5_i64_63, %79 {alignment = 8 : i64} : i64, !llvm.ptr
    %80 = func.call @stickler_buffer(%arg0, %c1_i64_64, %c4_i64_65, %c2_i64_66, %0) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    "stickler.unstick"(%arg0, %75, %16, %80) <{nodes = "hidden", sticks = [{dims = array<i64: 1, 1, -1, 5>, format = "feature"}], strides = array<i64: 0, 0, 5, 1>}> : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr) -> ()
    %c1_i64_69 = arith.constant 1 : i64
    %c0_i64_70 = arith.constant 0 : i64
    %c-1_i64_71 = arith.constant -1 : i64
    %81 = arith.addi %c-1_i64_71, %16 : i64
    %82 = arith.maxsi %c0_i64_70, %81 : i64
    %83 = arith.minsi %c1_i64_69, %82 : i64
    %84 = arith.muli %83, %c-1_i64_71 : i64
    %85 = arith.addi %c1_i64_69, %84 : i64
    %86 = arith.muli %16, %c-1_i64_71 : i64
    %87 = arith.addi %c1_i64_69, %86 : i64
    %88 = arith.maxsi %c0_i64_70, %87 : i64
    %89 = arith.muli %88, %c-1_i64_71 : i64
    %90 = arith.addi %85, %89 : i64
    %91 = arith.muli %16, %c-1_i64_71 : i64
    %c1_i64_72 = arith.constant 1 : i64
    %c1_i64_73 = arith.constant 1 : i64
    %92 = arith.cmpi eq, %c1_i64_72, %c1_i64_73 : i64
    %93 = arith.select %92, %16, %c1_i64_72 : i64
    %c1_i64_74 = arith.constant 1 : i64
    %94 = arith.cmpi eq, %93, %c1_i64_74 : i64
    %95 = arith.select %94, %20, %93 : i64
    %96 = arith.addi %91, %95 : i64
    %97 = arith.maxsi %c0_i64_70, %96 : i64
    %98 = arith.minsi %c1_i64_69, %97 : i64
    %99 = arith.muli %98, %c-1_i64_71 : i64
    %100 = arith.addi %c1_i64_69, %99 : i64
    %101 = arith.muli %95, %c-1_i64_71 : i64
    %102 = arith.addi %16, %101 : i64
    %103 = arith.maxsi %c0_i64_70, %102 : i64
    %104 = arith.minsi %c1_i64_69, %103 : i64
    %105 = arith.muli %104, %c-1_i64_71 : i64
    %106 = arith.addi %100, %105 : i64
    %107 = arith.maxsi %90, %106 : i64
    %c0_i64_75 = arith.constant 0 : i64
    %108 = arith.cmpi ne, %107, %c0_i64_75 : i64
    %109 = arith.extui %108 : i1 to i64
    %110 = llvm.mlir.addressof @text_8 : !llvm.ptr
    func.call @stickler_check(%arg0, %109, %110) : (!llvm.ptr, i64, !llvm.ptr) -> ()
    %111 = arith.addi %c-1_i64_71, %20 : i64
    %112 = arith.maxsi %c0_i64_70, %111 : i64
    %113 = arith.minsi %c1_i64_69, %112 : i64
    %114 = arith.muli %113, %c-1_i64_71 : i64
    %115 = arith.addi %c1_i64_69, %114 : i64
    %116 = arith.muli %20, %c-1_i64_71 : i64
    %117 = arith.addi %c1_i64_69, %116 : i64
    %118 = arith.maxsi %c0_i64_70, %117 : i64
    %119 = arith.muli %118, %c-1_i64_71 : i64
    %120 = arith.addi %115, %119 : i64
    %121 = arith.muli %20, %c-1_i64_71 : i64
    %122 = arith.addi %121, %95 : i64
    %123 = arith.maxsi %c0_i64_70, %122 : i64
    %124 = arith.minsi %c1_i64_69, %123 : i64
    %125 = arith.muli %124, %c-1_i64_71 : i64
    %126 = arith.addi %c1_i64_69, %125 : i64
    %127 = arith.muli %95, %c-1_i64_71 : i64
    %128 = arith.addi %20, %127 : i64
    %129 = arith.maxsi %c0_i64_70, %128 : i64
    %130 = arith.minsi %c1_i64_69, %129 : i64
    %131 = arith.muli %130, %c-1_i64_71 : i64
    %132 = arith.addi %126, %131 : i64
    %133 = arith.maxsi %120, %132 : i64
    %c0_i64_76 = arith.constant 0 : i64
    %134 = arith.cmpi ne, %133, %c0_i64_76 : i64
    %135 = arith.extui %134 : i1 to i64
    %136 = llvm.mlir.addressof @text_8 : !llvm.ptr
    func.call @stickler_check(%arg0, %135, %136) : (!llvm.ptr, i64, !llvm.ptr) -> ()
    %137 = arith.index_cast %95 : i64 to index
    %138 = arith.index_cast %137 : index to i64
    %c0_i64_77 = arith.constant 0 : i64
    %c4_i64_78 = arith.constant 4 : i64
    %c2_i64_79 = arith.constant 2 : i64
    %c0_i64_80 = arith.constant 0 : i64
    %139 = llvm.getelementptr %0[%c0_i64_80] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %95, %139 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_81 = arith.constant 1 : i64
    %140 = llvm.getelementptr %0[%c1_i64_81] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c5_i64_63, %140 {alignment = 8 : i64} : i64, !llvm.ptr
    %141 = func.call @stickler_buffer(%arg0, %c0_i64_77, %c4_i64_78, %c2_i64_79, %0) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    %142 = arith.maxsi %c1_i64_46, %95 : i64
    %143 = arith.muli %83, %c5_i64_63 : i64
    %144 = arith.muli %113, %c5_i64_63 : i64
    %145 = llvm.mlir.addressof @kernel_1_map : !llvm.ptr
    %c0_i64_82 = arith.constant 0 : i64
    %146 = llvm.getelementptr %0[%c0_i64_82] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %141, %146 {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
    %c1_i64_83 = arith.constant 1 : i64
    %147 = llvm.getelementptr %0[%c1_i64_83] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %80, %147 {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
    %c2_i64_84 = arith.constant 2 : i64
    %148 = llvm.getelementptr %0[%c2_i64_84] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %11, %148 {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
    %c3_i64_85 = arith.constant 3 : i64
    %149 = llvm.getelementptr %0[%c3_i64_85] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %142, %149 {alignment = 8 : i64} : i64, !llvm.ptr
    %c4_i64_86 = arith.constant 4 : i64
    %150 = llvm.getelementptr %0[%c4_i64_86] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %143, %150 {alignment = 8 : i64} : i64, !llvm.ptr
    %c5_i64_87 = arith.constant 5 : i64
    %151 = llvm.getelementptr %0[%c5_i64_87] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %144, %151 {alignment = 8 : i64} : i64, !llvm.ptr
    %c14_i64 = arith.constant 14 : i64
    %152 = llvm.mlir.addressof @text_9 : !llvm.ptr
    %153 = llvm.mlir.addressof @text_5 : !llvm.ptr
    func.call @stickler_launch(%arg0, %145, %0, %95, %c14_i64, %152, %153) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %c5_i64_88 = arith.constant 5 : i64
    %154 = arith.muli %95, %c5_i64_88 : i64
    %c2_i64_89 = arith.constant 2 : i64
    %c1_i64_90 = arith.constant 1 : i64
    %c4_i64_91 = arith.constant 4 : i64
    %c1_i64_92 = arith.constant 1 : i64
    %c0_i64_93 = arith.constant 0 : i64
    %155 = llvm.getelementptr %0[%c0_i64_93] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c2_i64_89, %155 {alignment = 8 : i64} : i64, !llvm.ptr
    %156 = func.call @stickler_buffer(%arg0, %c1_i64_90, %c4_i64_91, %c1_i64_92, %0) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    "stickler.choose_scale"(%arg0, %141, %154, %156) <{count = array<i64: -1>, nodes = "project", sticks = [], symmetric = 0 : i64}> : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr) -> ()
    %157 = arith.addi %c31_i64, %95 : i64
    %158 = arith.floordivsi %157, %c32_i64 : i64
    %159 = arith.muli %158, %c32_i64 : i64
    %160 = arith.index_cast %159 : i64 to index
    %161 = arith.index_cast %160 : index to i64
    %c2_i64_94 = arith.constant 2 : i64
    %c2_i64_95 = arith.constant 2 : i64
    %c2_i64_96 = arith.constant 2 : i64
    %c0_i64_97 = arith.constant 0 : i64
    %162 = llvm.getelementptr %0[%c0_i64_97] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %159, %162 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_98 = arith.constant 1 : i64
    %163 = llvm.getelementptr %0[%c1_i64_98] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c64_i64, %163 {alignment = 8 : i64} : i64, !llvm.ptr
    %164 = func.call @stickler_buffer(%arg0, %c2_i64_94, %c2_i64_95, %c2_i64_96, %0) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    "stickler.stick"(%arg0, %95, %141, %164) <{nodes = "project", saturate = 1 : i64, sticks = [{dims = array<i64: 1, 1, -1, 5>, format = "feature"}], strides = array<i64: 0, 0, 5, 1>, type = 1 : i64}> : (!llvm.ptr, i64, !llvm.ptr, !llvm.ptr) -> ()
    %165 = llvm.mlir.addressof @weights_10 : !llvm.ptr
    %166 = llvm.mlir.addressof @weights_11 : !llvm.ptr
    %167 = llvm.mlir.addressof @weights_12 : !llvm.ptr
    %c2048_i64 = arith.constant 2048 : i64
    %c0_i64_99 = arith.constant 0 : i64
    %c2_i64_100 = arith.constant 2 : i64
    %c1_i64_101 = arith.constant 1 : i64
    %c0_i64_102 = arith.constant 0 : i64
    %168 = llvm.getelementptr %0[%c0_i64_102] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c2048_i64, %168 {alignment = 8 : i64} : i64, !llvm.ptr
    %169 = func.call @stickler_buffer(%arg0, %c0_i64_99, %c2_i64_100, %c1_i64_101, %0) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    "stickler.quantized_bias"(%arg0, %164, %95, %156, %165, %166, %167, %169) <{nodes = "project", sticks = [{dims = array<i64: 1, 1, 1, 3>, format = "feature"}, {dims = array<i64: 1, 1, -1, 5>, format = "feature", scaled}, {dims = array<i64: 1, 1, 5, 3>, format = "int8_weights", scaled}], sums}> : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
    %170 = arith.index_cast %159 : i64 to index
    %171 = arith.index_cast %170 : index to i64
    %172 = llvm.mlir.addressof @weights_10 : !llvm.ptr
    %173 = llvm.mlir.addressof @weights_11 : !llvm.ptr
    %174 = llvm.mlir.addressof @weights_13 : !llvm.ptr
    %c3_i64_103 = arith.constant 3 : i64
    %c2_i64_104 = arith.constant 2 : i64
    %c2_i64_105 = arith.constant 2 : i64
    %c0_i64_106 = arith.constant 0 : i64
    %175 = llvm.getelementptr %0[%c0_i64_106] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %159, %175 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_107 = arith.constant 1 : i64
    %176 = llvm.getelementptr %0[%c1_i64_107] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c64_i64, %176 {alignment = 8 : i64} : i64, !llvm.ptr
    %177 = func.call @stickler_buffer(%arg0, %c3_i64_103, %c2_i64_104, %c2_i64_105, %0) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    "stickler.quantized_matmul_op"(%arg0, %164, %95, %156, %172, %173, %169, %95, %174, %177) <{may_exceed, nodes = "project", pre_computed = 1 : i64, sticks = [{dims = array<i64: 1, 1, -1, 5>, format = "feature", scaled}, {dims = array<i64: 1, 1, 5, 3>, format = "int8_weights", scaled}, {dims = array<i64: 1, 1, 1, 3>, format = "feature"}, {dims = array<i64: 1, 1, -1, 3>, format = "feature", scaled}]}> : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, i64, !llvm.ptr, !llvm.ptr) -> ()
    %178 = arith.index_cast %95 : i64 to index
    %179 = arith.index_cast %178 : index to i64
    %c2_i64_108 = arith.constant 2 : i64
    %c4_i64_109 = arith.constant 4 : i64
    %c2_i64_110 = arith.constant 2 : i64
    %c0_i64_111 = arith.constant 0 : i64
    %180 = llvm.getelementptr %0[%c0_i64_111] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %95, %180 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_112 = arith.constant 1 : i64
    %181 = llvm.getelementptr %0[%c1_i64_112] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c3_i64_51, %181 {alignment = 8 : i64} : i64, !llvm.ptr
    %182 = func.call @stickler_buffer(%arg0, %c2_i64_108, %c4_i64_109, %c2_i64_110, %0) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    "stickler.unstick"(%arg0, %177, %95, %182) <{nodes = "project", sticks = [{dims = array<i64: 1, 1, -1, 3>, format = "feature"}], strides = array<i64: 0, 0, 3, 1>}> : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr) -> ()
    %183 = arith.index_cast %95 : i64 to index
    %184 = arith.index_cast %183 : index to i64
    %cst = arith.constant 0xFF800000 : f32
    %185 = arith.index_cast %95 : i64 to index
    %186 = arith.index_cast %185 : index to i64
    %187 = arith.index_cast %95 : i64 to index
    %188 = arith.index_cast %187 : index to i64
    %189 = arith.index_cast %95 : i64 to index
    %190 = arith.index_cast %189 : index to i64
    %cst_113 = arith.constant 0.000000e+00 : f32
    %191 = arith.index_cast %95 : i64 to index
    %192 = arith.index_cast %191 : index to i64
    %c0_i64_114 = arith.constant 0 : i64
    %c1_i64_115 = arith.constant 1 : i64
    %c2_i64_116 = arith.constant 2 : i64
    %c0_i64_117 = arith.constant 0 : i64
    %193 = llvm.getelementptr %0[%c0_i64_117] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %95, %193 {alignment = 8 : i64} : i64, !llvm.ptr
    %c1_i64_118 = arith.constant 1 : i64
    %194 = llvm.getelementptr %0[%c1_i64_118] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %c3_i64_51, %194 {alignment = 8 : i64} : i64, !llvm.ptr
    %195 = func.call @stickler_output(%arg0, %c0_i64_114, %c1_i64_115, %c2_i64_116, %0) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> !llvm.ptr
    %196 = llvm.mlir.addressof @kernel_2_map : !llvm.ptr
    %c0_i64_119 = arith.constant 0 : i64
    %197 = llvm.getelementptr %0[%c0_i64_119] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %195, %197 {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
    %c1_i64_120 = arith.constant 1 : i64
    %198 = llvm.getelementptr %0[%c1_i64_120] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %182, %198 {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
    %c2_i64_121 = arith.constant 2 : i64
    %199 = llvm.getelementptr %0[%c2_i64_121] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %142, %199 {alignment = 8 : i64} : i64, !llvm.ptr
    %c67_i64 = arith.constant 67 : i64
    %200 = llvm.mlir.addressof @text_14 : !llvm.ptr
    %201 = llvm.mlir.addressof @text_5 : !llvm.ptr
    func.call @stickler_launch(%arg0, %196, %0, %95, %c67_i64, %200, %201) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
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

