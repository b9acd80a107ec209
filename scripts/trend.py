#!/usr/bin/env python3
"""Prints an HTML table of the findings of several campaigns, with one column per campaign."""

import argparse
import json
import sys
from html import escape
from pathlib import Path
from typing import Any

PAGE_TEMPLATE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>redcheck: trend</title>
<style>
:root {{ color-scheme: light dark; font: 14px system-ui, sans-serif; }}
table {{ border-collapse: collapse; }}
th, td {{ padding: .2rem .6rem; text-align: right; border-bottom: 1px solid #8884; }}
th:first-child {{ text-align: left; font-weight: normal; }}
.new {{ background: #e5484d55; }}
.known {{ background: #8882; }}
</style>
<h1>redcheck: trend</h1>
<p>A cell counts the failing programs. Red marks a finding that the corpus lacked.</p>
<table>
{rows}
</table>
</html>
"""


def format_row(title: str, cells: list[tuple[object, str]]) -> str:
    """Returns an HTML table row. Each of `cells` is a value and its CSS class."""
    cells_html = "".join(
        f'<td class="{css_class}">{escape(str(value))}</td>' for value, css_class in cells
    )
    return f"<tr><th>{escape(title)}</th>{cells_html}</tr>"


def make_finding_cell(finding: Any) -> tuple[object, str]:
    """Returns the count and the CSS class of `finding`, or an empty cell if it is None."""
    if not finding:
        return "", ""
    return finding["count"], "known" if finding["known"] else "new"


def format_page(summaries: dict[str, Any]) -> str:
    """Returns the HTML page for `summaries`, which maps directory names to campaign summaries."""
    rows = [format_row("", [(name, "") for name in summaries])]
    rows.append(
        format_row("programs", [(summary["programs"], "") for summary in summaries.values()])
    )
    shortfalls = ["; ".join(summary.get("shortfalls", [])) for summary in summaries.values()]
    rows.append(
        format_row("too little was judged", [(text, "new" if text else "") for text in shortfalls])
    )
    columns = [
        {finding["id"]: finding for finding in summary["findings"]}
        for summary in summaries.values()
    ]
    unknown_counts = [
        sum(not finding["known"] for finding in column.values()) for column in columns
    ]
    rows.append(
        format_row("findings that the corpus lacked", [(count, "") for count in unknown_counts])
    )
    latest_findings = {finding["id"]: finding for column in columns for finding in column.values()}

    def get_sort_key(finding_id: str) -> tuple[bool, int, str]:
        """Orders unknown findings before known ones, then by first occurrence, newest first."""
        first_column_index = [finding_id in column for column in columns].index(True)
        return latest_findings[finding_id]["known"], -first_column_index, finding_id

    for finding_id in sorted(latest_findings, key=get_sort_key):
        cells = [make_finding_cell(column.get(finding_id)) for column in columns]
        rows.append(format_row(finding_id, cells))
    return PAGE_TEMPLATE.format(rows="\n".join(rows))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "directories", nargs="+", type=Path, help="campaign output directories, oldest first"
    )
    directories = parser.parse_args().directories
    try:
        summaries = {
            str(directory): json.loads((directory / "campaign.json").read_text())
            for directory in directories
        }
    except (OSError, ValueError) as error:
        parser.error(f"expected a readable campaign.json in each directory: {error}")
    print(format_page(summaries), end="")
    return 0


if __name__ == "__main__":
    sys.exit(main())
