"""Measures fault localization with one faulty pass at a random index in a five-pass pipeline."""

import argparse
import random
import sys
import tempfile

from bench.tools import FAULT_PLUGIN, run_redcheck_json

# With DISABLED_FEATURES off, no generated program triggers a bug in these passes. A finding that
# is attributed to one of them is therefore a localization error.
CORRECT_PASSES = [
    "cse",
    "sccp",
    "inline",
    "lower-affine",
    "control-flow-sink",
    "scf-forall-to-for",
    "scf-for-to-while",
    "redcheck-portable-arith",
    "redcheck-promote-reductions{disjoint-args=true}",
    "redcheck-parallelize",
]
DISABLED_FEATURES = "narrow-counters,mixed-forms"
FAULTS = ["add-as-sub", "xor-as-or", "mul-as-add", "min-as-max", "crash", "invalid"]


def check_localization(seed: int, plugin: str, output_directory: str) -> bool:
    """Returns True if the pipeline for `seed` has findings, and all are attributed to `plant`."""
    rng = random.Random(seed)
    passes = rng.choices(CORRECT_PASSES, k=4)
    passes.insert(rng.randrange(5), f"plant{{faults={rng.choice(FAULTS)}}}")
    pipeline = ",".join(passes)
    # Retry with more cases, since none of the first 100 may contain the op that the fault changes.
    for case_count in (100, 1000):
        findings = run_redcheck_json(
            *("fuzz", "--seed", seed, "--cases", case_count, "--target", "interp"),
            *("--out", f"{output_directory}/{seed}", "--disable", DISABLED_FEATURES),
            *("--load-pass-plugin", plugin, "--pipeline", pipeline),
        )["findings"]
        if findings:
            break
    failing_passes = {finding["pass"] for finding in findings}
    if failing_passes != {"plant"}:
        print(
            f"seed {seed}, {pipeline}: expected failing pass 'plant', got {sorted(failing_passes)}"
        )
    return failing_passes == {"plant"}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--seed",
        type=int,
        default=1,
        help="the first pipeline's seed, incremented for each pipeline",
    )
    parser.add_argument("--pipelines", type=int, default=200)
    parser.add_argument("--load-pass-plugin", default=str(FAULT_PLUGIN))
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.pipelines)
    with tempfile.TemporaryDirectory() as output_directory:
        correct_count = sum(
            check_localization(seed, options.load_pass_plugin, output_directory) for seed in seeds
        )
    print(f"{correct_count} of {options.pipelines} faults are localized correctly")
    return 0 if correct_count >= 0.99 * options.pipelines else 1


if __name__ == "__main__":
    sys.exit(main())
