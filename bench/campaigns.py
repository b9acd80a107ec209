"""Runs redcheck's long self-test campaigns, and fails if any finds a new compiler bug."""

import argparse
import os
import re
import sys
import tempfile
from pathlib import Path

from bench.tools import run_redcheck_json

# A campaign is its label, case count, `redcheck fuzz` arguments and environment variables.
Campaign = tuple[str, int, list[str], dict[str, str]]

EMPTY_PIPELINE = ["--pipeline", "builtin.module()", "--emulate"]


def list_pass_campaigns() -> list[Campaign]:
    """Returns two campaigns for each redcheck pass: with disjoint and with aliased arguments.

    Each pass runs at the lowering stage that produces its input IR.
    """
    campaigns: list[Campaign] = []
    for aliased in (False, True):
        disjoint_args = f"disjoint-args={str(not aliased).lower()}"
        capabilities = (
            "capabilities=Int64,Float64,Int64Atomics,GroupNonUniform,GroupNonUniformShuffle"
        )
        for pipeline, arguments in [
            (f"apply-schedule{{{disjoint_args}}}", []),
            (f"promote-reductions{{{disjoint_args}}}", ["--strict-fp"]),
            (f"parallelize{{{disjoint_args}}}", []),
            ("parallel-to-gpu{block-size=12 max-blocks=3}", ["--after", "parallelize"]),
            ("expand-gpu-reductions{subgroup-size=8}", ["--after", "outline"]),
            (
                f"gpu-to-spirv{{{disjoint_args} subgroup-size=8 {capabilities}}}",
                ["--after", "expand"],
            ),
            (f"parallel-to-openmp{{{disjoint_args}}}", ["--after", "parallelize"]),
        ]:
            arguments += ["--target", "interp", "--subgroup-size", "8"]
            arguments += ["--pipeline", f"redcheck-{pipeline}", *(["--alias-args"] * aliased)]
            label = pipeline.split("{")[0] + ", overlapping" * aliased
            campaigns.append((label, 20_000 if aliased else 80_000, arguments, {}))
    return campaigns


def list_target_campaigns(lavapipe_icd_files: list[Path]) -> list[Campaign]:
    """Returns campaigns with no pass under test, which check each target's own lowering."""
    campaigns: list[Campaign] = [
        ("cpu", 100_000, ["--target", "cpu", *EMPTY_PIPELINE], {}),
        ("cuda", 20_000, ["--target", "cuda", *EMPTY_PIPELINE], {}),
        ("openmp", 20_000, ["--target", "openmp", *EMPTY_PIPELINE], {}),
    ]
    drivers = [{}, *({"VK_ICD_FILENAMES": str(path)} for path in lavapipe_icd_files)]
    vector_widths = (128, 256, 512)
    case_count = -(-20_000 // (len(drivers) * len(vector_widths)))
    for driver in drivers:
        for width in vector_widths:
            environment = {**driver, "LP_NATIVE_VECTOR_WIDTH": str(width)}
            label = f"vulkan, subgroups of {width // 32}"
            campaigns.append(
                (label, case_count, ["--target", "vulkan", *EMPTY_PIPELINE], environment)
            )
    return campaigns


def run_campaign(campaign: Campaign, seed: int, scale: float, output_directory: str) -> bool:
    """Prints a table row, and returns True if every finding is known or is a driver failure."""
    label, case_count, arguments, environment = campaign
    saved_environment = dict(os.environ)
    os.environ.update(environment)
    summary = run_redcheck_json(
        "fuzz",
        "--seed",
        seed,
        "--cases",
        round(case_count * scale),
        "--out",
        f"{output_directory}/{seed}",
        *arguments,
    )
    os.environ.clear()
    os.environ.update(saved_environment)
    for target in summary["targets"].values():
        label += "".join(f", {version}" for version in re.findall(r"Mesa [\d.]+", target["device"]))
    verdicts = ", ".join(f"{total} {verdict}" for verdict, total in summary["verdicts"].items())
    parallel_count = sum(target["programs"] for target in summary["targets"].values())
    print(
        f"| {label} | {summary['programs']} | {summary['changed']}"
        f" | {parallel_count} | {verdicts} |",
        flush=True,
    )
    for finding in summary["findings"]:
        print(f"{finding['kind']} by {finding['pass']}: {finding['command']}", file=sys.stderr)
    return all(finding["kind"] == "driver" or finding["known"] for finding in summary["findings"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--seed",
        type=int,
        default=1,
        help="the first campaign's seed, incremented for each campaign",
    )
    parser.add_argument(
        "--scale", type=float, default=1, help="a factor applied to each campaign's case count"
    )
    parser.add_argument(
        "--only", default="", help="run only the campaigns whose label matches this regex"
    )
    parser.add_argument(
        "--lavapipe",
        type=Path,
        action="append",
        default=[],
        help="the ICD file of an additional lavapipe driver; may be repeated",
    )
    options = parser.parse_args()
    output_directory = tempfile.mkdtemp(prefix="redcheck-")
    print("| Campaign | Programs | Changed | With a parallel reduction | Verdicts |")
    print("|---|--:|--:|--:|---|")
    results = [
        run_campaign(campaign, seed, options.scale, output_directory)
        for seed, campaign in enumerate(
            list_pass_campaigns() + list_target_campaigns(options.lavapipe), options.seed
        )
        if re.search(options.only, campaign[0])
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
