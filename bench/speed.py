"""Compares the throughput of `redcheck fuzz` on each target with a baseline, on the same programs.

The baseline runs each case through `mlir-opt | mlir-runner`, once without and once with the
case's pipeline. It uses one input set and only the CPU, since it cannot run kernels without a GPU.
"""

import argparse
import re
import sys
import tempfile
from typing import Any

from bench.tools import find_llvm_tool, measure_cpu_seconds, run_redcheck_json, run_stock_tools

# Generated programs rarely trigger a bug in these passes.
CLEAN_PIPELINE = ["--pipeline", "func.func(cse,lower-affine,scf-for-to-while)"]
# With an empty pipeline, each case is regenerated until it contains a parallel reduction.
EMPTY_PIPELINE = ["--pipeline", "builtin.module()"]
INTERP = ["--target", "interp"]
EXTERNAL_OPT = ["--opt", find_llvm_tool("mlir-opt")]

# Each entry is a name, the `fuzz` arguments, and the number of cases per baseline program.
CAMPAIGNS: list[tuple[str, list[str], int]] = [
    ("interp, clean", [*INTERP, *CLEAN_PIPELINE], 200),
    ("interp, clean, one job", [*INTERP, *CLEAN_PIPELINE, "--jobs", "1"], 200),
    ("interp, pool", INTERP, 200),
    ("cuda, clean", ["--target", "cuda", "--emulate", *EMPTY_PIPELINE], 12),
    ("cuda, pool", ["--target", "cuda", "--emulate"], 12),
    ("vulkan, clean", ["--target", "vulkan", "--emulate", *EMPTY_PIPELINE], 5),
    ("vulkan, pool", ["--target", "vulkan", "--emulate"], 5),
    ("default targets, clean", ["--emulate", *EMPTY_PIPELINE], 5),
    ("default targets, pool", ["--emulate"], 30),
    ("cpu, clean", ["--target", "cpu", *CLEAN_PIPELINE], 10),
    ("openmp, clean", ["--target", "openmp", *EMPTY_PIPELINE], 5),
    ("interp with --opt, clean", [*INTERP, *CLEAN_PIPELINE, *EXTERNAL_OPT], 50),
    ("interp with --opt, pool", [*INTERP, *EXTERNAL_OPT], 20),
]


def measure_baseline_rate(seed: int, case_count: int) -> float:
    """Returns the number of programs that the baseline runs per CPU-second."""
    cases = [
        run_redcheck_json(
            "gen", "--seed", seed, "--case", case_index, "--target", "cpu", *CLEAN_PIPELINE
        )
        for case_index in range(case_count)
    ]
    seconds, _ = measure_cpu_seconds(
        lambda: [
            (run_stock_tools(case["program"]), run_stock_tools(case["program"], case["pipeline"]))
            for case in cases
        ]
    )
    return case_count / seconds


def run_campaign(seed: int, case_count: int, arguments: list[str]) -> tuple[float, Any]:
    """Returns the CPU time of the campaign in seconds, and its summary."""
    with tempfile.TemporaryDirectory() as output_directory:
        return measure_cpu_seconds(
            lambda: run_redcheck_json(
                "fuzz", "--seed", seed, "--cases", case_count, "--out", output_directory, *arguments
            )
        )


def count_checked_programs(summary: Any) -> int:
    """Returns a lower bound on the programs that were changed and compared, or made a pass fail.

    With no pass under test, counts the programs that ran a parallel reduction on each target.
    """
    if not summary["changed_by"]:
        return int(min(target["programs"] for target in summary["targets"].values()))
    pass_failure_count = sum(
        summary["verdicts"].get(kind, 0) for kind in ("crash", "hang", "invalid-ir")
    )
    skipped_count = sum(reason["count"] for reason in summary["not_judged"])
    return int(min(summary["changed"] + pass_failure_count, summary["programs"]) - skipped_count)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--programs", type=int, default=100, help="the number of programs that the baseline runs"
    )
    parser.add_argument(
        "--only", default="", help="run only the campaigns whose name matches this regex"
    )
    options = parser.parse_args()
    baseline_rate = measure_baseline_rate(options.seed, options.programs)
    print("| Campaign | Programs | Seconds | Per CPU-second | Speedup over baseline |")
    print("|---|--:|--:|--:|--:|")
    print(f"| baseline | {options.programs} | | {baseline_rate:.1f} | 1 |")
    size_histogram = None
    for name, arguments, case_multiplier in CAMPAIGNS:
        if not re.search(options.only, name):
            continue
        seconds, summary = run_campaign(options.seed, options.programs * case_multiplier, arguments)
        size_histogram = size_histogram or summary["program_ops"]
        checked_count = count_checked_programs(summary)
        rate = checked_count / seconds
        print(
            f"| {name} | {checked_count} | {summary['seconds']:.1f} | {rate:.1f}"
            f" | {rate / baseline_rate:.1f} |",
            flush=True,
        )
    print(f"programs by operation count: {size_histogram}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
