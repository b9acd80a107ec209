"""Checks the shipped miscompile cases on generated inputs, with their `input:` lines removed."""

import argparse
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

from bench.tools import ROOT, run_redcheck_json

LINKED_MLIR_VERSION = 22


def expects_miscompile(text: str) -> bool:
    """Returns True if the case file `text` expects a miscompile in LINKED_MLIR_VERSION."""
    header = re.search(r"^// expect:(.*)", text, re.MULTILINE)
    entries = re.findall(r"(\d+)=(\S+)", header[1] if header else "")
    verdicts = [verdict for version, verdict in entries if int(version) <= LINKED_MLIR_VERSION]
    return verdicts[-1:] == ["miscompile"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="the seed of the generated inputs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        for path in (ROOT / "corpus" / "cases").glob("*.mlir"):
            if expects_miscompile(text := path.read_text()):
                stripped = re.sub(r"^// input:.*\n", "", text, flags=re.MULTILINE)
                (Path(directory) / path.name).write_text(stripped)
        paths = sorted(Path(directory).iterdir())
        cases = run_redcheck_json("check", *paths, "--emulate", "--seed", options.seed)["cases"]
    for case in cases:
        if case["verdict"] != "miscompile":
            print(f"{Path(case['name']).name}: {case['verdict']} {case['message']}")
    verdicts = Counter(case["verdict"] for case in cases)
    print(f"{verdicts['pass']} of {len(cases)} cases pass; {dict(verdicts)}")
    return int(not cases)


if __name__ == "__main__":
    sys.exit(main())
