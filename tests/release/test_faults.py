"""A full disk, a closed pipe, a kill and a want of memory end in a clear error, and lose nothing.

zoe_faulty is the command with tests/support/faults.c, which makes a chosen call fail.
"""

import itertools
import json
import os
import re
import resource
import shutil
import signal
import subprocess
import unittest
from pathlib import Path
from unittest import mock

from support.command import ZOE
from support.screens import ScreenTest, eventually, read

FAULTY = str(Path(ZOE).with_name("zoe_faulty"))
FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
ONE_ALLOCATION, ALL_ALLOCATIONS, FULL_DISK, KILL = range(1, 5)
OLD = b"precious"

# Each kind of file that a command saves. The file is the last word.
SAVES = [
    "run acorn --gens 50 --engine tiles -o out.rle",
    "convert acorn out.mc.gz",
    "render glider -o out.png",
    "render glider -o out.svg",
    "render glider -o out.gif",
    "plot acorn --gens 20 --engine tiles -o out.svg",
    "search --soups 2 --seed a -o out.txt",
    "merge haul.txt -o out.html",
]
PRINTS = [
    "list",
    "run acorn --gens 1e12 --every 1",
    "convert random:300x300 -",
    "fate block",
    "render acorn -o - --format png",
    "render acorn -o - --format gif",
    "plot acorn --gens 100",
    "search --soups 2 --seed a",
    "merge haul.txt -o -",
    "play lifeplus --headless --preset spaceship",
    "play battle --simulate 1 --players cadet,cadet",
]


def struck():
    sign = Path("fault-struck")
    found = sign.exists()
    sign.unlink(missing_ok=True)
    return found


def limit(kind, amount):
    return lambda: resource.setrlimit(kind, (amount, amount))


class Commands(ScreenTest):
    def setUp(self):
        super().setUp()
        self.zoe(*"search --soups 3 --seed b -o haul.txt".split(), env=self.environment())

    def attempt(self, command, fault="", **options):
        environment = self.environment(ZOE_FAULT=fault)
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        done = subprocess.run([FAULTY, *command.split()], env=environment, timeout=100, **options)
        done.stderr = done.stderr.decode()
        return done

    def each_fault(self, command, kind):
        """Yields each way that saving over an old file ends, and whether the new file is there."""
        path = Path(command.split()[-1])
        self.assertEqual(self.attempt(command).returncode, 0)
        new = path.read_bytes()
        for spared in itertools.count():
            path.write_bytes(OLD)
            done = self.attempt(command, f"{kind} {spared}")
            if not struck():
                self.assertGreater(spared, 1, command)
                return
            self.assertIn(path.read_bytes(), (OLD, new), f"{command}, fault {kind} {spared}")
            yield done, path.read_bytes() == new
            for left in Path().glob("out.*"):
                left.unlink()

    def test_a_kill_at_each_step_of_saving(self):
        for command in SAVES:
            for done, _ in self.each_fault(command, KILL):
                self.assertEqual(done.returncode, -signal.SIGKILL)

    def test_a_disk_that_fills_at_each_step_of_saving(self):
        for command in SAVES:
            for done, saved in self.each_fault(command, FULL_DISK):
                self.assertEqual((done.returncode, saved), (1, False), command)
                self.assertIn(f"zoe: {command.split()[-1]}: No space left", done.stderr)
                self.assertEqual(list(Path().glob(".zoe-*")), [])

    def test_a_limit_on_file_size(self):
        for command in SAVES:
            path = Path(command.split()[-1])
            path.write_bytes(OLD)
            done = self.attempt(command, preexec_fn=limit(resource.RLIMIT_FSIZE, 20))
            self.assertEqual((done.returncode, path.read_bytes()), (1, OLD), command)
            self.assertIn(f"zoe: {path}: File too large", done.stderr)

    def test_each_allocation_in_turn(self):
        # The search's many are failed in test_out_of_memory.c.
        for command in (command for command in SAVES if not command.startswith("search")):
            for kind in (ONE_ALLOCATION, ALL_ALLOCATIONS):
                for done, saved in self.each_fault(command, kind):
                    with self.subTest(command, kind=kind):
                        self.assertIn(done.returncode, (0, 3) if saved else (3,), done.stderr)
                        self.assertEqual("memory" in done.stderr, done.returncode == 3, done.stderr)
                        self.assertEqual(list(Path().glob(".zoe-*")), [])

    def test_a_full_device_and_a_closed_pipe(self):
        reading, writing = os.pipe()
        os.close(reading)
        with open("/dev/full", "w") as full, open(writing, "w") as pipe:
            for command in PRINTS:
                for output, cause in [(full, "No space left"), (pipe, "Broken pipe")]:
                    with self.subTest(command, cause=cause):
                        done = self.attempt(command, stdout=output)
                        self.assertEqual(done.returncode, 1, done.stderr)
                        self.assertEqual(done.stderr.count(f"standard output: {cause}"), 1)

    def test_a_cap_on_address_space_leaves_room_to_save_the_run(self):
        asked = "run random:8000x8000 --rule B2/S --engine tiles --gens"
        done = self.attempt(
            f"{asked} 1e9 -o out.mc", preexec_fn=limit(resource.RLIMIT_AS, 140 << 20)
        )
        self.assertEqual(done.returncode, 3, done.stderr)
        self.assertIn("memory", done.stderr)
        kept = self.report("out.mc")
        unbroken = self.report("random:8000x8000", "--rule", "B2/S", "--gens", kept["generation"])
        self.assertEqual(kept["population"], unbroken["population"])

    def test_a_memory_cap_in_each_command(self):
        for command in [
            "convert random:9000x9000 out.mc",
            "fate random:2000x2000",
            "render random:2000x2000 --gens 100 -o out.gif",
            "plot random:2000x2000 --rule B2/S --gens 1e6",
            "play lifeplus --headless --size 4096",
        ]:
            done = self.attempt(f"{command} --max-memory 1M")
            self.assertEqual(done.returncode, 3, command)
            self.assertIn("memory", done.stderr)
        self.assertEqual(os.listdir(), ["haul.txt"])

    def test_a_search_that_is_killed_at_a_checkpoint_goes_on_to_the_same_haul(self):
        asked = "search --soups 3000 --seed a --threads 1 --checkpoint-every 1ms -o"
        self.attempt(f"{asked} unbroken.txt")
        for spared in (2, 3):
            self.assertEqual(self.attempt(f"{asked} out.txt", f"{KILL} {spared}").returncode, -9)
        self.assertTrue(Path("out.txt.checkpoint").exists())
        self.assertEqual(self.attempt(f"{asked} out.txt").returncode, 0)
        self.assertEqual(read("out.txt"), read("unbroken.txt"))


