"""Patterns that bring their rule, zips, PNGs and typed strings, as the command takes them."""

import gzip
import os
import random
import shutil
import struct
import subprocess
import unittest
import zipfile
import zlib
from pathlib import Path

from PIL import Image
from support.command import CommandTest

FIXTURES = Path(__file__).resolve().parent / "fixtures"
# State 2 lights its four neighbours.
TABLE = "n_states:3\nneighborhood:vonNeumann\nsymmetries:permute\n0,2,0,0,0,1\n"
RULE = "@RULE Spread\nAs in\nx = 1, y = 1, rule = Spread\nB!\n@TABLE\n" + TABLE
IDLE_RULE = RULE.replace("0,2,0,0,0,1", "0,1,1,1,1,1")
SEED = "x = 1, y = 1, rule = Spread\nB!\n"


def make_zip(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)


class Sources(CommandTest):
    def test_what_is_not_read_is_reported(self):
        Path("two.rle").write_text("3o!\n" + "#C padding\n" * 30000 + "2o$2o!\n")
        for command in ["run", "fate"]:
            self.assertIn(
                "two.rle: warning: line 30002: another pattern", self.zoe(command, "two.rle").stderr
            )
        Path("joined.gz").write_bytes(gzip.compress(b"3o!\n") + b"2o$2o!\n")
        self.assertIn("after the gzip data", self.zoe("run", "joined.gz").stderr)
        self.assertIn("first 188", self.zoe("run", "--text", "#" * 189).stderr)
        self.assertEqual(self.zoe("run", "--text", "#" * 188).stderr, "")

    def test_a_gpu_census_has_the_same_soups(self):
        for gpu, usual in [("G1", "C1"), ("H4_+1", "D4_+1")]:
            self.assertEqual(
                self.zoe("convert", f"soup:{gpu}:zoe7", "-").stdout,
                self.zoe("convert", f"soup:{usual}:zoe7", "-").stdout,
            )

    def test_a_rule_named_in_latin_1_is_reported_in_json(self):
        Path("in.rle").write_text((SEED + RULE).replace("Spread", "Caf\xe9"), encoding="latin-1")
        self.assertEqual(self.report("in.rle")["rule"], "Caf?")


