"""The checks of `./dev windows test`. The window's last frame is left in build/windows."""

import json
import re
import shutil
import signal
import time
import unittest

from wine import BUILD, LINUX, PREFIX, WineTest, start_wine

PEER = ["--bind", "127.0.0.1", "--headless", "--bot", "--json"]
# One process runs a whole suite, and core's has hundreds of tests.
SUITE_SECONDS = 3600
# These come with every Windows 10.
SYSTEM_DLLS = {"advapi32", "bcrypt", "gdi32", "imm32", "iphlpapi", "kernel32", "msvcrt", "mswsock",
               "shell32", "user32", "ws2_32"}


def setUpModule():
    start_wine()


class Suites(WineTest):
    def test_the_suites_of_the_libraries_pass(self):
        suites = sorted(BUILD.glob("windows/tests/*_tests.exe"))
        self.assertGreaterEqual(len(suites), 5)
        for suite in suites:
            with self.subTest(suite.stem):
                report = self.start(["wine", suite, "--reporter", "compact"]).output(SUITE_SECONDS)
                print(suite.stem, report.decode().strip())


class Program(WineTest):
    def test_it_needs_no_dll_that_windows_lacks(self):
        headers = self.start(["x86_64-w64-mingw32-objdump", "-p", self.program]).output().decode()
        needed = set(re.findall(r"dll name: (\S+)\.dll", headers.lower()))
        self.assertIn("kernel32", needed)
        self.assertLessEqual(needed, SYSTEM_DLLS)

    def test_the_demo_runs_from_the_zip(self):
        self.start(self.windows, "demo", "--headless", "--ticks", "100").output()

    def test_stdout_has_the_bytes_that_it_has_on_linux(self):
        self.assertEqual(self.start(self.windows, "print", "skirmish").output(),
                         self.start(LINUX, "print", "skirmish").output())

    def test_arguments_and_paths_may_be_beyond_ascii(self):
        scenario, replay = "Zoë 戦い 🏰.toml", "Ελλάδα.phx"
        (self.folder / scenario).write_bytes(self.start(LINUX, "print", "skirmish").output())
        ran = self.start(self.windows, "run", scenario, "--ticks", "20", "--record", replay, "--json")
        self.assertEqual(ran.result()["hash"], self.verify(LINUX, replay)["hash"])

    def test_a_scripted_game_from_the_zip_plays_as_on_linux(self):
        game = self.program.parent.relative_to(self.folder) / "examples/games/hero_arena/game.toml"
        on_windows, on_linux = (
            self.start(program, "run", path, "--ticks", "200", "--json").result()
            for program, path in ((self.windows, str(game).replace("/", "\\")), (LINUX, game)))
        self.assertEqual((on_windows["ticks"], on_windows["hash"]), (200, on_linux["hash"]))

    def test_ctrl_c_finishes_the_replay(self):
        host = self.start(self.windows, "host", "skirmish", "--players", "1",
                          "--record", "alone.phx", *PEER)
        host.wait_until(lambda: self.size_of("alone.phx") > 0)
        host.process.send_signal(signal.SIGINT)
        self.assertEqual(host.result()["hash"], self.verify(LINUX, "alone.phx")["hash"])