@mock.patch("support.screens.ZOE", FAULTY)
class Screens(ScreenTest):
    def check_saving(self, path, arguments, ready, keys, saves=1):
        """The keys would replace the file. Each save ends with a sync and a rename, and the
        fault strikes the last rename. Asking before replacing takes a save of its own."""
        old = read(path)
        for kind in (FULL_DISK, KILL):
            screen = self.terminal(*arguments, size=(160, 40), ZOE_FAULT=f"{kind} {2 * saves - 1}")
            screen.wait_for(ready)
            for text, answer in keys:
                screen.type(text)
                if answer:
                    screen.wait_for(answer)
            eventually(struck, screen.describe)
            if kind == KILL:
                status = eventually(lambda: read(screen.path("status")))
                self.assertEqual(int(status), 128 + signal.SIGKILL)
            else:
                screen.wait_for("No space left")
            self.assertEqual(read(path), old)

    def test_the_viewer(self):
        self.zoe("convert", "glider", "mine.rle")
        keys = [("w\r", "Replace"), ("y", None)]
        self.check_saving("mine.rle", ["view", "mine.rle"], "Save", keys, 2)

    def test_a_battle(self):
        shutil.copy(FIXTURES / "battle-1-unfinished.json", "battle.json")
        arguments = ["play", "battle", "battle.json"]
        self.check_saving("battle.json", arguments, "to fire", [("s\r", "exists"), ("y", None)], 2)

    def test_hi_scores(self):
        path = Path(".local/share/zoe/lifeplus-scores.json")
        path.parent.mkdir(parents=True)
        scores = json.loads(read(FIXTURES / "lifeplus-scores-1.json"))
        scores["records"] = [it for it in scores["records"] if not re.match("classic", it["key"])]
        path.write_text(json.dumps(scores))
        arguments = "play lifeplus --size 12 --seed oak".split()
        self.check_saving(path, arguments, "Seed", [("+++++ ", None)])


if __name__ == "__main__":
    unittest.main()
