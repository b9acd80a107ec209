"""Runs redcheck on MLIR's own tests, from a checkout of llvm-project."""

import argparse
import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

from bench.tools import REDCHECK, find_llvm_tool, run_command

# Each entry is a glob pattern under test/Integration and the targets to run those files on.
INTEGRATION_TESTS = [
    ("GPU/CUDA/all-reduce-*.mlir", ["cuda", "interp"]),
    ("GPU/CUDA/multiple-all-reduce.mlir", ["cuda", "interp"]),
    ("GPU/CUDA/shuffle.mlir", ["cuda", "interp"]),
    ("GPU/Vulkan/add[fi].mlir", ["vulkan"]),
    ("GPU/Vulkan/mulf.mlir", ["vulkan"]),
    ("GPU/Vulkan/subf.mlir", ["vulkan"]),
    ("Dialect/Vector/CPU/reductions-[fi][36][24].mlir", ["interp"]),
    ("Dialect/Standard/CPU/*.mlir", ["interp"]),
]
FILE_TIMEOUT_SECONDS = 600


def run_integration_test(test: Path, target: str) -> bool:
    entry = "entry" if "-e entry" in test.read_text() else "main"
    execution = run_command(REDCHECK, "run", test, "--target", target, "--entry", entry)
    filecheck = run_command(find_llvm_tool("FileCheck"), test, stdin=execution.stdout)
    if execution.returncode or filecheck.returncode:
        print(f"{test} on {target}: {execution.stderr}{filecheck.stderr}")
    return not execution.returncode and not filecheck.returncode


def run_integration_tests(test_directory: Path) -> bool:
    results = [
        run_integration_test(test, target)
        for pattern, targets in INTEGRATION_TESTS
        for test in sorted((test_directory / "Integration").glob(pattern))
        for target in targets
    ]
    print(f"integration tests: {sum(results)} of {len(results)} runs pass")
    return bool(results) and all(results)


def check_dialect_tests(test_directory: Path, pipeline: str) -> bool:
    """Returns False if there are no test files, or if redcheck crashes or hangs on one."""
    totals: Counter[str] = Counter()
    skip_reasons: Counter[str] = Counter()
    for test in sorted(
        file
        for name in ("Affine", "SCF")
        for file in (test_directory / "Dialect" / name).rglob("*.mlir")
    ):
        command = [REDCHECK, "check", str(test), "--json", "--pipeline", pipeline]
        result = subprocess.run(
            command, capture_output=True, text=True, check=False, timeout=FILE_TIMEOUT_SECONDS
        )
        totals["files"] += 1
        summary = json.loads(result.stdout or "{}")
        verdicts = {case["verdict"] for case in summary.get("cases", [])}
        verdicts |= {finding["kind"] for finding in summary.get("findings", [])}
        if result.returncode not in range(4) or "internal-error" in verdicts:
            totals["crashes"] += 1
            print(f"{test}: redcheck crashed or hung")
        # The JSON output omits unreadable programs; they are reported only on standard error.
        totals["unreadable programs"] += result.stderr.count("redcheck: error")
        totals["functions"] += summary.get("functions", 0)
        totals["judged"] += summary.get("judged_functions", 0)
        for case in summary.get("cases", []):
            for reason in case["skipped_functions"].values():
                skip_reasons[re.sub(r" at \d+:\d+|@\S+|-?\d+|<.*", "", reason)] += 1
            if case["verdict"] in ("miscompile", "invalid-ir", "crash", "hang"):
                totals["findings"] += 1
                print(f"{case['name']}: {case['verdict']} by {case['pass']}: {case['message']}")
    print(f"dialect tests with {pipeline}: {dict(totals)}")
    for reason, count in skip_reasons.most_common(12):
        print(f"  {count} not judged: {reason}")
    return totals["files"] > 0 and not totals["crashes"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mlir", type=Path, help="the mlir directory of llvm-project")
    parser.add_argument(
        "--pipeline", default="canonicalize", help="the pass pipeline to check on the dialect tests"
    )
    options = parser.parse_args()
    test_directory = options.mlir / "test"
    results = [
        run_integration_tests(test_directory),
        check_dialect_tests(test_directory, options.pipeline),
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