class Rules(CommandTest):
    def population(self, *arguments):
        return self.report(*arguments, "--gens", "1")["population"]

    def test_the_nearest_rule_wins(self):
        for folder in ["here", "rules"]:
            os.mkdir(folder)
        Path("here/seed.rle").write_text(SEED)
        self.assertIn("Spread", self.zoe("run", "here/seed.rle", status=1).stderr)
        Path("rules/Spread.rule").write_text(RULE)
        self.zoe("run", "random:9x9", "--rule", "Spread", cwd="rules")
        self.assertEqual(self.population("here/seed.rle", "--rules", "rules"), "5")
        Path("here/Spread.rule").write_text(IDLE_RULE)
        self.assertEqual(self.population("here/seed.rle", "--rules", "rules"), "1")
        Path("here/seed.rle").write_text(SEED + RULE)
        self.assertEqual(self.population("here/seed.rle", "--rules", "rules"), "5")

    def test_a_saved_pattern_keeps_its_rule(self):
        rule = RULE.replace("As in", "A\033[2J" + "long " * 3000)
        make_zip("in.zip", {"seed.rle": SEED, "Spread.rule": rule})
        source = "in.zip"
        for path in ["a.rle", "b.mc", "c.rle.gz", "d.mc.gz", "e.rle"]:
            self.zoe("convert", source, path)
            os.remove(source)
            self.assertEqual(self.population(path), "5")
            source = path
        self.assertEqual(
            Path(source).read_text().split("!", 1)[1].strip(), rule.replace("\033", " ").strip()
        )
        self.zoe("render", source, "--scale", "1", "-o", "f.png")
        self.assertEqual(self.population("f.png"), "5")
        for path in ["x.cells", "x.lif", "x_106.lif"]:
            self.assertIn("cannot hold", self.zoe("convert", source, path, status=1).stderr)

    def test_files_from_the_first_version_open(self):
        for name in ["spread.rle", "spread.mc", "spread.png"]:
            report = self.report(str(FIXTURES / name), "--gens", "1")
            self.assertEqual((report["generation"], report["population"]), ("8", "5"))
            self.assertEqual(report["bounds"]["x"], "-4")

    def test_golly_continues_many_states_alike(self):
        Path("Spread.rule").write_text(RULE)
        chance = random.Random(1)
        for rule, algorithm, symbols, paths in [
            ("345/2/4", "Generations", list("..ABC"), ["in.rle", "in.mc"]),
            ("Nobili32", "JvN", [".", "I", "M", "pA", "pC", "pG"], ["in.rle", "in.mc"]),
            ("Spread", "RuleLoader", list("....AB"), ["in.rle", "in.mc"]),
            ("B2-a/S12", "QuickLife", list("..A"), ["in.lif"]),
            ("B0123478/S01234678", "QuickLife", list("..A"), ["in.lif"]),
        ]:
            rows = "$".join("".join(chance.choices(symbols, k=90)) for _ in range(40))
            for path in paths:
                with self.subTest(rule=rule, path=path):
                    self.zoe("convert", f"x = 90, y = 40, rule = {rule}\n{rows}!", path)
                    command = ["bgolly", "-q", "-q", "-a", algorithm, "-s", "./", "-m", "6"]
                    subprocess.run(
                        [*command, "-o", "out.rle", path], check=True, capture_output=True
                    )
                    ours = self.zoe("run", path, "--gens", "6", "-o", "-").stdout
                    ours = ours[ours.index("x =") : ours.index("!") + 2]
                    self.assertEqual(ours, Path("out.rle").read_text())

    def test_a_zip_gives_its_pattern_and_rule(self):
        clutter = {"README": "Hi", "__MACOSX/._seed.rle": "\0", "a.png": "", "a.lua": "", "d/": ""}
        for members in [
            {"d/seed.rle": SEED, "d/Spread.rule": RULE, **clutter},
            {"seed.rle.gz": gzip.compress(SEED.encode()), "Spread.table": TABLE},
            {"seed": SEED, "Spread.rule": "\ufeff" + RULE.replace("Spread\nAs", "Old\nAs")},
            {
                "../seed.rle": SEED,
                "../../Spread.rule": RULE,
                "Other.rule": "@RULE Other\n@TABLE\n?",
            },
        ]:
            make_zip("in.zip", members)
            self.assertEqual(self.population("in.zip"), "5")
            with open("in.zip") as file:
                self.assertIn("Spread", self.zoe("run", "-", "--json", stdin=file).stdout)
            self.assertEqual(os.listdir(), ["in.zip"])

    def test_a_path_leads_into_a_zip(self):
        make_zip("in.zip", {"a/one.rle": "o!", "a/two.rle": "2o!", "bad.rle": "x = 1, y = 1\n?"})
        self.assertRegex(self.zoe("run", "in.zip", status=1).stderr, "3 patterns.*a/one.rle")
        self.assertEqual(self.report("in.zip/a/two.rle")["population"], "2")
        self.assertIn("no such member", self.zoe("run", "in.zip/three.rle", status=1).stderr)
        self.assertIn("in.zip/bad.rle:2:", self.zoe("run", "in.zip/bad.rle", status=1).stderr)
        Path("plain.rle").write_text("o!")
        self.assertIn("Not a directory", self.zoe("run", "plain.rle/a.rle", status=1).stderr)

    def test_bad_zips_are_refused(self):
        make_zip("one.zip", {"a.rle": "x = 1, y = 1\n?"})
        make_zip("none.zip", {"a.lua": ""})
        make_zip("nested.zip", {"a.rle": Path("one.zip").read_bytes()})
        Path("cut.zip").write_bytes(Path("one.zip").read_bytes()[:-9])
        with zipfile.ZipFile("altered.zip", "w") as archive:
            archive.writestr("a.rle", "5o!")
        Path("altered.zip").write_bytes(Path("altered.zip").read_bytes().replace(b"5o!", b"6o!"))
        for name, cause in [
            ("one", "a.rle:2:"),
            ("none", "no pattern"),
            ("nested", "within a zip"),
            ("cut", "cut short"),
            ("altered", "CRC"),
        ]:
            self.assertIn(cause, self.zoe("run", name + ".zip", status=1).stderr)

    def test_text_stands_for_a_pattern(self):
        self.assertEqual(self.report("--text", "###.#")["population"], "4")
        self.assertEqual(self.report("zx81", "--text", "#")["rule"], "B3/S23:H32,12")
        self.assertIn("\n2obo!", self.zoe("convert", "--text", "## #", "-").stdout)
        self.assertIn("--text", self.zoe("run", "glider", "--text", "#", status=1).stderr)


def chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def raw_png(width, height, depth, kind, laced, rows):
    head = struct.pack(">IIBBBBB", width, height, depth, kind, 0, 0, laced)
    data = zlib.compress(b"".join(b"\0" + row for row in rows))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"IDAT", data) + chunk(b"IEND", b"")


class Pictures(CommandTest):
    CELLS = {(1, 1), (2, 1), (3, 1), (1, 2), (1, 3), (2, 3), (1, 4), (10, 6)}

    def cells(self, *arguments):
        lines = self.zoe("convert", *arguments, "-", "--format", "life106").stdout.splitlines()
        return {tuple(map(int, line.split())) for line in lines if not line.startswith("#")}

    def draw(self, mode, dead, live):
        image = Image.new(mode, (11, 7), dead)
        for cell in self.CELLS:
            image.putpixel(cell, live)
        return image

    def test_any_colour_type_loads_upright(self):
        for mode, first, second in [
            ("1", 0, 255),
            ("L", 0, 1),
            ("I;16", 0, 1),
            ("LA", (0, 0), (0, 255)),
            ("RGB", (255, 255, 255), (200, 0, 0)),
            ("RGBA", (255, 255, 255, 0), (255, 255, 255, 255)),
            ("P", (0, 0, 80), (255, 255, 0)),
        ]:
            for dead, live in [(first, second), (second, first)]:
                with self.subTest(mode=mode, dead=dead):
                    self.draw(mode, dead, live).save("in.png")
                    self.assertEqual(self.cells("in.png"), self.CELLS)
        self.assertEqual(len(self.cells("in.png", "--invert") - self.CELLS), 77 - len(self.CELLS))

    def test_an_interlaced_picture_loads(self):
        rows = []
        passes = [
            (0, 0, 8, 8),
            (4, 0, 8, 8),
            (0, 4, 4, 8),
            (2, 0, 4, 4),
            (0, 2, 2, 4),
            (1, 0, 2, 2),
        ]
        for left, top, across, down in [*passes, (0, 1, 1, 2)]:
            for y in range(top, 7, down):
                xs = range(left, 11, across)
                rows.append(b"".join(bytes([255 * ((x, y) in self.CELLS)] * 6) for x in xs))
        Path("in.png").write_bytes(raw_png(11, 7, 16, 2, 1, rows))
        self.assertEqual(self.cells("in.png"), self.CELLS)

    def test_noise_does_not_outvote_the_background(self):
        image = self.draw("L", 255, 0)
        for index in range(77):
            if (index % 11, index // 11) not in self.CELLS:
                image.putpixel((index % 11, index // 11), 255 - index // 2)
        image.save("in.png")
        self.assertEqual(self.cells("in.png"), self.CELLS)

    def test_a_render_loads_back_however_dense(self):
        for density, rule in [
            ("0.9", "Life"),
            ("1", ":P37,21"),
            ("0.5", "HighLife"),
            ("0", ":T37,21"),
        ]:
            self.zoe("convert", "random:37x21", "in.rle", "--density", density, "--rule", rule)
            for theme in ["dark", "light"]:
                self.zoe("render", "in.rle", "--scale", "1", "--theme", theme, "-o", "out.png")
                self.assertEqual(
                    self.zoe("convert", "out.png", "-").stdout, Path("in.rle").read_text()
                )

    def test_an_edited_render_is_any_picture(self):
        self.zoe("render", "r-history", "--scale", "1", "-o", "out.png")
        image = Image.open("out.png").convert("RGB")
        image.putpixel((0, 0), (255, 255, 255))
        image.save("out.png")
        report = self.report("out.png")
        self.assertEqual((report["population"], report["rule"]), ("6", "B3/S23"))

    def test_bad_pictures_are_refused(self):
        Path("huge.png").write_bytes(raw_png(60000, 60000, 16, 6, 0, []))
        Path("wide.png").write_bytes(raw_png(2**31 - 1, 1, 8, 0, 0, []))
        shutil.copy(FIXTURES / "spread.png", "own.png")
        whole = Path("own.png").read_bytes()
        Path("cut.png").write_bytes(whole[:-20])
        Path("altered.png").write_bytes(whole.replace(b"Gen=7", b"Gen=9"))
        for name, cause in [
            ("huge", "limit"),
            ("wide", "limit"),
            ("cut", "cut short"),
            ("altered", "CRC"),
        ]:
            self.assertIn(cause, self.zoe("run", name + ".png", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
