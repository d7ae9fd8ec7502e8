#!/usr/bin/env python3
"""Times HashLife's cases with all the memory that they want, and with a quarter of it."""

import argparse
import tempfile
from pathlib import Path

from compare import CASES, GOLLY, best_of, file_for

NAMES = "methuselah line-puffer turing twin-primes metapixel metacatacryst wireworld evoloop"


def compare(zoe: str, name: str, path: str, generations: str, overhead: float) -> str:
    command = [zoe, "run", path, "--gens", generations, "--csv"]
    free = best_of(command)
    wanted = free.megabytes - overhead
    capped = best_of([*command, "--max-memory", f"{wanted / 4 * 1024:.0f}K"])
    if capped.last_line != free.last_line:
        raise SystemExit(f"{name}: {capped.last_line} under the cap, but {free.last_line} without")
    return f"| {name} | {wanted:.0f} | {free.seconds:.3f} | {capped.seconds / free.seconds:.1f}x |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("zoe", help="the zoe executable")
    parser.add_argument("more", nargs="*", metavar="FILE:GENERATIONS", help="further cases")
    arguments = parser.parse_args()
    zoe = arguments.zoe
    overhead = best_of([zoe, "run", "glider", "--gens", "4"]).megabytes

    print("| Case | Wants, MB | Time, s | With a quarter |")
    print("|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        for case in CASES:
            if case.name in NAMES.split():
                path = file_for(case, zoe, GOLLY / "Patterns", Path(scratch))
                print(compare(zoe, case.name, path, str(case.generations), overhead), flush=True)
    for more in arguments.more:
        path, _, generations = more.rpartition(":")
        print(compare(zoe, Path(path).name, path, generations, overhead), flush=True)


if __name__ == "__main__":
    main()
