// Loops that the upstream conversions miscompile, or that are edge cases for the reference lowering.
// RUN: redcheck check %s --target cpu,openmp | grep '7 programs.*: 7 pass'
// RUN: redcheck check %s --target cuda,vulkan --emulate --min-judged 0 --json \
// RUN:   | %assert_json 'summary["verdicts"] == {"pass": 2, "unsupported": 5}' \
// RUN:     'all("launched no kernel" in case["message"] for case in summary["cases"] if case["verdict"] != "pass")'

// A remainder op must not be hoisted out of a loop that may have no iterations.
func.func @guarded_remainder(%n: index, %a: i32, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %b = arith.index_cast %n : index to i32
  %total = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%init) -> i32 {
    %remainder = arith.remui %a, %b : i32
    scf.reduce(%remainder : i32) {
    ^bb0(%x: i32, %y: i32):
      %sum = arith.addi %x, %y : i32
      scf.reduce.return %sum : i32
    }
  }
  return %total : i32
}

// -----

// The upper bound becomes a constant only by folding.
func.func @overflowing_range_i8(%init: i32, %term: i32) -> i32 {
  %lower = arith.constant -100 : i8
  %half = arith.constant 50 : i8
  %step = arith.constant 3 : i8
  %upper = arith.addi %half, %half : i8
  %total = scf.for %i = %lower to %upper step %step iter_args(%sum = %init) -> i32 : i8 {
    %next = arith.subi %term, %sum : i32
    scf.yield %next : i32
  }
  return %total : i32
}

// -----

func.func @unsigned_loop(%init: i32) -> i32 {
  %lower = arith.constant 100 : i8
  %upper = arith.constant 200 : i8
  %step = arith.constant 7 : i8
  %total = scf.for unsigned %i = %lower to %upper step %step iter_args(%sum = %init) -> i32 : i8 {
    %wide = arith.extui %i : i8 to i32
    %next = arith.addi %sum, %wide : i32
    scf.yield %next : i32
  }
  return %total : i32
}

// -----

func.func @two_column_sums(%m: memref<9x4xi32>, %sums: memref<4xi32>, %bits: memref<4xi32>) {
  affine.for %i = 0 to 9 {
    affine.for %j = 0 to 4 {
      %x = affine.load %m[%i, %j] : memref<9x4xi32>
      %sum = affine.load %sums[%j] : memref<4xi32>
      %new_sum = arith.addi %sum, %x : i32
      affine.store %new_sum, %sums[%j] : memref<4xi32>
      %partial = affine.load %bits[%j] : memref<4xi32>
      %new_bits = arith.xori %partial, %x : i32
      affine.store %new_bits, %bits[%j] : memref<4xi32>
    }
  }
  return
}

// -----

func.func @vector_load(%m: memref<40xi32>, %init: i32) -> i32 {
  %total = affine.for %i = 0 to 36 iter_args(%sum = %init) -> i32 {
    %vector = affine.vector_load %m[%i] : memref<40xi32>, vector<4xi32>
    %x = vector.reduction <add>, %vector : vector<4xi32> into i32
    %next = arith.addi %sum, %x : i32
    affine.yield %next : i32
  }
  return %total : i32
}

// -----

func.func @overflowing_range_i64(%init: i32, %term: i32) -> i32 {
  %lower = arith.constant -6000000000000000000 : i64
  %half = arith.constant 3000000000000000000 : i64
  %step = arith.constant 2500000000000000000 : i64
  %upper = arith.addi %half, %half : i64
  %total = scf.for %i = %lower to %upper step %step iter_args(%sum = %init) -> i32 : i64 {
    %next = arith.subi %term, %sum : i32
    scf.yield %next : i32
  }
  return %total : i32
}

// -----

// The identity of minimumf is infinity, which would be poison under the `ninf` flag.
func.func @finite_minimum(%m: memref<9xi8>) -> f32 {
  %init = arith.constant 50.0 : f32
  %result = affine.for %i = 0 to 9 iter_args(%min = %init) -> f32 {
    %x = affine.load %m[%i] : memref<9xi8>
    %float = arith.sitofp %x : i8 to f32
    %double = arith.addf %float, %float : f32
    %partial = arith.minimumf %min, %float fastmath<nnan,ninf> : f32
    %next = arith.minimumf %partial, %double fastmath<nnan,ninf> : f32
    affine.yield %next : f32
  }
  return %result : f32
}
