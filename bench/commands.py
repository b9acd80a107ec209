"""Times the commands other than `fuzz`, at a typical input size and at ten times that size."""

import argparse
import json
import shutil
import sys
import tempfile
import time
from pathlib import Path

from bench.tools import FAULT_PLUGIN, REDCHECK, ROOT, find_llvm_tool, run_command

LOOP_TEMPLATE = """
  %s{next_index} = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %s{index}) -> i32 {{
    %x = memref.load %m[%i] : memref<?xi32>
    %r = arith.addi %sum, %x : i32
    scf.yield %r : i32
  }}"""
CONSTANTS = "%c0 = arith.constant 0 : index\n%c1 = arith.constant 1 : index"

C_SUM_PROGRAM = """#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
  long n = atol(argv[1]);
  int *m = malloc(n * sizeof(int));
  unsigned sum = 0;
  for (long i = 0; i < n; ++i) m[i] = i;
  for (long i = 0; i < n; ++i) sum += m[i];
  printf("%u\\n", sum);
}"""


def time_command(*command: object, repeat_count: int = 5) -> float:
    """Returns the minimum wall time of `command` over `repeat_count` runs, in seconds.

    Raises RuntimeError unless the exit status is 0 (success) or 1 (a finding).
    """
    times = []
    for _ in range(repeat_count):
        start = time.monotonic()
        result = run_command(*command)
        times.append(time.monotonic() - start)
        if result.returncode not in (0, 1):
            raise RuntimeError(f"{command} exited with status {result.returncode}: {result.stderr}")
    return min(times)


def write_file(path: Path, text: str) -> Path:
    path.write_text(text)
    return path


def make_loop_chain(loop_count: int, epilogue: str = "") -> str:
    """Returns a function of `loop_count` sum loops, each initialized with the previous sum."""
    body = "".join(
        LOOP_TEMPLATE.format(index=index, next_index=index + 1) for index in range(loop_count)
    )
    return f"""func.func @f(%m: memref<?xi32>, %s0: i32) -> i32 {{
  {CONSTANTS}
  %n = memref.dim %m, %c0 : memref<?xi32>{body}
  {epilogue or f"return %s{loop_count} : i32"}
}}"""


def make_fill_and_sum(element_count: int) -> str:
    return f"""func.func @main() -> i32 {{
  {CONSTANTS}
  %n = arith.constant {element_count} : index
  %s0 = arith.constant 0 : i32
  %m = memref.alloc(%n) : memref<?xi32>
  scf.for %i = %c0 to %n step %c1 {{
    %v = arith.index_cast %i : index to i32
    memref.store %v, %m[%i] : memref<?xi32>
  }}{LOOP_TEMPLATE.format(index=0, next_index=1)}
  return %s1 : i32
}}"""


def create_shards(directory: Path, shard_count: int) -> list[Path]:
    """Runs one shard, and returns `shard_count` copies, each with ten findings with unique ids."""
    original_shard = directory / "shard"
    arguments = ["fuzz", "--seed", 1, "--cases", 300 * shard_count, "--shard", f"0/{shard_count}"]
    run_command(REDCHECK, *arguments, "--target", "interp", "--out", original_shard)
    summary = json.loads((original_shard / "campaign.json").read_text())
    copies = []
    for shard_index in range(shard_count):
        copy = shutil.copytree(original_shard, directory / f"shard-{shard_index}")
        findings = [
            {**finding, "id": f"{finding['id']}-{shard_index}"}
            for finding in summary["findings"][:10]
        ]
        write_file(
            copy / "campaign.json",
            json.dumps({**summary, "shards": [shard_index], "findings": findings}),
        )
        copies.append(copy)
    return copies


def time_all_commands(directory: Path, scale: int) -> dict[str, float]:
    """Returns each benchmark's time in seconds, with input sizes multiplied by `scale`."""
    directory.mkdir()
    small_program = write_file(directory / "small.mlir", make_loop_chain(1))
    large_program = write_file(directory / "large.mlir", make_loop_chain(10 * scale))
    sum_program = write_file(directory / "data.mlir", make_fill_and_sum(1_000_000 * scale))
    epilogue = f"%w = arith.xori %s{10 * scale}, %s0 : i32\n  return %w : i32"
    xor_program = write_file(directory / "wrong.mlir", make_loop_chain(10 * scale, epilogue))
    fault_arguments = ["--load-pass-plugin", FAULT_PLUGIN]
    fault_arguments += ["--pipeline", "plant{faults=xor-as-or}"]
    cases = sorted((ROOT / "corpus/cases").glob("*.mlir"))[:100] * scale
    shards = create_shards(directory, 10 * scale)
    merged_directory = directory / "all"
    native_executable = directory / "sum"
    run_command(
        find_llvm_tool("clang"),
        "-O1",
        write_file(directory / "sum.c", C_SUM_PROGRAM),
        "-o",
        native_executable,
    )
    cse_arguments = ["--pipeline", "cse"]
    return {
        "mlir-opt, one loop": time_command(find_llvm_tool("mlir-opt"), small_program, "--cse"),
        "check, one loop": time_command(REDCHECK, "check", small_program, *cse_arguments),
        "check, 10 loops": time_command(REDCHECK, "check", large_program, *cse_arguments),
        "check on cuda, 10 loops": time_command(
            REDCHECK, "check", large_program, "--target", "cuda", "--emulate"
        ),
        "check, 10 passes": time_command(
            REDCHECK, "check", small_program, "--pipeline", ",".join(["cse"] * 10 * scale)
        ),
        "shrink, 10 loops": time_command(REDCHECK, "shrink", xor_program, *fault_arguments),
        "run, fill and sum 1M elements": time_command(REDCHECK, "run", sum_program),
        "C at clang -O1, fill and sum 1M elements": time_command(
            native_executable, 1_000_000 * scale
        ),
        "replay, 100 cases": time_command(REDCHECK, "replay", "--emulate", *cases, repeat_count=1),
        "merge, 10 shards of 10 findings": time_command(
            REDCHECK, "merge", *shards, "--out", merged_directory, repeat_count=1
        ),
        "report as HTML, 10 merged shards": time_command(
            REDCHECK, "report", merged_directory, "--format", "html"
        ),
    }


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as output_directory:
        base_times, scaled_times = (
            time_all_commands(Path(output_directory) / str(scale), scale) for scale in (1, 10)
        )
    print("| Command | Seconds | Seconds at ten times the size |\n|---|--:|--:|")
    for name, seconds in base_times.items():
        scaled_column = "" if "one loop" in name else f"{scaled_times[name]:.3f}"
        print(f"| {name} | {seconds:.3f} | {scaled_column} |")
    return 0


if __name__ == "__main__":
    sys.exit(main())
