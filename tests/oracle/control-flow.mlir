// The expected values are derived from the op documentation. Both the interpreter and the JIT must
// produce them.
// RUN: redcheck run %s | FileCheck %s
// RUN: redcheck run %s --target cpu | FileCheck %s

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  %minus7 = arith.constant -7 : index

  // All iter_args are updated simultaneously.
  // CHECK: 2
  %swapped:2 = scf.for %i = %c0 to %c7 step %c1 iter_args(%a = %c1, %b = %c2) -> (index, index) {
    scf.yield %b, %a : index, index
  }
  vector.print %swapped#0 : index

  // CHECK-NEXT: 3
  %from = arith.constant 100 : i8
  %to = arith.constant 160 : i8
  %by = arith.constant 20 : i8
  %iterations = scf.for unsigned %i = %from to %to step %by iter_args(%n = %c0) -> index : i8 {
    %next = index.add %n, %c1
    scf.yield %next : index
  }
  vector.print %iterations : index

  // CHECK-NEXT: 8
  %power = scf.while (%x = %c1) : (index) -> index {
    %small = index.cmp slt(%x, %c7)
    scf.condition(%small) %x : index
  } do {
  ^bb0(%x: index):
    %twice = index.mul %x, %c2
    scf.yield %twice : index
  }
  vector.print %power : index

  // CHECK-NEXT: 2
  %case = scf.index_switch %c7 -> index
  case 1 { scf.yield %c1 : index }
  case 7 { scf.yield %c2 : index }
  default { scf.yield %c0 : index }
  vector.print %case : index

  // CHECK-NEXT: 7
  %branched = scf.execute_region -> index {
    cf.switch %by : i8, [default: ^out(%c0 : index), 20: ^out(%c7 : index)]
  ^out(%x: index):
    scf.yield %x : index
  }
  vector.print %branched : index

  // -7 mod 4 = 1, -7 floordiv 2 = -4 and -7 ceildiv 2 = -3.
  // CHECK-NEXT: 57
  %mixed = affine.apply affine_map<()[x] -> (x mod 4 * 100 + x floordiv 2 * 10 + x ceildiv 2)>()[%minus7]
  vector.print %mixed : index

  // CHECK-NEXT: 5
  %digits:2 = affine.delinearize_index %c7 into (3, 3) : index, index
  %reversed = affine.linearize_index [%digits#1, %digits#0] by (3, 3) : index
  vector.print %reversed : index

  // For i = 2, 5 and j = 0, 1, i + j is 2, 3, 5, 6. Only the even values are summed.
  // CHECK-NEXT: 8
  %sum = affine.parallel (%i, %j) = (max(-1, 2), 0) to (min(9, symbol(%c7)), 2) step (3, 1) reduce ("addi") -> i64 {
    %x = affine.if affine_set<(i, j) : ((i + j) mod 2 == 0)>(%i, %j) -> index {
      %both = index.add %i, %j
      affine.yield %both : index
    } else {
      affine.yield %c0 : index
    }
    %term = index.casts %x : index to i64
    affine.yield %term : i64
  }
  vector.print %sum : i64

  // CHECK-NEXT: 9
  %buffer = memref.alloca() : memref<i64>
  %zero = arith.constant 0 : i64
  memref.store %zero, %buffer[] : memref<i64>
  scf.forall (%i) = (1) to (6) step (2) {
    %x = index.casts %i : index to i64
    %old = memref.atomic_rmw addi %x, %buffer[] : (i64, memref<i64>) -> i64
  }
  %total = memref.load %buffer[] : memref<i64>
  vector.print %total : i64
  return
}
