"""Checks faulty and correct variants of row reductions with `redcheck check --reference`."""

import argparse
import itertools
import random
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bench.row_kernels import KernelWriter, Variant
from bench.tools import get_core_count, run_redcheck_json

OPERATIONS = ["sum", "dot", "max", "argmax", "softmax"]
ELEMENT_TYPES = ["f32", "f16", "bf16", "i32"]
COLUMN_COUNTS = ["100", "256", "1000", "4096", "?"]
STRUCTURES = ["reversed", "tiled", "lanes", "gpu"]
# Each of these faults applies to only one loop structure.
REQUIRED_STRUCTURES = {"tiles-overlap": "tiled", "one-warp": "gpu", "no-barrier": "gpu"}
FAILURE_VERDICTS = ("miscompile", "invalid-ir", "crash", "hang", "driver", "internal-error")


def list_faults(operation: str, element_type: str) -> list[str]:
    """Returns the faults that change the result of `operation` on some input."""
    faults = ["skips-first", "skips-last", "skips-one", "first-half", "first-1024", "drops-tail"]
    faults += ["wrong-identity", "reads-row-0", "one-warp", "no-barrier"]
    is_selection = operation in ("max", "argmax")
    conditions = {
        "tiles-overlap": not is_selection,
        "narrows-terms": element_type in ("f32", "i32"),
        "unsigned": is_selection and element_type == "i32",
        "last-tie-wins": operation == "argmax",
        "no-shift": operation == "softmax",
    }
    return faults + [fault for fault, applies in conditions.items() if applies]


def list_variants(seed: int) -> list[Variant]:
    """Returns a variant of random size per fault and per structure, for each operation and type."""
    rng = random.Random(seed)
    variants = []
    for operation, element_type in itertools.product(OPERATIONS, ELEMENT_TYPES):
        if (operation, element_type) == ("softmax", "i32"):
            continue
        for structure in STRUCTURES:
            variants.append(Variant(operation, element_type, rng.choice(COLUMN_COUNTS), structure))
        for fault in list_faults(operation, element_type):
            size = rng.choice(COLUMN_COUNTS[-2:] if fault == "first-1024" else COLUMN_COUNTS)
            structure = REQUIRED_STRUCTURES.get(fault) or rng.choice(["serial", *STRUCTURES])
            variants.append(Variant(operation, element_type, size, structure, fault))
    rng.shuffle(variants)
    return variants


def check_variant(variant: Variant, directory: Path) -> tuple[str, float]:
    """Checks `variant` against the serial loop nest, and returns the verdict and the seconds."""
    program, reference = directory / f"{variant}.mlir", directory / f"{variant}.reference.mlir"
    program.write_text(KernelWriter(variant).write_function())
    serial = Variant(variant.operation, variant.element_type, variant.column_count)
    reference.write_text(KernelWriter(serial).write_function())
    start = time.monotonic()
    case = run_redcheck_json("check", program, "--reference", reference)["cases"][0]
    if case["verdict"] != ("miscompile" if variant.fault else "pass"):
        print(f"{variant}: {case['verdict']} {case['message']}", flush=True)
    return case["verdict"], time.monotonic() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="the seed of the sizes and structures")
    parser.add_argument("--count", type=int, help="check only this many variants")
    parser.add_argument("--out", type=Path, help="keep the programs in this directory")
    options = parser.parse_args()
    variants = list_variants(options.seed)[: options.count]
    with (
        tempfile.TemporaryDirectory() as temporary_directory,
        ThreadPoolExecutor(get_core_count()) as pool,
    ):
        directory = options.out or Path(temporary_directory)
        directory.mkdir(parents=True, exist_ok=True)
        results = list(pool.map(lambda variant: check_variant(variant, directory), variants))
    faulty_verdicts: Counter[str] = Counter()
    correct_verdicts: Counter[str] = Counter()
    for variant, (verdict, _) in zip(variants, results, strict=True):
        (faulty_verdicts if variant.fault else correct_verdicts)[verdict] += 1
    false_positive_count = sum(correct_verdicts[verdict] for verdict in FAILURE_VERDICTS)
    seconds = sorted(duration for _, duration in results)
    print(
        f"faulty variants: {faulty_verdicts['miscompile']} of {faulty_verdicts.total()} detected;"
        f" {dict(faulty_verdicts)}"
    )
    print(
        f"correct variants: {false_positive_count} of {correct_verdicts.total()} give a finding;"
        f" {dict(correct_verdicts)}"
    )
    print(f"seconds per check: median {seconds[len(seconds) // 2]:.2f}, maximum {seconds[-1]:.1f}")
    return int(false_positive_count > 0)


if __name__ == "__main__":
    sys.exit(main())
