"""Measures the reproducers of a campaign on upstream passes, and compares with mlir-reduce."""

import argparse
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from bench.tools import REDCHECK, find_llvm_tool, run_command, run_redcheck_json

MLIR_REDUCE_TIMEOUT_SECONDS = 120

# mlir-reduce treats exit status 1 as "interesting". The script matches the JSON output with grep
# because starting an interpreter for each candidate would inflate mlir-reduce's time.
INTERESTINGNESS_TEST = """#!/bin/sh
output=$({check_command} "$1")
contains() {{ printf '%s' "$output" | tr -d ' ' | grep -qF "$1"; }}
! {{ contains {verdict_field} && contains {pass_field}; }}
"""


def is_valid_reproducer(finding: Any) -> bool:
    """Returns True if the reproducer of `finding` fails again and has no undefined behavior."""
    command = (REDCHECK, "check", finding["reproducer"])
    without_passes = run_command(*command, "--pipeline", "builtin.module()", "--target", "interp")
    return run_command(*command).returncode == 1 and without_passes.returncode == 0


def count_ops(path: Path) -> int:
    generic_ir = run_command(find_llvm_tool("mlir-opt"), path, "--mlir-print-op-generic").stdout
    return len(re.findall(r'"(?!builtin\.module|func\.func)\w+\.[\w.]+"\(', generic_ir))


def write_interestingness_test(path: Path, finding: Any, pipeline: str) -> None:
    """Writes a script that exits with 1 if a program has the verdict and pass of `finding`."""
    path.write_text(
        INTERESTINGNESS_TEST.format(
            check_command=shlex.join([REDCHECK, "check", "--json", "--pipeline", pipeline]),
            verdict_field=shlex.quote(f'"verdict":"{finding["kind"]}"'),
            pass_field=shlex.quote(f'"pass":"{finding["pass"]}"'.replace(" ", "")),
        )
    )
    path.chmod(0o755)


def compare_shrinkers(seed: int, finding: Any, directory: Path) -> str | None:
    """Shrinks the first case of `finding` with redcheck and mlir-reduce, and returns a table row.

    Both tools receive the generated function as text. Returns None if `redcheck check` does not
    reproduce the finding from that text.
    """
    case = run_redcheck_json("gen", "--seed", seed, "--case", finding["first_case"])
    source = directory / "case.mlir"
    source.write_text(case["program"].split("\n}\n")[0] + "\n}\n")
    test_script = directory / "test.sh"
    write_interestingness_test(test_script, finding, case["pipeline"])
    if run_command(test_script, source).returncode != 1:
        return None

    start = time.monotonic()
    redcheck_op_count = run_redcheck_json("shrink", source, "--pipeline", case["pipeline"])["ops"]
    redcheck_seconds = time.monotonic() - start

    reduced = directory / "reduced.mlir"
    reduced.unlink(missing_ok=True)
    start = time.monotonic()
    subprocess.run(
        [
            "timeout",
            str(MLIR_REDUCE_TIMEOUT_SECONDS),
            find_llvm_tool("mlir-reduce"),
            source,
            f"--reduction-tree=traversal-mode=0 test={test_script}",
            "-o",
            reduced,
        ],
        capture_output=True,
        check=False,
    )
    mlir_reduce_seconds = time.monotonic() - start
    has_output = reduced.exists() and reduced.stat().st_size > 0
    mlir_reduce_op_count = count_ops(reduced) if has_output else "no output"
    return (
        f"| {finding['kind']} by {finding['pass']} | {count_ops(source)}"
        f" | {redcheck_op_count} | {redcheck_seconds:.2f}"
        f" | {mlir_reduce_op_count} | {mlir_reduce_seconds:.2f} |"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cases", type=int, default=20_000)
    parser.add_argument(
        "--compared", type=int, default=10, help="the number of findings to give to mlir-reduce"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as output_directory:
        findings = run_redcheck_json(
            *("fuzz", "--seed", options.seed, "--cases", options.cases),
            *("--target", "interp", "--out", output_directory),
        )["findings"]
        deterministic = [finding for finding in findings if not finding["flaky"]]
        invalid_ids = [
            finding["id"] for finding in deterministic if not is_valid_reproducer(finding)
        ]
        print(
            f"{len(findings)} findings, {len(deterministic)} not flaky;"
            f" invalid reproducers: {invalid_ids}"
        )
        for key in ("ops", "shrink_seconds"):
            values = [finding[key] for finding in deterministic]
            print(f"{key}: median {statistics.median(values):.2f}, maximum {max(values):.2f}")
        print("| Failure | Ops before | redcheck: ops | seconds | mlir-reduce: ops | seconds |")
        print("|---|--:|--:|--:|--:|--:|")
        rows = (
            compare_shrinkers(options.seed, finding, Path(output_directory))
            for finding in deterministic
        )
        for _, row in zip(range(options.compared), filter(None, rows), strict=False):
            print(row, flush=True)
    return 1 if invalid_ids else 0


if __name__ == "__main__":
    sys.exit(main())
