#!/usr/bin/env python3
"""Tests for `git bisect run` whether a compiler has the bug in a reproducer.

    git bisect run bisect_run.py bug.mlir --opt build/bin/mlir-opt --build 'ninja -C build mlir-opt'

A commit is skipped if it does not build, cannot parse the reproducer, or fails with a verdict
that the reproducer does not expect. Other options are forwarded to `redcheck check`.
"""

import argparse
import json
import re
import subprocess
import sys
import traceback
from pathlib import Path
from typing import NoReturn

# `git bisect run` defines these exit statuses.
GOOD, BAD, SKIP, ABORT = 0, 1, 125, 128


class BisectArgumentParser(argparse.ArgumentParser):
    """Aborts the bisection on a usage error, since git treats argparse's status 2 as BAD."""

    def error(self, message: str) -> NoReturn:
        self.exit(ABORT, f"{self.format_usage()}{self.prog}: error: {message}\n")


def main() -> int:
    parser = BisectArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("reproducer", type=Path)
    parser.add_argument("--build", help="a shell command that builds the compiler")
    parser.add_argument(
        "--find-fix",
        action="store_true",
        help="search for the fix: mark commits without the bug as bad",
    )
    parser.add_argument("--redcheck", default="redcheck")
    options, check_arguments = parser.parse_known_args()
    header = re.search(rb"^// expect:(.*)", options.reproducer.read_bytes(), re.MULTILINE)
    expected_verdicts = set(re.findall(r"=([\w-]+)", header[1].decode() if header else "")) - {
        "pass"
    }

    if options.build and subprocess.run(options.build, shell=True, check=False).returncode:
        return SKIP
    command = [options.redcheck, "check", str(options.reproducer), "--json", *check_arguments]
    result = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    verdicts = (
        {case["verdict"] for case in json.loads(result.stdout)["cases"]} if result.stdout else set()
    )
    print(f"redcheck verdicts: {', '.join(sorted(verdicts)) or 'none'}")
    if result.returncode == 0 and verdicts == {"pass"}:
        return BAD if options.find_fix else GOOD
    if verdicts & expected_verdicts or (result.returncode == 1 and not expected_verdicts):
        return GOOD if options.find_fix else BAD
    return SKIP


if __name__ == "__main__":
    try:
        sys.exit(main())
    except OSError as error:
        print(f"bisect_run.py: {error}", file=sys.stderr)
        sys.exit(ABORT)
    except Exception:
        traceback.print_exc()
        sys.exit(ABORT)
