#!/usr/bin/env python3
"""Times zoe's own choice of engine beside each fixed one and bgolly, on random patterns."""

import argparse
import json
import math
import random
import statistics
import subprocess
import time
from pathlib import Path

# A long run is the first power of four that takes zoe this long.
LONG_SECONDS = 0.04
LONGEST_RUN = 4**12
RUNS = 3


def best_time(command: list[str], limit: float) -> float:
    """Infinite if the command fails, or takes longer than the limit."""
    best = math.inf
    for _ in range(RUNS):
        start = time.perf_counter()
        try:
            subprocess.run(command, check=True, capture_output=True, timeout=limit)
        except (subprocess.CalledProcessError, subprocess.TimeoutExpired):
            break
        best = min(best, time.perf_counter() - start)
    return best


def is_plain_life(zoe: str, path: Path) -> bool:
    done = subprocess.run([zoe, "run", str(path), "--json"], capture_output=True, check=False)
    return done.returncode == 0 and json.loads(done.stdout)["rule"] == "B3/S23"


def draw(zoe: str, folder: Path, count: int, rng: random.Random) -> list[Path]:
    paths = sorted(p for p in folder.rglob("*") if p.name.endswith((".rle", ".mc", ".gz", ".lif")))
    rng.shuffle(paths)
    drawn: list[Path] = []
    while paths and len(drawn) < count:
        if is_plain_life(zoe, path := paths.pop()):
            drawn.append(path)
    return drawn


def counts_for(zoe: str, path: Path) -> list[int]:
    """A short run, a long one and an odd one."""
    long = 1024
    while long < LONGEST_RUN:
        start = time.perf_counter()
        subprocess.run([zoe, "run", str(path), "-n", str(long)], check=True, capture_output=True)
        if time.perf_counter() - start > LONG_SECONDS:
            break
        long *= 4
    return [100, long, long * 7 // 10 | 1]


def compare(zoe: str, path: Path, generations: int) -> tuple[float, float]:
    """zoe's time against that of its better fixed engine, and bgolly's against zoe's."""
    command = [zoe, "run", str(path), "-n", str(generations)]
    auto = best_time(command, 600)
    fixed = min(best_time([*command, "--engine", e], 1.5 * auto + 0.01) for e in ("tiles", "hash"))
    steps = ["-M", "4000", "-m", str(generations), "-i", str(generations), str(path)]
    limit = 4 * auto + 0.02
    theirs = min(best_time(["bgolly", "-a", a, *steps], limit) for a in ("QuickLife", "HashLife"))
    return auto / min(fixed, auto), min(theirs, limit) / auto


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("zoe", help="the zoe executable")
    parser.add_argument(
        "folders", nargs="*", type=Path, default=[Path("/usr/share/golly/Patterns")]
    )
    parser.add_argument("--count", type=int, default=30, help="patterns in all")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    rng = random.Random(arguments.seed)

    print("| Pattern | Generations | Time over the best fixed engine's | Speed over bgolly's |")
    print("|---|--:|--:|--:|")
    ratios = []
    for folder in arguments.folders:
        for path in draw(arguments.zoe, folder, arguments.count // len(arguments.folders), rng):
            for generations in counts_for(arguments.zoe, path):
                ratios.append(compare(arguments.zoe, path, generations))
                print("| {} | {:,} | {:.2f} | {:.1f} |".format(path.name, generations, *ratios[-1]))
    choice, speed = zip(*ratios)
    print(
        f"\n{sum(ratio <= 1.15 for ratio in choice)} of {len(ratios)} runs are within 15%:", end=""
    )
    print(f" the median is {statistics.median(choice):.2f}, and the worst {max(choice):.2f}.")
    print("zoe is slower than bgolly, which is stopped at about 4 times zoe's time, in", end="")
    print(f" {sum(ratio < 1 for ratio in speed)}: the worst is {min(speed):.2f}.")


if __name__ == "__main__":
    main()
