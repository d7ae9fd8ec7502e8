"""Runs fuzz targets from our own seeds: briefly and repeatably, or for some seconds of CPU each."""

import argparse
import os
import resource
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from seeds import SEEDS

BRIEF_RUNS = 2000


def fuzz(build, name, seconds):
    """Returns whether all went well. An input that fails is left in the build folder."""

    def limit_cpu():
        if seconds:
            resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds + 60))

    with tempfile.TemporaryDirectory() as home:
        # A long run goes on from what earlier ones have found.
        corpus = (build if seconds else Path(home)) / "corpus" / name
        corpus.mkdir(parents=True, exist_ok=True)
        for index, seed in enumerate(SEEDS[name]):
            (corpus / f"seed-{index}").write_bytes(seed.encode() if isinstance(seed, str) else seed)
        command = [build / f"fuzz_{name}", corpus, f"-artifact_prefix={build}/{name}-"]
        command += ["-max_len=4096", "-timeout=120"]
        command += [] if seconds else ["-seed=1", f"-runs={BRIEF_RUNS}"]
        environment = {**os.environ, "HOME": home, "XDG_DATA_HOME": home}
        status = subprocess.run(command, env=environment, preexec_fn=limit_cpu).returncode
    return status in (0, -signal.SIGXCPU)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a folder built with -DZOE_FUZZ=ON")
    parser.add_argument("names", nargs="*", default=list(SEEDS), help=", ".join(SEEDS))
    parser.add_argument("--seconds", type=int, default=0)
    asked = parser.parse_args()
    failed = [name for name in asked.names if not fuzz(asked.build.resolve(), name, asked.seconds)]
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
