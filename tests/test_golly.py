"""Golly opens what zoe saves, and evolves it to the same cells. Needs Golly's bgolly."""

import subprocess
import unittest
from pathlib import Path

from support.command import CommandTest

ANY_RULE = ["out.rle", "out.rle.gz", "out.mc", "out.mc.gz", "out.lif"]
LIFE_ONLY = ["out.cells", "out_106.lif"]


class Golly(CommandTest):
    def cells(self, *arguments):
        """The rule and the cells, in RLE without comments."""
        lines = self.zoe("run", *arguments, "-o", "-").stdout.splitlines()
        return [line for line in lines if not line.startswith("#")]

    def bgolly(self, path, last_generation, output):
        command = ["bgolly", "-q", "-q", "-a", "HashLife", "-m", last_generation, "-o", output]
        subprocess.run([*command, path], check=True, capture_output=True)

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
