"""Times how long `fuzz` takes to detect each injected fault, and checks for false positives."""

import argparse
import statistics
import sys
import tempfile
import time

from bench.tools import FAULT_PLUGIN, run_redcheck_json

# The key is the stage after which the faults are injected; "" means before the first stage.
FAULTS = {
    "": """add-as-sub xor-as-or mul-as-add min-as-max maximumf-as-addf unsigned-as-signed
        nan-skipped floor-as-trunc unit-step zero-start short-of-long at-least-once negative-start
        signed-compare first-bound-only equality-as-inequality lost-init swapped-inits
        last-tie-wins narrow-total single-precision false-nsw hoisted-accumulator interchange
        reversed split-restarts split-off-stride""",
    "parallelize": "idle-threads-add-init reduce-under-guard leaked-cell floored-blocks",
    "map": "not-atomic subgroup-only leak no-copy",
    "expand": "no-barrier divergent-barrier unguarded-shuffle",
}
# These rewrites look like faults but are correct, so they must give no finding.
VALID_REWRITES = {
    "": "reassociate split reversed-sum unused-poison stored-twice",
    "parallelize": "mapped-sums",
}


def fuzz_with_fault(name: str, stage: str, arguments: list[object]) -> tuple[set[str], float]:
    """Returns the failing passes, and the wall time of the whole `fuzz` command in seconds."""
    with tempfile.TemporaryDirectory() as output_directory:
        start = time.monotonic()
        summary = run_redcheck_json(
            *("fuzz", "--fail-fast", "--out", output_directory),
            *("--pipeline", f"plant{{faults={name}}}"),
            *(["--after", stage] if stage else []),
            *arguments,
        )
    return {finding["pass"] for finding in summary["findings"]}, time.monotonic() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--target", default="interp")
    parser.add_argument("--time", default="10s")
    parser.add_argument("--load-pass-plugin", default=str(FAULT_PLUGIN))
    arguments: list[object] = [
        f"--{name.replace('_', '-')}={value}" for name, value in vars(parser.parse_args()).items()
    ]
    times = []
    error_count = 0
    for table, expected in ((FAULTS, {"plant"}), (VALID_REWRITES, set())):
        for stage, names in table.items():
            for name in names.split():
                failing_passes, seconds = fuzz_with_fault(name, stage, arguments)
                print(
                    f"{name}: failing passes {sorted(failing_passes)} in {seconds:.2f} s",
                    flush=True,
                )
                error_count += failing_passes != expected
                times += [seconds] if expected else []
    print(
        f"{len(times)} faults: median {statistics.median(times):.2f} s, maximum {max(times):.2f} s;"
        f" {error_count} missed or attributed to the wrong pass"
    )
    return 1 if error_count else 0


if __name__ == "__main__":
    sys.exit(main())
