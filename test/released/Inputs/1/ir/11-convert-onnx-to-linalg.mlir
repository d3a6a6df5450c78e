#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map1 = affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d0, d4, d2 + d5, d3 + d6)>
#map2 = affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d1, d4, d5, d6)>
#map3 = affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d0, d1, d2, d3)>
#map4 = affine_map<(d0, d1, d2, d3) -> (d1, 0, 0)>
#map5 = affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2 * 2 + d4, d3 * 2 + d5)>
#map6 = affine_map<(d0, d1, d2, d3, d4, d5) -> (d4, d5)>
#map7 = affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2, d3)>
#map8 = affine_map<(d0, d1, d2) -> (d0, d2)>
#map9 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map10 = affine_map<(d0, d1, d2) -> (d0, d1)>
#map11 = affine_map<(d0, d1) -> (d0, d1)>
#map12 = affine_map<(d0, d1) -> (d1)>
#map13 = affine_map<(d0, d1) -> (d0, 0)>
module attributes {onnx.opsets = {ai.onnx = 20 : i64}} {
  func.func @main_graph(%arg0: tensor<?x2x4x4xf32> {onnx.dim_params = "0:batch", onnx.name = "image"}, %arg1: tensor<?x5xf32> {onnx.dim_params = "0:priors", onnx.name = "prior"}) -> (tensor<?x3xf32> {onnx.name = "scores"}) {
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %arg0, %c0 : tensor<?x2x4x4xf32>
    %0 = arith.index_cast %dim : index to i64
    %c0_0 = arith.constant 0 : index
    %dim_1 = tensor.dim %arg1, %c0_0 : tensor<?x5xf32>
    %1 = arith.index_cast %dim_1 : index to i64
    %2 = arith.index_cast %0 : i64 to index
    %3 = tensor.empty(%2) : tensor<?x2x6x6xf32>
    %4 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%3 : tensor<?x2x6x6xf32>) {
    ^bb0(%out: f32):
      %103 = linalg.index 0 : index
      %104 = arith.index_cast %103 : index to i64
      %105 = arith.index_cast %104 : i64 to index
      %106 = linalg.index 1 : index
      %107 = arith.index_cast %106 : index to i64
      %108 = arith.index_cast %107 : i64 to index
      %109 = linalg.index 2 : index
      %110 = arith.index_cast %109 : index to i64
      %c1_i64_17 = arith.constant 1 : i64
      %111 = arith.subi %110, %c1_i64_17 : i64
      %112 = arith.index_cast %111 : i64 to index
      %113 = linalg.index 3 : index
      %114 = arith.index_cast %113 : index to i64
      %115 = arith.subi %114, %c1_i64_17 : i64
      %116 = arith.index_cast %115 : i64 to index
      %c0_i64_18 = arith.constant 0 : i64
      %117 = arith.cmpi sge, %111, %c0_i64_18 : i64
      %c4_i64 = arith.constant 4 : i64
      %118 = arith.cmpi slt, %111, %c4_i64 : i64
      %119 = arith.andi %117, %118 : i1
      %120 = arith.cmpi sge, %115, %c0_i64_18 : i64
      %121 = arith.cmpi slt, %115, %c4_i64 : i64
      %122 = arith.andi %120, %121 : i1
      %123 = arith.andi %119, %122 : i1
      %124 = scf.if %123 -> (f32) {
        %extracted = tensor.extract %arg0[%105, %108, %112, %116] : tensor<?x2x4x4xf32>
        scf.yield %extracted : f32
      } else {
        %cst_19 = arith.constant 0.000000e+00 : f32
        scf.yield %cst_19 : f32
      }
      linalg.yield %124 : f32
    } -> tensor<?x2x6x6xf32>
    %cst = arith.constant dense<[[[[3.750000e-01, 1.250000e-01, 0.000000e+00], [-2.500000e-01, -1.875000e-01, -5.000000e-01], [-4.375000e-01, -5.000000e-01, -3.750000e-01]], [[3.125000e-01, 1.875000e-01, 4.375000e-01], [0.000000e+00, 1.250000e-01, 5.000000e-01], [2.500000e-01, 1.250000e-01, 6.250000e-02]]], [[[6.250000e-02, 4.375000e-01, -2.500000e-01], [3.125000e-01, 1.875000e-01, -5.000000e-01], [-1.250000e-01, 3.750000e-01, 6.250000e-02]], [[-5.000000e-01, 3.125000e-01, 2.500000e-01], [3.750000e-01, -3.750000e-01, -4.375000e-01], [3.750000e-01, -5.000000e-01, 6.250000e-02]]], [[[-4.375000e-01, -1.875000e-01, 0.000000e+00], [-6.250000e-02, -1.250000e-01, -5.000000e-01], [-5.000000e-01, -3.750000e-01, -5.000000e-01]], [[1.875000e-01, 0.000000e+00, 1.875000e-01], [-2.500000e-01, 1.250000e-01, 2.500000e-01], [-1.250000e-01, -6.250000e-02, 5.000000e-01]]]]> : tensor<3x2x3x3xf32>
    %5 = arith.index_cast %0 : i64 to index
    %6 = tensor.empty(%5) : tensor<?x3x4x4xf32>
    %cst_2 = arith.constant 0.000000e+00 : f32
    %7 = linalg.fill ins(%cst_2 : f32) outs(%6 : tensor<?x3x4x4xf32>) -> tensor<?x3x4x4xf32>
    %8 = linalg.generic {indexing_maps = [#map1, #map2, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]} ins(%4, %cst : tensor<?x2x6x6xf32>, tensor<3x2x3x3xf32>) outs(%7 : tensor<?x3x4x4xf32>) {
    ^bb0(%in: f32, %in_17: f32, %out: f32):
      %103 = arith.mulf %in, %in_17 : f32
      %104 = arith.addf %out, %103 : f32
      linalg.yield %104 : f32
    } -> tensor<?x3x4x4xf32>
    %cst_3 = arith.constant dense<[[[3.125000e-01]], [[5.000000e-01]], [[-1.250000e-01]]]> : tensor<3x1x1xf32>
    %9 = arith.index_cast %0 : i64 to index
    %10 = tensor.empty(%9) : tensor<?x3x4x4xf32>
    %11 = linalg.generic {indexing_maps = [#map, #map4, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%8, %cst_3 : tensor<?x3x4x4xf32>, tensor<3x1x1xf32>) outs(%10 : tensor<?x3x4x4xf32>) {
    ^bb0(%in: f32, %in_17: f32, %out: f32):
      %103 = arith.addf %in, %in_17 : f32
      linalg.yield %103 : f32
    } -> tensor<?x3x4x4xf32>
    %12 = arith.index_cast %0 : i64 to index
    %13 = tensor.empty(%12) : tensor<?x3x4x4xf32>
    %14 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%11 : tensor<?x3x4x4xf32>) outs(%13 : tensor<?x3x4x4xf32>) {
    ^bb0(%in: f32, %out: f32):
      %cst_17 = arith.constant 0.000000e+00 : f32
      %103 = arith.cmpf olt, %in, %cst_17 : f32
      %104 = arith.select %103, %cst_17, %in : f32
      linalg.yield %104 : f32
    } -> tensor<?x3x4x4xf32>
    %15 = tensor.empty() : tensor<2x2xf32>
    %16 = arith.index_cast %0 : i64 to index
    %17 = tensor.empty(%16) : tensor<?x3x2x2xf32>
    %cst_4 = arith.constant 0xFF800000 : f32
    %18 = linalg.fill ins(%cst_4 : f32) outs(%17 : tensor<?x3x2x2xf32>) -> tensor<?x3x2x2xf32>
    %19 = linalg.generic {indexing_maps = [#map5, #map6, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%14, %15 : tensor<?x3x4x4xf32>, tensor<2x2xf32>) outs(%18 : tensor<?x3x2x2xf32>) {
    ^bb0(%in: f32, %in_17: f32, %out: f32):
      %103 = arith.maximumf %out, %in : f32
      linalg.yield %103 : f32
    } -> tensor<?x3x2x2xf32>
    %c12_i64 = arith.constant 12 : i64
    %from_elements = tensor.from_elements %0, %c12_i64 : tensor<2xi64>
    %reshape = tensor.reshape %19(%from_elements) : (tensor<?x3x2x2xf32>, tensor<2xi64>) -> tensor<?x12xf32>
    %cst_5 = arith.constant dense<[[1.875000e-01, 5.000000e-01, 1.875000e-01, 3.750000e-01, 1.875000e-01], [1.875000e-01, -1.250000e-01, 3.750000e-01, -3.750000e-01, 6.250000e-02], [2.500000e-01, 3.750000e-01, 0.000000e+00, -1.250000e-01, -1.875000e-01], [-6.250000e-02, 0.000000e+00, 2.500000e-01, 4.375000e-01, -4.375000e-01], [4.375000e-01, 6.250000e-02, -1.250000e-01, 1.875000e-01, 6.250000e-02], [-2.500000e-01, -1.875000e-01, 2.500000e-01, 1.250000e-01, 0.000000e+00], [-1.875000e-01, 2.500000e-01, -1.250000e-01, -1.875000e-01, 4.375000e-01], [-2.500000e-01, -3.125000e-01, 2.500000e-01, 1.250000e-01, -5.000000e-01], [-4.375000e-01, -1.250000e-01, 3.750000e-01, -1.250000e-01, 3.125000e-01], [-1.875000e-01, -2.500000e-01, 3.125000e-01, 3.750000e-01, -4.375000e-01], [-5.000000e-01, 1.875000e-01, -1.875000e-01, 6.250000e-02, -3.750000e-01], [3.750000e-01, -6.250000e-02, 4.375000e-01, 3.125000e-01, 1.875000e-01]]> : tensor<12x5xf32>
    %20 = arith.index_cast %0 : i64 to index
    %21 = tensor.empty(%20) : tensor<?x5xf32>
    %cst_6 = arith.constant 0.000000e+00 : f32
    %22 = linalg.fill ins(%cst_6 : f32) outs(%21 : tensor<?x5xf32>) -> tensor<?x5xf32>
    %23 = linalg.generic {indexing_maps = [#map8, #map9, #map10], iterator_types = ["parallel", "parallel", "reduction"]} ins(%reshape, %cst_5 : tensor<?x12xf32>, tensor<12x5xf32>) outs(%22 : tensor<?x5xf32>) {
    ^bb0(%in: f32, %in_17: f32, %out: f32):
      %103 = arith.mulf %in, %in_17 : f32
      %104 = arith.addf %out, %103 : f32
      linalg.yield %104 : f32
    } -> tensor<?x5xf32>
    %cst_7 = arith.constant dense<[-3.125000e-01, 3.125000e-01, -5.000000e-01, 6.250000e-02, -1.250000e-01]> : tensor<5xf32>
    %24 = arith.index_cast %0 : i64 to index
    %25 = tensor.empty(%24) : tensor<?x5xf32>
    %26 = linalg.generic {indexing_maps = [#map11, #map12, #map11], iterator_types = ["parallel", "parallel"]} ins(%23, %cst_7 : tensor<?x5xf32>, tensor<5xf32>) outs(%25 : tensor<?x5xf32>) {
    ^bb0(%in: f32, %in_17: f32, %out: f32):
      %103 = arith.addf %in, %in_17 : f32
      linalg.yield %103 : f32
    } -> tensor<?x5xf32>
    %c1_i64 = arith.constant 1 : i64
    %c0_i64 = arith.constant 0 : i64
    %c-1_i64 = arith.constant -1 : i64
    %27 = arith.addi %c-1_i64, %0 : i64
    %28 = arith.maxsi %c0_i64, %27 : i64
    %29 = arith.minsi %c1_i64, %28 : i64
    %30 = arith.muli %29, %c-1_i64 : i64
    %31 = arith.addi %c1_i64, %30 : i64
    %32 = arith.muli %0, %c-1_i64 : i64
    %33 = arith.addi %c1_i64, %32 : i64
    %34 = arith.maxsi %c0_i64, %33 : i64
    %35 = arith.muli %34, %c-1_i64 : i64
    %36 = arith.addi %31, %35 : i64
    %37 = arith.muli %0, %c-1_i64 : i64
    %c1_i64_8 = arith.constant 1 : i64
    %c1_i64_9 = arith.constant 1 : i64
    %38 = arith.cmpi eq, %c1_i64_8, %c1_i64_9 : i64
    %39 = arith.select %38, %0, %c1_i64_8 : i64
    %c1_i64_10 = arith.constant 1 : i64
    %40 = arith.cmpi eq, %39, %c1_i64_10 : i64
    %41 = arith.select %40, %1, %39 : i64
    %42 = arith.addi %37, %41 : i64
    %43 = arith.maxsi %c0_i64, %42 : i64
    %44 = arith.minsi %c1_i64, %43 : i64
    %45 = arith.muli %44, %c-1_i64 : i64
    %46 = arith.addi %c1_i64, %45 : i64
    %47 = arith.muli %41, %c-1_i64 : i64
    %48 = arith.addi %0, %47 : i64
    %49 = arith.maxsi %c0_i64, %48 : i64
    %50 = arith.minsi %c1_i64, %49 : i64
    %51 = arith.muli %50, %c-1_i64 : i64
    %52 = arith.addi %46, %51 : i64
    %53 = arith.maxsi %36, %52 : i64
    %c0_i64_11 = arith.constant 0 : i64
    %54 = arith.cmpi ne, %53, %c0_i64_11 : i64
    cf.assert %54, "onnx.Add 'head/add': shapes [?, 5] and [?, 5] do not broadcast"
    %55 = arith.addi %c-1_i64, %1 : i64
    %56 = arith.maxsi %c0_i64, %55 : i64
    %57 = arith.minsi %c1_i64, %56 : i64
    %58 = arith.muli %57, %c-1_i64 : i64
    %59 = arith.addi %c1_i64, %58 : i64
    %60 = arith.muli %1, %c-1_i64 : i64
    %61 = arith.addi %c1_i64, %60 : i64
    %62 = arith.maxsi %c0_i64, %61 : i64
    %63 = arith.muli %62, %c-1_i64 : i64
    %64 = arith.addi %59, %63 : i64
    %65 = arith.muli %1, %c-1_i64 : i64
    %66 = arith.addi %65, %41 : i64
    %67 = arith.maxsi %c0_i64, %66 : i64
    %68 = arith.minsi %c1_i64, %67 : i64
    %69 = arith.muli %68, %c-1_i64 : i64
    %70 = arith.addi %c1_i64, %69 : i64
    %71 = arith.muli %41, %c-1_i64 : i64
    %72 = arith.addi %1, %71 : i64
    %73 = arith.maxsi %c0_i64, %72 : i64
    %74 = arith.minsi %c1_i64, %73 : i64
    %75 = arith.muli %74, %c-1_i64 : i64
    %76 = arith.addi %70, %75 : i64
    %77 = arith.maxsi %64, %76 : i64
    %c0_i64_12 = arith.constant 0 : i64
    %78 = arith.cmpi ne, %77, %c0_i64_12 : i64
    cf.assert %78, "onnx.Add 'head/add': shapes [?, 5] and [?, 5] do not broadcast"
    %79 = arith.index_cast %41 : i64 to index
    %80 = tensor.empty(%79) : tensor<?x5xf32>
    %81 = linalg.generic {indexing_maps = [#map11], iterator_types = ["parallel", "parallel"]} outs(%80 : tensor<?x5xf32>) {
    ^bb0(%out: f32):
      %103 = linalg.index 0 : index
      %104 = arith.index_cast %103 : index to i64
      %105 = arith.muli %104, %29 : i64
      %106 = arith.index_cast %105 : i64 to index
      %107 = linalg.index 1 : index
      %108 = arith.index_cast %107 : index to i64
      %109 = arith.index_cast %108 : i64 to index
      %extracted = tensor.extract %26[%106, %109] : tensor<?x5xf32>
      %110 = arith.muli %104, %57 : i64
      %111 = arith.index_cast %110 : i64 to index
      %112 = arith.index_cast %108 : i64 to index
      %extracted_17 = tensor.extract %arg1[%111, %112] : tensor<?x5xf32>
      %113 = arith.addf %extracted, %extracted_17 : f32
      linalg.yield %113 : f32
    } -> tensor<?x5xf32>
    %cst_13 = arith.constant dense<[[5.000000e-01, -3.125000e-01, 5.000000e-01], [-4.375000e-01, 1.250000e-01, 6.250000e-02], [4.375000e-01, -1.875000e-01, 4.375000e-01], [1.875000e-01, 4.375000e-01, -3.125000e-01], [2.500000e-01, 5.000000e-01, -5.000000e-01]]> : tensor<5x3xf32>
    %82 = arith.index_cast %41 : i64 to index
    %83 = tensor.empty(%82) : tensor<?x3xf32>
    %cst_14 = arith.constant 0.000000e+00 : f32
    %84 = linalg.fill ins(%cst_14 : f32) outs(%83 : tensor<?x3xf32>) -> tensor<?x3xf32>
    %85 = linalg.generic {indexing_maps = [#map8, #map9, #map10], iterator_types = ["parallel", "parallel", "reduction"]} ins(%81, %cst_13 : tensor<?x5xf32>, tensor<5x3xf32>) outs(%84 : tensor<?x3xf32>) {
    ^bb0(%in: f32, %in_17: f32, %out: f32):
      %103 = arith.mulf %in, %in_17 : f32
      %104 = arith.addf %out, %103 : f32
      linalg.yield %104 : f32
    } -> tensor<?x3xf32>
    %86 = arith.index_cast %41 : i64 to index
    %87 = tensor.empty(%86) : tensor<?x1xf32>
    %cst_15 = arith.constant 0xFF800000 : f32
    %88 = linalg.fill ins(%cst_15 : f32) outs(%87 : tensor<?x1xf32>) -> tensor<?x1xf32>
    %89 = linalg.generic {indexing_maps = [#map8, #map10], iterator_types = ["parallel", "parallel", "reduction"]} ins(%85 : tensor<?x3xf32>) outs(%88 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %103 = arith.maximumf %out, %in : f32
      linalg.yield %103 : f32
    } -> tensor<?x1xf32>
    %90 = arith.index_cast %41 : i64 to index
    %91 = tensor.empty(%90) : tensor<?x3xf32>
    %92 = linalg.generic {indexing_maps = [#map11, #map13, #map11], iterator_types = ["parallel", "parallel"]} ins(%85, %89 : tensor<?x3xf32>, tensor<?x1xf32>) outs(%91 : tensor<?x3xf32>) {
    ^bb0(%in: f32, %in_17: f32, %out: f32):
      %103 = arith.subf %in, %in_17 : f32
      linalg.yield %103 : f32
    } -> tensor<?x3xf32>
    %93 = arith.index_cast %41 : i64 to index
    %94 = tensor.empty(%93) : tensor<?x3xf32>
    %95 = linalg.generic {indexing_maps = [#map11, #map11], iterator_types = ["parallel", "parallel"]} ins(%92 : tensor<?x3xf32>) outs(%94 : tensor<?x3xf32>) {
    ^bb0(%in: f32, %out: f32):
      %103 = math.exp %in : f32
      linalg.yield %103 : f32
    } -> tensor<?x3xf32>
    %96 = arith.index_cast %41 : i64 to index
    %97 = tensor.empty(%96) : tensor<?x1xf32>
    %cst_16 = arith.constant 0.000000e+00 : f32
    %98 = linalg.fill ins(%cst_16 : f32) outs(%97 : tensor<?x1xf32>) -> tensor<?x1xf32>
    %99 = linalg.generic {indexing_maps = [#map8, #map10], iterator_types = ["parallel", "parallel", "reduction"]} ins(%95 : tensor<?x3xf32>) outs(%98 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %103 = arith.addf %out, %in : f32
      linalg.yield %103 : f32
    } -> tensor<?x1xf32>
    %100 = arith.index_cast %41 : i64 to index
    %101 = tensor.empty(%100) : tensor<?x3xf32>
    %102 = linalg.generic {indexing_maps = [#map11, #map13, #map11], iterator_types = ["parallel", "parallel"]} ins(%95, %99 : tensor<?x3xf32>, tensor<?x1xf32>) outs(%101 : tensor<?x3xf32>) {
    ^bb0(%in: f32, %in_17: f32, %out: f32):
      %cst_18 = arith.constant 1.000000e+00 : f32
      %103 = arith.divf %cst_18, %in_17 : f32
      %104 = arith.mulf %in, %103 : f32
      linalg.yield %104 : f32
    } -> tensor<?x3xf32>
    return %102 : tensor<?x3xf32>
  }
}

