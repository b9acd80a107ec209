"""Locates and runs redcheck and the upstream LLVM tools that the benchmarks compare it with."""

import json
import os
import resource
import shutil
import subprocess
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")

ROOT = Path(__file__).resolve().parent.parent
REDCHECK = shutil.which("redcheck") or str(ROOT / "build" / "bin" / "redcheck")
FAULT_PLUGIN = ROOT / "build" / "lib" / "PlantedFaults.so"

LLVM_LOWERING_PASSES = (
    "convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,"
    "convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts"
)


@cache
def find_llvm_prefix() -> Path:
    """Returns the install prefix of the mlir-runner on PATH, or else that of Debian's LLVM 22."""
    runner = shutil.which("mlir-runner") or "/usr/lib/llvm-22/bin/x"
    return Path(runner).resolve().parent.parent


def find_llvm_tool(name: str) -> str:
    return str(find_llvm_prefix() / "bin" / name)


def run_command(*command: object, stdin: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [str(argument) for argument in command],
        input=stdin,
        capture_output=True,
        errors="backslashreplace",
        check=False,
    )


def run_redcheck_json(*arguments: object) -> Any:
    """Runs redcheck with `arguments` and `--json`, and returns the parsed output."""
    result = run_command(REDCHECK, *arguments, "--json")
    if not result.stdout:
        raise RuntimeError(result.stderr)
    return json.loads(result.stdout)


def run_stock_tools(program: str, pipeline: str = "builtin.module()") -> str | None:
    """Returns the output of `mlir-opt | mlir-runner`, or None if `pipeline` or `program` fails."""
    passes = pipeline.removeprefix("builtin.module(").removesuffix(")")
    all_passes = ",".join(filter(None, [passes, LLVM_LOWERING_PASSES]))
    lowering = run_command(
        find_llvm_tool("mlir-opt"), f"--pass-pipeline=builtin.module({all_passes})", stdin=program
    )
    if lowering.returncode != 0:
        return None
    libraries = ",".join(
        str(find_llvm_prefix() / "lib" / f"libmlir_{name}_utils.so")
        for name in ("runner", "c_runner")
    )
    execution = run_command(
        find_llvm_tool("mlir-runner"),
        "--entry-point-result=void",
        f"--shared-libs={libraries}",
        stdin=lowering.stdout,
    )
    return execution.stdout if execution.returncode == 0 else None


def measure_cpu_seconds(function: Callable[[], T]) -> tuple[float, T]:
    """Calls `function`, and returns the CPU time of its child processes and its result.

    The CPU time is the sum of user and system time.
    """

    def get_child_cpu_seconds() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = get_child_cpu_seconds()
    result = function()
    return get_child_cpu_seconds() - start, result


def get_core_count() -> int:
    return len(os.sched_getaffinity(0))
