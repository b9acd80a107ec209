#!/usr/bin/env python3
"""Runs the nightly campaigns, and reports the findings that are new since the previous run.

Each campaign is split into shards, which run sequentially on this machine or as a Slurm job
array. Repeating the command on the same day resumes the campaigns.

The exit status is that of `redcheck fuzz`, except that only new findings count:
  0  there is no new finding
  1  there is a finding that the previous nightly run did not have
  2  a campaign could not run or had an internal error
  3  too few programs were checked, or a shard is missing or unfinished
"""

import argparse
import datetime
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any

NO_NEW_FINDING, NEW_FINDING, CANNOT_RUN, INCOMPLETE = range(4)
# The exit status is the first status in this list that applies to any campaign.
STATUS_PRECEDENCE = [CANNOT_RUN, NEW_FINDING, INCOMPLETE, NO_NEW_FINDING]

DEFAULT_CAMPAIGNS = ["loops=--target interp", "gpu=--target cuda,vulkan"]

# Slurm sends SIGTERM before it preempts a job. redcheck then saves its state and exits.
JOB_SCRIPT_TEMPLATE = """#!/bin/sh
{command}
case $? in
0 | 1 | 3) ;;
2) exit 2 ;;
*) [ "${{SLURM_RESTART_COUNT:-0}}" -lt 5 ] && scontrol requeue "$SLURM_JOB_ID"; exit 2 ;;
esac
"""


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "root", type=Path, help="the directory that contains one subdirectory per date"
    )
    parser.add_argument(
        "--campaign",
        action="append",
        metavar="NAME=OPTIONS",
        help=f"options for `redcheck fuzz`; may be repeated {DEFAULT_CAMPAIGNS}",
    )
    limit_group = parser.add_mutually_exclusive_group()
    limit_group.add_argument("--time", default="1h", help="the time limit of each shard [1h]")
    limit_group.add_argument("--cases", type=int, help="the number of cases in each campaign")
    parser.add_argument("--shards", type=int, default=1)
    parser.add_argument(
        "--night",
        type=datetime.date.fromisoformat,
        default=datetime.date.today(),
        help="the date that determines the subdirectory name and the seed [today]",
    )
    parser.add_argument(
        "--slurm", action="store_true", help="submit Slurm job arrays and wait for them"
    )
    parser.add_argument(
        "--sbatch",
        default="",
        metavar="OPTIONS",
        help="additional sbatch options, such as '-p gpu -c 8'",
    )
    parser.add_argument("--redcheck", default="redcheck")
    options = parser.parse_args()
    options.campaigns = dict(
        campaign.partition("=")[::2] for campaign in options.campaign or DEFAULT_CAMPAIGNS
    )
    if len(options.campaigns) < len(options.campaign or []):
        parser.error("expected a different name for each --campaign")
    if options.shards < 1 or not all(name.replace("-", "").isalnum() for name in options.campaigns):
        parser.error(
            "expected --shards >= 1, and --campaign names of only letters, digits and dashes"
        )
    return options


def make_shard_command(options: argparse.Namespace, name: str, directory: Path, shard: str) -> str:
    """Returns the shell command that runs one shard. `shard` is an index or a shell variable."""
    limit = ["--cases", str(options.cases)] if options.cases else ["--time", options.time]
    arguments = [options.redcheck, "fuzz", "--seed", options.night.strftime("%Y%m%d"), *limit]
    arguments += shlex.split(options.campaigns[name])
    output_prefix = shlex.quote(str(directory / "shard-"))
    return f"{shlex.join(arguments)} --shard {shard}/{options.shards} --out {output_prefix}{shard}"


def submit_job_array(
    options: argparse.Namespace, name: str, directory: Path
) -> subprocess.Popen[bytes]:
    job_script = directory / "job.sh"
    job_script.write_text(
        JOB_SCRIPT_TEMPLATE.format(
            command=make_shard_command(options, name, directory, "$SLURM_ARRAY_TASK_ID")
        )
    )
    log_pattern = str(directory).replace("%", "%%") + "/log-%a.txt"
    arguments = ["sbatch", "--wait", "--requeue", "--open-mode=append", f"--output={log_pattern}"]
    arguments += [f"--array=0-{options.shards - 1}", f"--job-name=redcheck-{name}"]
    return subprocess.Popen(
        [*arguments, *shlex.split(options.sbatch), str(job_script)], stdout=sys.stderr
    )


