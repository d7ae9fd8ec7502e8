"""What every screen gets from the terminal and window back ends, seen through Life+."""

import os
import re
import signal
import subprocess
import unittest

from support.screens import ScreenTest, eventually, read

GAME = ["play", "lifeplus", "--size", "20", "--seed", "1"]


class Terminal(ScreenTest):
    def game(self, **environment):
        terminal = self.terminal(*GAME, **environment)
        terminal.wait_for("Generations", "? Help")
        return terminal

    def test_is_restored_however_the_program_ends(self):
        for key, status in [("q", 0), ("C-c", 130)]:
            terminal = self.game()
            terminal.keys(key)
            terminal.wait_for_exit(status)
        endings = {signal.SIGTERM: 130, signal.SIGHUP: 130, signal.SIGUSR1: 128 + signal.SIGUSR1}
        for number, status in endings.items():
            terminal = self.game()
            terminal.signal(number)
            terminal.wait_for_exit(status)

    def test_is_restored_while_suspended(self):
        terminal = self.game()
        for suspend in [lambda: terminal.keys("C-z"), lambda: terminal.signal(signal.SIGTSTP)]:
            suspend()
            terminal.wait_for("suspended")
            terminal.wait_until_restored()
            terminal.keys("Enter")
            terminal.wait_for("Generations", "? Help")
        terminal.keys("q")
        terminal.wait_for_exit()

    def test_survives_shrinking_to_nothing(self):
        terminal = self.game()
        terminal.keys("?")
        terminal.resize(1, 1)
        terminal.keys("x", ".")
        terminal.resize(120, 40)
        terminal.wait_until(lambda screen: screen.splitlines()[-1].endswith("? Help"))
        terminal.wait_until(lambda screen: re.search(r"Generations +1 ", screen))

    def test_writes_only_what_changed(self):
        terminal = self.game()
        terminal.tmux("pipe-pane", f"cat >{os.path.abspath('output')}")
        terminal.keys("y", "+")
        controls = r"\033\[[\d;?]*[a-zA-Z]|\033\(B|\017"
        eventually(lambda: re.sub(controls, "", read("output")).strip() == "6", terminal.describe)

    def test_colours_follow_the_terminal(self):
        for environment, wanted, unwanted in [
            ({"COLORTERM": "truecolor"}, r"\[38;2;", r"\[38;5;"),
            ({}, r"\[38;5;", r"\[38;2;"),
            ({"TERM": "screen"}, r"\[3[0-7]m", r"\[38;"),
            ({"NO_COLOR": "1"}, "█", r"\[[34][0-8]"),
            ({"LC_ALL": "C"}, "##", r"[^\0-\177]"),
        ]:
            screen = self.game(**environment).text(colours=True)
            self.assertRegex(screen, wanted)
            self.assertNotRegex(screen, unwanted)

    def test_says_when_there_is_nowhere_to_draw(self):
        options = {"env": self.environment(), "stdin": subprocess.DEVNULL, "status": 1}
        self.assertIn("no terminal", self.zoe(*GAME, **options).stderr)
        self.assertRegex(self.zoe(*GAME, "--window", **options).stderr, "no display|no window")
        terminal = self.terminal(*GAME, TERM="dumb")
        terminal.wait_for_exit(1)
        self.assertIn('type "dumb"', terminal.errors)


class Window(ScreenTest):
    def test_takes_a_paste_shrinks_and_ends_on_a_signal(self):
        window = self.window(*GAME, size=(640, 400))
        window.resize(1, 1)
        window.keys("period")
        window.resize(640, 400)
        window.paste("#N Pasted\nx = 3, y = 1\n3o!")
        window.wait_for_title("Pasted")
        window.signal(signal.SIGTERM)
        window.wait_for_exit(130)


if __name__ == "__main__":
    unittest.main()
