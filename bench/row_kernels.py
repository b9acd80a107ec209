"""Generates row reductions in several loop structures, with an optional injected fault."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass

ROW_COUNT = 3
TILE_SIZE = 48
THREAD_COUNT = 64
NEGATIVE_INFINITY = {"f32": "0xFF800000", "f16": "0xFC00", "bf16": "0xFF80"}

# A State holds the SSA values of a partial result: one value, or a value and its index for argmax.
State = list[str]


@dataclass(frozen=True)
class Variant:
    operation: str
    element_type: str
    # This is a decimal integer, or "?" for a dynamic dimension.
    column_count: str
    structure: str = "serial"
    fault: str = ""

    def __str__(self) -> str:
        size = self.column_count.replace("?", "dynamic")
        parts = [self.operation, self.element_type, size, self.structure, self.fault]
        return "-".join(filter(None, parts))


@dataclass
class Reduction:
    types: list[str]
    identity: State
    load_term: Callable[[str], State]
    combine: Callable[[State, State], State]
    fault: str


class KernelWriter:
    """Emits the function @kernel for one variant."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.type = variant.element_type
        self.is_float = self.type != "i32"
        self.matrix_type = f"memref<{ROW_COUNT}x{variant.column_count}x{self.type}>"
        self.lines: list[str] = []
        self.shared_arrays: list[str] = []
        self.ssa_names = (f"%v{index}" for index in itertools.count())

    def emit_op(self, expression: str) -> str:
        name = next(self.ssa_names)
        self.lines.append(f"{name} = {expression}")
        return name

    def emit_index(self, value: int) -> str:
        return self.emit_op(f"arith.constant {value} : index")

    def emit_index_op(self, name: str, left: str, right: str | int) -> str:
        operand = self.emit_index(right) if isinstance(right, int) else right
        return self.emit_op(f"arith.{name} {left}, {operand} : index")

    def emit_constant(self, value: int) -> str:
        return self.emit_op(f"arith.constant {value}{'.0' * self.is_float} : {self.type}")

    def emit_arithmetic(self, name: str, left: str, right: str) -> str:
        suffix = "f" if self.is_float else "i"
        return self.emit_op(f"arith.{name}{suffix} {left}, {right} : {self.type}")

    def emit_load(self, matrix: str, column: str) -> str:
        row = "%c0" if self.variant.fault == "reads-row-0" else "%row"
        value = self.emit_op(f"memref.load {matrix}[{row}, {column}] : {self.matrix_type}")
        if self.variant.fault != "narrows-terms":
            return value
        narrow_type, casts = (
            ("f16", ("truncf", "extf")) if self.is_float else ("i16", ("trunci", "extsi"))
        )
        value = self.emit_op(f"arith.{casts[0]} {value} : {self.type} to {narrow_type}")
        return self.emit_op(f"arith.{casts[1]} {value} : {narrow_type} to {self.type}")

    def make_sum(self, load_term: Callable[[str], str]) -> Reduction:
        fault = self.variant.fault
        return Reduction(
            [self.type],
            [self.emit_constant(int(fault == "wrong-identity"))],
            lambda column: [load_term(column)],
            lambda left, right: [self.emit_arithmetic("add", left[0], right[0])],
            fault,
        )

    def emit_max_identity(self, fault: str) -> str:
        """Emits the identity of a maximum, or 0 if `fault` requires it."""
        if fault in ("wrong-identity", "unsigned"):
            return self.emit_constant(0)
        return self.emit_op(
            f"arith.constant {NEGATIVE_INFINITY.get(self.type, -(2**31))} : {self.type}"
        )

    def make_max(self, fault: str) -> Reduction:
        name = "maximumf" if self.is_float else "maxui" if fault == "unsigned" else "maxsi"
        return Reduction(
            [self.type],
            [self.emit_max_identity(fault)],
            lambda column: [self.emit_load("%x", column)],
            lambda left, right: [self.emit_op(f"arith.{name} {left[0]}, {right[0]} : {self.type}")],
            fault,
        )

    def make_argmax(self) -> Reduction:
        fault = self.variant.fault
        greater_predicate = (
            "cmpf ogt" if self.is_float else "cmpi ugt" if fault == "unsigned" else "cmpi sgt"
        )
        equal_predicate = "cmpf oeq" if self.is_float else "cmpi eq"
        earlier_predicate = "cmpi sgt" if fault == "last-tie-wins" else "cmpi slt"
        types = [self.type, "index"]

        def combine(left: State, right: State) -> State:
            is_greater = self.emit_op(
                f"arith.{greater_predicate}, {right[0]}, {left[0]} : {self.type}"
            )
            is_equal = self.emit_op(f"arith.{equal_predicate}, {right[0]}, {left[0]} : {self.type}")
            is_earlier = self.emit_op(f"arith.{earlier_predicate}, {right[1]}, {left[1]} : index")
            is_earlier_tie = self.emit_op(f"arith.andi {is_equal}, {is_earlier} : i1")
            selects_right = self.emit_op(f"arith.ori {is_greater}, {is_earlier_tie} : i1")
            return self.emit_select(selects_right, right, left, types)

        def load_term(column: str) -> State:
            return [self.emit_load("%x", column), column]

        return Reduction(types, [self.emit_max_identity(fault), "%c0"], load_term, combine, fault)

    def emit_select(
        self, condition: str, if_true: State, if_false: State, types: list[str]
    ) -> State:
        return [
            self.emit_op(f"arith.select {condition}, {true_value}, {false_value} : {type_name}")
            for true_value, false_value, type_name in zip(if_true, if_false, types, strict=True)
        ]

    def emit_loop(
        self, reduction: Reduction, bounds: tuple[str, str, int], get_term: Callable[[str], State]
    ) -> State:
        """Emits a loop that reduces `get_term(index)` over `bounds`: (lower, upper, step)."""
        step = self.emit_index(bounds[2])
        result, index = next(self.ssa_names), next(self.ssa_names)
        state = [next(self.ssa_names) for _ in reduction.types]
        arguments = ", ".join(map(" = ".join, zip(state, reduction.identity, strict=True)))
        types = ", ".join(reduction.types)
        self.lines.append(
            f"{result}:{len(state)} = scf.for {index} = {bounds[0]} to {bounds[1]} step {step}"
            f" iter_args({arguments}) -> ({types}) {{"
        )
        combined = reduction.combine(state, get_term(index))
        self.lines += [f"scf.yield {', '.join(combined)} : {types}", "}"]
        return [f"{result}#{index}" for index in range(len(state))]

    def emit_term(self, reduction: Reduction, column: str) -> State:
        term = reduction.load_term(column)
        if reduction.fault != "skips-one":
            return term
        skipped_column = self.emit_index_op("divui", self.emit_index_op("muli", "%size", 5), 7)
        is_skipped = self.emit_op(f"arith.cmpi eq, {column}, {skipped_column} : index")
        return self.emit_select(is_skipped, reduction.identity, term, reduction.types)

    def emit_block_reduction(self, reduction: Reduction, partial_result: State) -> State:
        """Combines the partial results of all threads through workgroup memory."""
        arrays = []
        for value, type_name in zip(partial_result, reduction.types, strict=True):
            array = next(self.ssa_names)
            array_type = f"memref<{THREAD_COUNT}x{type_name}, #gpu.address_space<workgroup>>"
            arrays.append((array, array_type))
            self.shared_arrays.append(f"{array} : {array_type}")
            self.lines.append(f"memref.store {value}, {array}[%thread] : {array_type}")
        if reduction.fault != "no-barrier":
            self.lines.append("gpu.barrier")
        partial_count = self.emit_index(32 if reduction.fault == "one-warp" else THREAD_COUNT)
        return self.emit_loop(
            reduction,
            ("%c0", partial_count, 1),
            lambda thread: [
                self.emit_op(f"memref.load {name}[{thread}] : {type_name}")
                for name, type_name in arrays
            ],
        )

    def emit_reduction(self, reduction: Reduction) -> State:
        fault = reduction.fault
        lower = self.emit_index(int(fault == "skips-first"))
        name, operand = {
            "skips-last": ("subi", 1),
            "first-half": ("divui", 2),
            "first-1024": ("minsi", 1024),
        }.get(fault, ("addi", 0))
        upper = self.emit_index_op(name, "%size", operand)
        if fault == "drops-tail":
            upper = self.emit_index_op("subi", upper, self.emit_index_op("remsi", upper, TILE_SIZE))

        def emit_range(start: str, end: str, step: int) -> State:
            return self.emit_loop(
                reduction, (start, end, step), lambda column: self.emit_term(reduction, column)
            )

        def emit_tile(start: str) -> State:
            end = self.emit_index_op("addi", start, TILE_SIZE + (fault == "tiles-overlap"))
            return emit_range(start, self.emit_index_op("minsi", end, upper), 1)

        def emit_lane(lane: str, lane_count: int) -> State:
            return emit_range(self.emit_index_op("addi", lower, lane), upper, lane_count)

        match self.variant.structure:
            case "reversed":
                last = self.emit_index_op("subi", self.emit_index_op("addi", lower, upper), 1)
                return self.emit_loop(
                    reduction,
                    (lower, upper, 1),
                    lambda index: self.emit_term(
                        reduction, self.emit_index_op("subi", last, index)
                    ),
                )
            case "tiled":
                return self.emit_loop(reduction, (lower, upper, TILE_SIZE), emit_tile)
            case "lanes":
                bounds = ("%c0", self.emit_index(4), 1)
                return self.emit_loop(reduction, bounds, lambda lane: emit_lane(lane, 4))
            case "gpu":
                return self.emit_block_reduction(reduction, emit_lane("%thread", THREAD_COUNT))
        return emit_range(lower, upper, 1)

    def emit_softmax(self) -> None:
        maximum = (
            self.emit_constant(0)
            if self.variant.fault == "no-shift"
            else self.emit_reduction(self.make_max(fault=""))[0]
        )

        def emit_exponential(column: str) -> str:
            shifted = self.emit_arithmetic("sub", self.emit_load("%x", column), maximum)
            return self.emit_op(f"math.exp {shifted} : {self.type}")

        total = self.emit_reduction(self.make_sum(emit_exponential))[0]
        step = self.emit_index(THREAD_COUNT if self.variant.structure == "gpu" else 1)
        first_column = "%thread" if self.variant.structure == "gpu" else "%c0"
        self.lines.append(f"scf.for %column = {first_column} to %size step {step} {{")
        quotient = self.emit_arithmetic("div", emit_exponential("%column"), total)
        self.lines += [f"memref.store {quotient}, %out[%row, %column] : {self.matrix_type}", "}"]

    def emit_row(self) -> str:
        """Emits the computation of one row, and returns the type of %out."""

        def emit_product(column: str) -> str:
            factors = self.emit_load("%x", column), self.emit_load("%y", column)
            return self.emit_arithmetic("mul", *factors)

        match self.variant.operation:
            case "softmax":
                self.emit_softmax()
                return self.matrix_type
            case "sum":
                reduction = self.make_sum(lambda column: self.emit_load("%x", column))
            case "dot":
                reduction = self.make_sum(emit_product)
            case "max":
                reduction = self.make_max(self.variant.fault)
            case _:
                reduction = self.make_argmax()
        result = self.emit_reduction(reduction)[-1]
        output_type = f"memref<{ROW_COUNT}x{reduction.types[-1]}>"
        thread = "%thread" if self.variant.structure == "gpu" else "%c0"
        is_first = self.emit_op(f"arith.cmpi eq, {thread}, %c0 : index")
        self.lines.append(
            f"scf.if {is_first} {{ memref.store {result}, %out[%row] : {output_type} }}"
        )
        return output_type

    def write_function(self) -> str:
        output_type = self.emit_row()
        inputs = ["%x", "%y"] if self.variant.operation == "dot" else ["%x"]
        parameters = "".join(f"{name}: {self.matrix_type}, " for name in inputs)
        prologue, epilogue = "scf.for %row = %c0 to %rows step %c1 {", "}"
        if self.variant.structure == "gpu":
            prologue = (
                "gpu.launch blocks(%row, %by, %bz) in (%gx = %rows, %gy = %c1, %gz = %c1)"
                " threads(%thread, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1)"
                f" workgroup({', '.join(self.shared_arrays)}) {{"
            )
            epilogue = "gpu.terminator\n}"
        return "\n".join(
            [
                f"func.func @kernel({parameters}%out: {output_type}) {{",
                "%c0 = arith.constant 0 : index",
                "%c1 = arith.constant 1 : index",
                f"%rows = arith.constant {ROW_COUNT} : index",
                f"%threads = arith.constant {THREAD_COUNT} : index",
                f"%size = memref.dim %x, %c1 : {self.matrix_type}",
                prologue,
                *self.lines,
                epilogue,
                "return\n}\n",
            ]
        )
