"""Runs the zoe command in an empty folder."""

import itertools
import json
import os
import subprocess
import tempfile
import unittest

ZOE = os.path.abspath(os.environ["ZOE"])


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def zoe(self, *arguments, status=0, **options):
        options.setdefault("stdout", subprocess.PIPE)
        done = subprocess.run(
            [ZOE, *arguments], stderr=subprocess.PIPE, text=True, timeout=300, **options
        )
        self.assertEqual(done.returncode, status, f"zoe {' '.join(arguments)}: {done.stderr}")
        return done

    def until_time_suffices(self, suffices, *arguments):
        """Runs to a --max-time, which doubles until suffices(done), however busy the machine is."""
        for doublings in itertools.count():
            done = self.zoe(*arguments, "--max-time", str(0.1 * 2**doublings), status=3)
            if suffices(done):
                return done

    def report(self, *arguments):
        return json.loads(self.zoe("run", *arguments, "--json").stdout)
