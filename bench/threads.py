#!/usr/bin/env python3
"""Times the engines and the search on 1, 2, 4, ... threads, as a Markdown table."""

import argparse
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

from compare import GOLLY

MOST_RUNS = 3
ENOUGH_SECONDS = 1.0

# An engine, and a pattern with its generations and rule. One with a slash is in Golly's collection.
RUNS = {
    "soup-1k": ("tiles", "random:1024x1024", "16384"),
    "soup-8k": ("tiles", "random:8192x8192", "2048"),
    "line-puffer": ("tiles", "Life/Puffers/line-puffer-unstable.rle", "65536"),
    "tlife": ("tiles", "random:4096x4096", "2048", "B3/S2-i34q"),
    "torus-1k": ("dense", "random:1024x1024", "60000", ":T1024,1024"),
    "torus-8k": ("dense", "random:8192x8192", "4096", ":T8192,8192"),
    "twin-primes": ("hash", "Life/Miscellaneous/twinprimes.rle", "2^20"),
    "metapixel": ("hash", "HashLife/metapixel-galaxy.mc.gz", "2^20"),
    "metacatacryst": ("hash", "HashLife/metacatacryst.mc", "2^30"),
    "wireworld": ("hash", "WireWorld/primes.mc", "2^22"),
    "evoloop": ("hash", "Loops/Evoloop.rle", "16384"),
}


def seconds_of(command: list[str]) -> float:
    """A run reports at its start and at its end, so reading the pattern is left out."""
    start = time.perf_counter()
    lines = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.splitlines()
    if not lines:
        return time.perf_counter() - start
    return float(json.loads(lines[-1])["seconds"] - json.loads(lines[0])["seconds"])


def best_seconds(command: list[str]) -> float:
    times: list[float] = []
    while len(times) < MOST_RUNS and sum(times) < ENOUGH_SECONDS:
        times.append(seconds_of(command))
    return min(times)


def run_arguments(
    collection: Path, engine: str, pattern: str, gens: str, rule: str = ""
) -> list[str]:
    path = str(collection / pattern) if "/" in pattern else pattern
    options = ["--gens", gens, "--every", gens, "--json", "--engine", engine]
    return ["run", path, *options, *(["--rule", rule] if rule else [])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("zoe", help="the zoe executable")
    parser.add_argument("cases", nargs="*", help="default: all")
    parser.add_argument("--collection", type=Path, default=GOLLY / "Patterns")
    arguments = parser.parse_args()
    if unknown := set(arguments.cases) - {*RUNS, "search"}:
        parser.error(f"no such case: {', '.join(sorted(unknown))}")
    cores = len(os.sched_getaffinity(0))
    counts = sorted({2**power for power in range(1, cores.bit_length())} | {cores})
    print("| Case | Engine | One thread, s | " + " | ".join(map(str, counts)) + " |")
    print("|---|---|--:|" + "--:|" * len(counts))
    with tempfile.TemporaryDirectory() as scratch:
        cases = {
            name: (run[0], run_arguments(arguments.collection, *run)) for name, run in RUNS.items()
        }
        search = ["search", "--soups", "60000", "--seed", "bench", "-o", f"{scratch}/haul"]
        cases["search"] = ("", search)
        for name, (engine, words) in cases.items():
            if arguments.cases and name not in arguments.cases:
                continue
            command = [arguments.zoe, *words, "--quiet", "--no-gpu", "--threads"]
            alone = best_seconds([*command, "1"])
            gains = [f"{alone / best_seconds([*command, str(count)]):.1f}x" for count in counts]
            print(f"| {name} | {engine} | {alone:.3f} | " + " | ".join(gains) + " |", flush=True)


if __name__ == "__main__":
    main()
