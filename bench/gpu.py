#!/usr/bin/env python3
"""Times searches and finite grids with a GPU and without, and checks that the results agree."""

import argparse
import json
import subprocess
import sys
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Search:
    rule: str
    symmetry: str
    compared: int  # soups, of which the two hauls must be the same
    timed: int  # with the GPU


@dataclass(frozen=True)
class Grid:
    rule: str
    shape: str
    width: int
    height: int
    compared: int  # generations, after which the populations must be the same
    timed: int


SEARCHES = {
    "life": Search("B3/S23", "C1", 1_000_000, 60_000_000),
    "C2_4": Search("B3/S23", "C2_4", 300_000, 10_000_000),
    "D8_1": Search("B3/S23", "D8_1", 1_000_000, 10_000_000),
    "1x256": Search("B3/S23", "1x256", 1_000_000, 30_000_000),
    "day-and-night": Search("B3678/S34678", "C1", 1_000_000, 50_000_000),
    "highlife": Search("B36/S23", "C1", 50_000, 200_000),
}
GRIDS = {
    "torus-64k": Grid("B3/S23", "T", 65536, 65536, 203, 50_000),
    "torus-odd": Grid("B3/S23", "T", 16381, 9973, 2003, 60_000),
    "torus-4k": Grid("B3/S23", "T", 4096, 4096, 10_007, 60_000),
    "torus-1k": Grid("B3/S23", "T", 1024, 1024, 30_011, 60_000),
    "walled-odd": Grid("B3/S23", "P", 16381, 9973, 2003, 60_000),
    "day-and-night-torus": Grid("B3678/S34678", "T", 16381, 9973, 2003, 60_000),
}


def timed(command: list[str]) -> tuple[float, bytes]:
    start = time.perf_counter()
    done = subprocess.run(command, check=True, capture_output=True)
    if b"GPU" in done.stderr:
        sys.exit(done.stderr.decode())
    return time.perf_counter() - start, done.stdout


def search_row(zoe: str, name: str, case: Search) -> list[str]:
    """Whole processes, the GPU's start included."""
    command = [zoe, "search", "--seed", "bench", "--quiet", "-o", "-"]
    command += ["--rule", case.rule, "--symmetry", case.symmetry, "--soups"]
    alone, haul = timed([*command, str(case.compared), "--no-gpu"])
    if timed([*command, str(case.compared), "--gpu"])[1] != haul:
        sys.exit(f"{name}: the hauls differ")
    rates = case.compared / alone, case.timed / timed([*command, str(case.timed)])[0]
    return [f"{case.timed:,}", *(f"{rate:,.0f}" for rate in rates), f"{rates[1] / rates[0]:.1f}x"]


def grid_row(zoe: str, name: str, case: Grid) -> list[str]:
    """From the first report to the last, with the copies to and fro but not the GPU's start."""
    rule = f"{case.rule}:{case.shape}{case.width},{case.height}"
    soup = f"random:{case.width}x{case.height}"
    command = [zoe, "run", soup, "--rule", rule, "--engine", "dense"]

    def rate(generations: int, every: int, option: str, skipped: int) -> tuple[float, list[str]]:
        options = ["--gens", str(generations), "--every", str(every), "--json", option]
        reports = [json.loads(line) for line in timed([*command, *options])[1].splitlines()]
        first, last = reports[skipped], reports[-1]
        cells = case.width * case.height * (int(last["generation"]) - int(first["generation"]))
        return cells / (last["seconds"] - first["seconds"]), [r["population"] for r in reports]

    alone, populations = rate(case.compared, case.compared, "--no-gpu", 0)
    if rate(case.compared, case.compared, "--gpu", 0)[1] != populations:
        sys.exit(f"{name}: the populations differ")
    helped = rate(case.timed, case.timed // 2, "--gpu", 1)[0]
    return [f"{alone / 1e12:.2f}", f"{helped / 1e12:.2f}", f"{helped / alone:.1f}x"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("zoe", help="the zoe executable")
    parser.add_argument("cases", nargs="*", help="default: all")
    arguments = parser.parse_args()
    if unknown := set(arguments.cases) - {*SEARCHES, *GRIDS}:
        parser.error(f"no such case: {', '.join(sorted(unknown))}")
    wanted = arguments.cases or [*SEARCHES, *GRIDS]

    print("| Search | Soups | Processor, a second | With the GPU | Gain |\n|---|--:|--:|--:|--:|")
    for name in filter(SEARCHES.__contains__, wanted):
        print("|", " | ".join([name, *search_row(arguments.zoe, name, SEARCHES[name])]), "|")
    print("\n| Grid | Processor, trillion cells a second | GPU | Gain |\n|---|--:|--:|--:|")
    for name in filter(GRIDS.__contains__, wanted):
        print("|", " | ".join([name, *grid_row(arguments.zoe, name, GRIDS[name])]), "|")


if __name__ == "__main__":
    main()