def run_shards(options: argparse.Namespace, night_directory: Path) -> bool:
    """Runs all shards, and returns False if any of them could not run.

    The directory of such a shard may still contain the results of an earlier run.
    """
    job_arrays = []
    statuses = []
    for name in options.campaigns:
        directory = night_directory / name
        directory.mkdir(parents=True, exist_ok=True)
        if options.slurm:
            job_arrays.append(submit_job_array(options, name, directory))
            continue
        for shard in range(options.shards):
            command = make_shard_command(options, name, directory, str(shard))
            result = subprocess.run(command, shell=True, stdout=subprocess.DEVNULL, check=False)
            statuses.append(result.returncode)
    statuses += [job_array.wait() for job_array in job_arrays]
    return CANNOT_RUN not in statuses


def merge_shards(options: argparse.Namespace, directory: Path) -> Any:
    """Merges the shards in `directory`, and writes the HTML report.

    Returns the merged summary, or None if no shard has results.
    """
    shards = [directory / f"shard-{shard}" for shard in range(options.shards)]
    command = [options.redcheck, "merge", *shards, "--out", directory / "all", "--json"]
    result = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if not result.stdout:
        return None
    report_arguments = [
        "report",
        f"{directory}/all",
        "--format",
        "html",
        "-o",
        f"{directory}/report.html",
    ]
    subprocess.run([options.redcheck, *report_arguments], check=True)
    return json.loads(result.stdout)


def load_previous_finding_ids(night_directory: Path, name: str) -> set[str]:
    """Returns the finding ids from the most recent earlier run of the campaign `name`."""
    earlier_files = [
        file
        for file in sorted(night_directory.parent.glob(f"*/{name}/all/campaign.json"))
        if file.parents[2].name < night_directory.name
    ]
    findings = json.loads(earlier_files[-1].read_text())["findings"] if earlier_files else []
    return {finding["id"] for finding in findings}


def report_campaign(options: argparse.Namespace, night_directory: Path, name: str) -> set[int]:
    """Prints the results of the campaign `name`, and returns the statuses that apply to it."""
    summary = merge_shards(options, night_directory / name)
    if not summary or summary["missing_shards"] or summary["unfinished_shards"]:
        print(f"{name}: incomplete; repeat the command to go on")
    if not summary:
        return {CANNOT_RUN}
    previous_ids = load_previous_finding_ids(night_directory, name)
    unknown_findings = [finding for finding in summary["findings"] if not finding["known"]]
    new_findings = [finding for finding in unknown_findings if finding["id"] not in previous_ids]
    print(
        f"{name}: {summary['programs']} programs, {len(new_findings)} new since the last night,"
        f" {len(unknown_findings) - len(new_findings)} seen then too;"
        f" {night_directory / name / 'report.html'}"
    )
    for finding in new_findings:
        print(f"  {finding['kind']} by {finding['pass']}: {finding['command']}")
    for shortfall in summary["shortfalls"]:
        print(f"  too little was judged: {shortfall}")
    conditions = {
        CANNOT_RUN: summary["exit_status"] == CANNOT_RUN,
        NEW_FINDING: bool(new_findings),
        INCOMPLETE: bool(summary["shortfalls"]),
    }
    return {status for status, applies in conditions.items() if applies}


def main() -> int:
    options = parse_options()
    night_directory = Path(os.path.abspath(options.root)) / options.night.isoformat()
    statuses = {NO_NEW_FINDING if run_shards(options, night_directory) else CANNOT_RUN}
    for name in options.campaigns:
        statuses |= report_campaign(options, night_directory, name)
    return min(statuses, key=STATUS_PRECEDENCE.index)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        print(f"nightly.py: {error}", file=sys.stderr)
        sys.exit(CANNOT_RUN)
