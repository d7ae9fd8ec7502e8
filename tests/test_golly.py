"""zoe and Golly open each other's files, and evolve them to the same cells. Needs bgolly.

ZOE_SOUPS sets how many soups each family of rules gets.
"""

import os
import random
import subprocess
import unittest
from pathlib import Path

from support import soups
from support.command import CommandTest

ANY_RULE = ["out.rle", "out.rle.gz", "out.mc", "out.mc.gz", "out.lif"]
LIFE_ONLY = ["out.cells", "out_106.lif"]
GOLLY = Path("/usr/share/golly")
SOUPS = int(os.environ.get("ZOE_SOUPS", 25))

# From Golly's collection: one for each way of reading or running a rule.
SAMPLES = {
    "QuickLife": ["Non-Totalistic/JustFriends/oscillators.rle"],
    "Generations": ["Generations/What-a-mess.mcl"],
    "Larger than Life": ["Larger-than-Life/Bosco.mcl"],
    "JvN": ["Self-Rep/JvN/Hutton-replicator.rle"],
    "RuleLoader": [
        "Life/Bounded-Grids/cross-surface.rle",
        "Loops/Evoloop.rle",
        "Loops/Tempesti-Loop.rle",
        "Margolus/CrittersOscillators.rle",
        "Turmites/LangtonsAnt_LLRR.rle",
        "WireWorld/gate-AND.mcl",
    ],
}


class Golly(CommandTest):
    def cells(self, *arguments):
        """The rule and the cells, in RLE without comments."""
        lines = self.zoe("run", *arguments, "-o", "-").stdout.splitlines()
        lines = [line for line in lines if not line.startswith("#")]
        return lines[: next(i for i, line in enumerate(lines) if line.endswith("!")) + 1]

    def bgolly(self, path, last_generation, output, algorithm="HashLife"):
        rules = "./" if Path("Random.rule").exists() else f"{GOLLY}/Rules/"
        command = ["bgolly", "-q", "-q", "-a", algorithm, "-s", rules, "-m", last_generation]
        subprocess.run([*command, "-o", output, path], check=True, capture_output=True)

    def assert_same_cells(self, path, generations, algorithm):
        self.bgolly(path, generations, "golly.rle", algorithm)
        theirs = Path("golly.rle").read_text().splitlines()
        ours = self.cells(path, "--gens", generations)
        self.assertEqual(ours[0], theirs[0])
        self.assertTrue("".join(ours) == "".join(theirs), "the cells differ")

    def test_soups_evolve_alike_in_every_family_and_grid(self):
        for family in soups.FAMILIES:
            for seed in range(SOUPS):
                dice = random.Random(f"{family.__name__} {seed}")
                algorithm, text = soups.soup(dice, family)
                with self.subTest(seed=seed, header=text.splitlines()[0]):
                    Path("soup.rle").write_text(text)
                    self.assert_same_cells("soup.rle", str(dice.randint(1, 30)), algorithm)

    def test_generations_of_two_states_are_saved_as_golly_can_open_them(self):
        for rule, path, algorithm in [
            ("23/03/2", "out.rle", "QuickLife"),
            ("23/3/2", "out.mc", "HashLife"),
            ("MAPBCDEFGHIJKLMNOPQRSTUVA/2", "out.mc", "HashLife"),
        ]:
            self.zoe("convert", "random:9x9", "--rule", rule, path)
            self.bgolly(path, "4", "golly.rle", algorithm)
            self.assertEqual(
                self.cells("golly.rle"), self.cells("random:9x9", "--rule", rule, "--gens", "4")
            )

    def test_gollys_own_patterns_evolve_alike(self):
        for algorithm, names in SAMPLES.items():
            for name in names:
                with self.subTest(name=name):
                    self.assert_same_cells(str(GOLLY / "Patterns" / name), "100", algorithm)

    def test_golly_continues_each_format_alike(self):
        for rule in ["Life", "B36/S125", "B2/S", "Life:T61,47", "HighLife:P50,33", "Life:T0,40"]:
            for path in ANY_RULE + (LIFE_ONLY if rule == "Life" else []):
                with self.subTest(rule=rule, path=path):
                    self.zoe("convert", "random:40x30", path, "--rule", rule)
                    self.bgolly(path, "77", "golly.rle")
                    theirs = Path("golly.rle").read_text().splitlines()
                    self.assertEqual(self.cells(path, "--gens", "77"), theirs)

    def test_golly_keeps_position_and_generation(self):
        for path in ANY_RULE[:4]:
            self.zoe("run", "glider", "--gens", "1000001", "-o", path)
            self.bgolly(path, "1000004", "golly.mc")
            report = self.report("golly.mc")
            self.assertEqual(report["generation"], "1000004")
            self.assertEqual(report["bounds"], self.report("glider", "-n", "1000004")["bounds"])

    def test_long_lines_reach_golly_whole(self):
        Path("in.rle").write_text("#C " + "*o" * 30000 + "\nx = 19999, y = 2\no19997bo$o!")
        for path in ANY_RULE + LIFE_ONLY:
            with self.subTest(path=path):
                self.zoe("convert", "in.rle", path)
                self.bgolly(path, "0", "golly.rle")
                self.assertEqual(self.cells("golly.rle"), self.cells("in.rle"))


if __name__ == "__main__":
    unittest.main()