class Matches(WineTest):
    def host(self, program, *words):
        host = self.start(program, "host", "skirmish", "--players", "2", "--invite-file", "invite",
                          *words, *PEER)
        host.wait_until(lambda: self.size_of("invite") > 0)
        return host, (self.folder / "invite").read_text().strip()

    def play_and_swap_files(self, hosting, joining):
        host, invite = self.host(hosting, "--ticks", "1200", "--speed", "8",
                                 "--record", "host.phx", "--save", "host.save")
        guest = self.start(joining, "join", invite, "--record", "guest.phx", "--save", "guest.save",
                           *PEER)
        ending = self.agreed(host, guest)
        played_on = []
        for program, files in ((hosting, "guest"), (joining, "host")):
            verified = self.start(program, "replay", "verify", files + ".phx", "--json").result()
            self.assertEqual((verified["ticks"], verified["hash"]), (1200, ending["hash"]))
            played_on.append(self.start(
                program, "run", "--load", files + ".save", "--ticks", "1300", "--json").result())
        self.assertEqual([result["ticks"] for result in played_on], [1300, 1300])
        self.assertEqual(played_on[0]["hash"], played_on[1]["hash"])

    def agreed(self, *peers):
        first, second = (peer.result() for peer in peers)
        self.assertEqual((first["ticks"], first["hash"]), (second["ticks"], second["hash"]))
        self.assertEqual(first["desyncs"] + second["desyncs"], [])
        return first

    def test_windows_hosts_linux(self):
        self.play_and_swap_files(self.windows, LINUX)

    def test_linux_hosts_windows(self):
        self.play_and_swap_files(LINUX, self.windows)

    def kill_and_rejoin(self, hosting, joining):
        host, invite = self.host(hosting, "--ticks", "600")
        join = ["join", invite, "--record", "guest.phx", *PEER]
        guest = self.start(joining, *join)
        guest.wait_until(lambda: self.size_of("guest.phx") > 0)
        begun = self.size_of("guest.phx")
        guest.wait_until(lambda: self.size_of("guest.phx") > begun)
        guest.kill()
        # Wine lets go of a dead process's files a moment after Linux does.
        time.sleep(1)
        again = self.start(joining, *join)
        self.assertEqual(self.agreed(again, host)["seat"], 1)

    def test_a_killed_windows_peer_rejoins(self):
        self.kill_and_rejoin(LINUX, self.windows)

    def test_a_windows_host_outlasts_a_peer_that_has_gone(self):
        self.kill_and_rejoin(self.windows, LINUX)

    def test_closing_the_console_finishes_the_files_and_keeps_the_seat(self):
        source = BUILD.parent / "tests/windows/close_console.c"
        self.start(["x86_64-w64-mingw32-gcc-posix", source, "-o", "close.exe"]).output()
        host, invite = self.host(LINUX, "--ticks", "600")
        join = ["join", invite, "--record", "guest.phx", *PEER]
        program = self.program.relative_to(self.folder)
        guest = self.start(["wine", "close.exe", "--", program], *join, "--save", "guest.save")
        guest.wait_until(lambda: self.size_of("guest.phx") > 0)
        (self.folder / "close").touch()
        closed = guest.result()
        self.assertLess(closed["ticks"], 600)
        self.assertEqual(self.verify(LINUX, "guest.phx")["hash"], closed["hash"])
        self.assertGreater(self.size_of("guest.save"), 0)
        self.assertEqual(self.agreed(self.start(self.windows, *join), host)["seat"], 1)


class Window(WineTest):
    def test_it_takes_a_click_and_records_in_appdata(self):
        replays = "drive_c/users/*/AppData/Roaming/phalanx/replays/*.phx"
        earlier = set(PREFIX.glob(replays))
        play = self.start(self.windows, "play", "skirmish", "--trace", "trace",
                          "--screenshot", "window.png")
        play.wait_until(lambda: self.size_of("trace") > 0)

        def click_selects():
            # The player's hall is there as the match begins.
            gestures = "search --sync --onlyvisible --name Phalanx windowfocus mousemove 660 210"
            self.start(["xdotool"], *gestures.split(), "sleep", "1", "click", "1").output()
            states = (self.folder / "trace").read_text().split("\n")[:-1]
            return states and json.loads(states[-1])["players"][0]["selection"]

        play.wait_until(click_selects)
        time.sleep(2)
        play.process.send_signal(signal.SIGINT)
        play.output()
        shutil.copy(self.folder / "window.png", BUILD / "windows")
        self.assertEqual(len(set(PREFIX.glob(replays)) - earlier), 1)


if __name__ == "__main__":
    unittest.main()
