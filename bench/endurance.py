"""Kills and resumes a campaign repeatedly, or measures memory and throughput in a soak test."""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from bench.tools import REDCHECK, run_redcheck_json

ALL_TARGETS = "interp,cuda,vulkan,cpu,openmp"
WINDOW_COUNT = 6
SAMPLE_INTERVAL_SECONDS = 2
MAX_MEMORY_MEGABYTES = 500


def extract_results(summary: Any) -> Any:
    """Returns the fields of `summary` that must not change when a campaign is interrupted."""
    findings = [
        (finding["id"], finding["count"], finding["first_case"]) for finding in summary["findings"]
    ]
    return summary["programs"], summary["executions"], summary["verdicts"], findings


def run_kill_test(options: argparse.Namespace, output_directory: Path) -> bool:
    """Returns True if a repeatedly killed campaign has the results of an uninterrupted one."""
    arguments = ["fuzz", "--seed", str(options.seed), "--cases", str(options.cases)]
    arguments += options.fuzz_arguments
    uninterrupted = run_redcheck_json(*arguments, "--out", output_directory / "uninterrupted")
    rng = random.Random(options.seed)
    kill_count = 0
    while kill_count < options.kills:
        process = subprocess.Popen(
            [REDCHECK, *arguments, "--out", output_directory / "killed"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        time.sleep(rng.uniform(0.05, 1.2))
        if process.poll() is not None:
            print(
                f"the campaign finished after {kill_count} of {options.kills} kills;"
                " increase --cases"
            )
            return False
        process.kill()
        process.wait()
        kill_count += 1
    resumed = run_redcheck_json(*arguments, "--out", output_directory / "killed")
    actual, expected = extract_results(resumed), extract_results(uninterrupted)
    matches: bool = actual == expected
    print(
        f"{kill_count} kills, {uninterrupted['programs']} programs,",
        f"{len(uninterrupted['findings'])} findings:",
        "identical to the uninterrupted run" if matches else f"{actual} differs from {expected}",
    )
    return matches


def get_resource_usage(pid: int) -> tuple[float, float]:
    """Returns the CPU seconds and the proportional set size in MB of `pid` and its descendants."""
    try:
        stat_fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        pss_fields = Path(f"/proc/{pid}/smaps_rollup").read_text().partition("Pss:")[2].split()
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except OSError:
        return 0, 0
    # These fields are utime, stime, cutime and cstime, in clock ticks.
    cpu_seconds = sum(map(int, stat_fields[11:15])) / os.sysconf("SC_CLK_TCK")
    megabytes = int(pss_fields[0]) / 1024 if pss_fields else 0
    child_usages = [get_resource_usage(int(child)) for child in children]
    return (
        cpu_seconds + sum(usage[0] for usage in child_usages),
        megabytes + sum(usage[1] for usage in child_usages),
    )


class MonitoredCampaign:
    """Runs a campaign in the background, with one worker on all targets."""

    def __init__(self, options: argparse.Namespace, output_directory: Path) -> None:
        command = [REDCHECK, "fuzz", "--seed", str(options.seed), "--time", "1000h", "--jobs", "1"]
        command += ["--target", ALL_TARGETS, "--emulate", "--out", str(output_directory)]
        command += options.fuzz_arguments
        self.output_directory = output_directory
        self.process = subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        self.program_count = 0
        self.cpu_seconds = 0.0

    def measure_rate(self) -> float:
        """Returns the number of programs checked per CPU-second since the previous call."""
        summary = json.loads((self.output_directory / "campaign.json").read_text())
        program_count = int(summary["programs"])
        cpu_seconds = get_resource_usage(self.process.pid)[0]
        rate = (program_count - self.program_count) / (cpu_seconds - self.cpu_seconds)
        self.program_count, self.cpu_seconds = program_count, cpu_seconds
        return rate

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()


def run_soak_test(options: argparse.Namespace, output_directory: Path) -> bool:
    """Returns True if throughput drops by at most 10% and memory stays under the limit.

    Machine speed varies over time, so the baseline is a second campaign that repeats the first
    time window concurrently with the last one.
    """
    print("| Minute | Programs | Per CPU-second | Peak MB |\n|--:|--:|--:|--:|")
    campaign = MonitoredCampaign(options, output_directory / "soak")
    peak_megabytes = []
    for window in range(1, WINDOW_COUNT + 1):
        if window == WINDOW_COUNT:
            baseline = MonitoredCampaign(options, output_directory / "baseline")
        memory_samples = []
        for _ in range(options.minutes * 60 // WINDOW_COUNT // SAMPLE_INTERVAL_SECONDS):
            time.sleep(SAMPLE_INTERVAL_SECONDS)
            memory_samples.append(get_resource_usage(campaign.process.pid)[1])
        peak_megabytes.append(max(memory_samples))
        rate = campaign.measure_rate()
        minute = options.minutes * window / WINDOW_COUNT
        print(
            f"| {minute:.0f} | {campaign.program_count} | {rate:.1f} | {peak_megabytes[-1]:.0f} |",
            flush=True,
        )
    baseline_rate = baseline.measure_rate()
    print(f"| first window, rerun | {baseline.program_count} | {baseline_rate:.1f} | |")
    campaign.stop()
    baseline.stop()
    return rate >= 0.9 * baseline_rate and max(peak_megabytes) < MAX_MEMORY_MEGABYTES


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other options are forwarded to `redcheck fuzz`."
    )
    parser.add_argument("mode", choices=["kill", "soak"])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--cases", type=int, default=10_000, help="the case count in kill mode")
    parser.add_argument("--minutes", type=int, default=60, help="the duration in soak mode")
    parser.add_argument("--out", help="a new directory in which to keep the results")
    options, fuzz_arguments = parser.parse_known_args()
    options.fuzz_arguments = fuzz_arguments
    with tempfile.TemporaryDirectory() as temporary_directory:
        run_test = run_kill_test if options.mode == "kill" else run_soak_test
        return 0 if run_test(options, Path(options.out or temporary_directory)) else 1


if __name__ == "__main__":
    sys.exit(main())
