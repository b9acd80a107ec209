"""Checks that `redcheck run` and `mlir-opt | mlir-runner` give the same output.

The programs are generated for the `cpu` target, since upstream tools need a GPU to run a kernel.
"""

import argparse
import re
import sys
from concurrent.futures import ThreadPoolExecutor

from bench.tools import REDCHECK, get_core_count, run_command, run_redcheck_json, run_stock_tools


def remove_addresses(output: str) -> str:
    return re.sub(r"base@ = 0x[0-9a-f]+", "base@", output)


def check_agreement(case_index: int, gen_arguments: list[str]) -> bool:
    """Returns True if both tools give the same output for the program `case_index`."""
    case = run_redcheck_json("gen", "--case", case_index, "--target", "cpu", *gen_arguments)
    program = case["program"]
    expected = run_stock_tools(program)
    result = run_command(REDCHECK, "run", "-", stdin=program)
    matches = (
        expected is not None
        and result.returncode == 0
        and remove_addresses(expected) == remove_addresses(result.stdout)
    )
    if not matches:
        actual = result.stdout + result.stderr
        print(
            f"case {case_index}: mlir-runner printed {expected!r}, but redcheck printed {actual!r}"
        )
    return matches


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other options are forwarded to `redcheck gen`."
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--programs", type=int, default=500)
    options, gen_arguments = parser.parse_known_args()
    gen_arguments.append(f"--seed={options.seed}")
    with ThreadPoolExecutor(get_core_count()) as pool:
        match_count = sum(
            pool.map(lambda index: check_agreement(index, gen_arguments), range(options.programs))
        )
    print(f"{match_count} of {options.programs} agree")
    return 0 if match_count == options.programs else 1


if __name__ == "__main__":
    sys.exit(main())
