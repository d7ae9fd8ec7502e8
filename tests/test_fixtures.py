"""Files that earlier versions saved must open. The games' and the other fixtures are tested with
what reads them."""

import shutil
import unittest
from pathlib import Path

from support.command import CommandTest

FIXTURES = Path(__file__).resolve().parent / "fixtures"


class Fixtures(CommandTest):
    def test_each_pattern_format_keeps_what_it_can_hold(self):
        for ending, position, credited in [
            (".rle.gz", "Pos=-3,2 ", True),
            (".mc", "Pos=-3,2 ", True),
            (".lif", "Pos=-3,2 ", True),
            ("_106.lif", "Pos=-3,2 ", False),
            (".cells", "Pos=0,0 ", True),
        ]:
            credits = "#N Glider\n#O Richard Guy\n#C The smallest spaceship.\n" * credited
            self.assertEqual(
                self.zoe("convert", str(FIXTURES / f"glider-0.1{ending}"), "-").stdout,
                f"#CXRLE {position}Gen=7\n{credits}x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
            )

    def test_a_search_goes_on_from_its_checkpoint(self):
        shutil.copy(FIXTURES / "search-0.1.checkpoint", "resumed.txt.checkpoint")
        search = "search --soups 400 --seed kept -o".split()
        self.assertIn("resumed.txt.checkpoint", self.zoe(*search, "resumed.txt").stderr)
        self.zoe(*search, "unbroken.txt")
        self.assertEqual(Path("resumed.txt").read_text(), Path("unbroken.txt").read_text())


if __name__ == "__main__":
    unittest.main()
