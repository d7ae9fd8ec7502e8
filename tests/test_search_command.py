"""zoe search and zoe merge, as people and schedulers use them."""

import collections
import gzip
import json
import os
import re
import signal
import subprocess
import time
import unittest
from html.parser import HTMLParser
from pathlib import Path
from unittest import mock

from support.command import ZOE, CommandTest

TESTS = Path(__file__).resolve().parent
RECIPE = TESTS.parent / "docs" / "recipes" / "search-parallel.sh"
OFTEN = ["--checkpoint-every", "0.002s"]


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.001)
    return result


class SearchTest(CommandTest):
    def setUp(self):
        super().setUp()
        environment = mock.patch.dict(os.environ, XDG_STATE_HOME=os.path.abspath("state"))
        environment.start()
        self.addCleanup(environment.stop)

    def haul(self, soups, *options):
        return self.zoe("search", "-n", str(soups), "--seed", "zoe", "-o", "-", *options).stdout

    def stop_endless_search(self, how, *options):
        """Returns what it said, once it has been stopped after a checkpoint."""
        command = [ZOE, "search", "--soups", "1e9", *OFTEN, *options]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as search:
            try:
                wait_for(lambda: list(Path().rglob("*.checkpoint")))
            finally:
                search.send_signal(how)
            said = search.stderr.read()
        self.assertEqual(search.returncode, 130 if how == signal.SIGINT else -how)
        return said

    def test_the_haul_is_apgsearchs(self):
        lines = self.haul(1).splitlines()
        self.assertRegex(lines[0], r"^@VERSION \S+$")
        self.assertEqual(
            "|".join(lines[1:]),
            "@MD5 c88a65120330cfc69d5dbe1916fc8cd2|@ROOT zoe|@RULE b3s23|@SYMMETRY C1|@NUM_SOUPS 1|"
            "@NUM_OBJECTS 9||@CENSUS TABLE|xp2_7 4|xs7_2596 2|xs6_696 1|xs4_33 1|xq4_153 1||"
            "@SAMPLE_SOUPIDS|xp2_7 0|xs7_2596 0|xs6_696 0|xs4_33 0|xq4_153 0",
        )

    def test_threads_make_no_difference(self):
        self.assertEqual(self.haul(1000, "--threads", "1"), self.haul(1000, "--threads", "5"))

    def test_soups_in_the_table_open_by_name_and_add_up(self):
        options = ["--rule", "HighLife", "--json"]
        search = ["search", "-n", "12", "--seed", "it's", "-s", "D2_+1"]
        found = json.loads(self.zoe(*search, *options).stdout)
        census = collections.Counter()
        soups = [f"soup:D2_+1:it's{number}" for number in range(12)]
        for line in self.zoe("fate", *soups, *options).stdout.splitlines():
            census.update(json.loads(line)["census"])
        self.assertEqual(found["census"], census)
        self.assertEqual(found["rule"], "b36s23")
        self.assertRegex(self.zoe(*search).stdout, r"% +'soup:D2_\+1:it'\\''s\d+' +xs4_33 +block\n")
        self.assertEqual(self.report("soup:C1:zoe0", "--gens", "100")["population"], "89")

    def test_rare_finds_are_told(self):
        told = self.zoe("search", "-n", "3000", "--seed", "zoe").stderr
        self.assertIn("xq4_27dee6 (middleweight spaceship) in soup:C1:zoe2809", told)
        self.assertNotIn("xq4_153", told)

    def test_a_stopped_search_goes_on_to_the_same_haul(self):
        for how in (signal.SIGINT, signal.SIGKILL):
            self.stop_endless_search(how, "-o", "haul.txt")
            self.assertFalse(os.path.exists("haul.txt"))
            saved = json.loads(self.zoe("merge", "haul.txt.checkpoint", "--json").stdout)
            soups = ["--soups", str(saved["soups"] + 200)]
            other = self.zoe("search", *soups, "-s", "C2_4", "-o", "haul.txt", status=1)
            self.assertIn("from another search", other.stderr)
            self.assertIn("going on after", self.zoe("search", *soups, "-o", "haul.txt").stderr)
            self.assertFalse(os.path.exists("haul.txt.checkpoint"))
            unbroken = self.zoe("search", *soups, "--seed", saved["root"], "-o", "-").stdout
            self.assertEqual(Path("haul.txt").read_text(), unbroken)
            os.remove("haul.txt")

    def test_a_search_with_no_output_goes_on_too(self):
        root = re.search(r"with --seed (\w+) goes on", self.stop_endless_search(signal.SIGINT))[1]
        again = self.zoe("search", "--soups", "1e9", "--seed", root, "--max-time", "0.1", status=3)
        self.assertIn("going on after", again.stderr)

    def test_parallel_shards_survive_a_kill(self):
        # The first time, shard 2 is killed as soon as it has a checkpoint.
        os.mkdir("bin")
        Path("bin/zoe").write_text(
            f"""#!/bin/bash
            if [[ "$*" != *" 2/3 "* || -e killed ]]; then exec '{ZOE}' "$@"; fi
            '{ZOE}' "$@" &
            until compgen -G '*/shard-2.txt*' > /dev/null; do sleep 0.001; done
            kill -KILL $!
            touch killed
            exit 137
            """
        )
        os.chmod("bin/zoe", 0o755)
        environment = dict(os.environ, PATH=os.path.abspath("bin") + ":" + os.environ["PATH"])
        environment["HOME"] = os.getcwd()
        recipe = [RECIPE, "zoe", "15000", "3", *OFTEN]
        first = subprocess.run(recipe, env=environment, capture_output=True, text=True)
        self.assertNotEqual(first.returncode, 0, first.stderr)
        (folder,) = Path().glob("search-*")
        self.assertTrue((folder / "shard-2.txt.checkpoint").exists())
        partial = self.zoe("merge", *map(str, folder.glob("shard-*.txt")))
        self.assertIn("shard 2/3 of root zoe is missing (soups 5000 to 9999)", partial.stderr)

        subprocess.run(recipe, env=environment, stdout=subprocess.DEVNULL, check=True)
        self.assertEqual((folder / "haul.txt").read_text(), self.haul(15000))

    def test_merging_refuses_what_does_not_add_up(self):
        Path("life.txt").write_text(self.haul(10))
        for options, cause in [
            (["--rule", "HighLife"], "other.txt: its rule is b36s23, not b3s23"),
            (["--symmetry", "D8_1"], "other.txt: its symmetry is D8_1, not C1"),
            (["--shard", "2/2"], 'other.txt: soups 5 to 9 of root "zoe" would be counted twice'),
        ]:
            Path("other.txt").write_text(self.haul(10, *options))
            refusal = self.zoe("merge", "life.txt", "other.txt", "-o", "sum.txt", status=1)
            self.assertIn(cause, refusal.stderr)
            self.assertFalse(os.path.exists("sum.txt"))

    def test_a_saved_haul_of_each_version_opens(self):
        text = (TESTS / "fixtures" / "haul-0.1.txt").read_text()
        Path("haul.gz").write_bytes(gzip.compress(text.encode()))
        merged = self.zoe("merge", "haul.gz", "-o", "-")
        self.assertEqual(merged.stdout.splitlines()[1:], text.splitlines()[1:])
        self.assertIn("shards 3/4 to 4/4 of root first root are missing", merged.stderr)

    def test_the_page_pictures_each_object_and_needs_nothing_else(self):
        search = ["search", "-n", "40", "--seed", "zoe", "-r", "HighLife", "--json"]
        census = json.loads(self.zoe(*search, "--html", "page.html").stdout)["census"]
        self.assertEqual(census["zz_REPLICATOR"], 1)
        tags, links = collections.Counter(), []

        class Page(HTMLParser):
            def handle_starttag(self, tag, attributes):
                tags[tag] += 1
                links.extend(value for name, value in attributes if name in ("href", "src"))

        Page().feed(Path("page.html").read_text())
        self.assertEqual(tags["svg"], len(census))
        self.assertEqual({link[0] for link in links}, {"#"})

    def test_bad_requests_are_refused_at_once(self):
        for options, status, cause in [
            (["--soups", "0"], 2, "from 1 to"),
            (["--soups", "2^70"], 2, "10^18"),
            (["--shard", "1/4"], 2, "needs --seed"),
            (["--shard", "0/4", "--seed", "a", "-n", "9"], 2, "count from 1"),
            (["--shard", "4", "--seed", "a", "-n", "9"], 2, "like 3/16"),
            (["--symmetry", "C3"], 2, "D8_4"),
            (["--seed", "a\nb"], 2, "control"),
            (["--rule", "B3/S23:T20,20"], 2, "bounded"),
            (["--rule", "345/2/4"], 2, "not a B/S or isotropic"),
            (["--rule", "B013/S23"], 2, "B0"),
            (["-o", "missing/haul.txt"], 1, "missing/haul.txt"),
        ]:
            self.assertIn(cause, self.zoe("search", *options, status=status).stderr)


if __name__ == "__main__":
    unittest.main()
