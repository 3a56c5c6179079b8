"""Runs the unpacked Windows program under Wine, and the Linux one beside it, on loopback."""

import json
import os
import shutil
import subprocess
import tempfile
import time
import unittest
import zipfile
from pathlib import Path

BUILD = Path(__file__).resolve().parents[2] / "build"
PREFIX = BUILD / "windows/wine"
LINUX = [os.environ.get("PHALANX_LINUX_PROGRAM", str(BUILD / "release/phalanx"))]
# Generous, since it only bounds a test that has already gone wrong.
PATIENCE_SECONDS = 600


def start_wine():
    """Sets up a Wine and a display of our own, and has both stopped after the tests."""
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x720x24"],
        stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    unittest.addModuleCleanup(server.communicate)
    unittest.addModuleCleanup(server.terminate)
    os.environ.update(
        DISPLAY=":" + server.stdout.readline().strip(), WAYLAND_DISPLAY="", LC_ALL="C.UTF-8",
        WINEPREFIX=str(PREFIX), WINEDEBUG="-all",
        WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=")
    PREFIX.mkdir(exist_ok=True)
    unittest.addModuleCleanup(subprocess.run, ["wineserver", "--kill"])
    # Otherwise Wine's own processes start anew for each command, and hold on to its pipes.
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run(["wineserver", f"--persistent={PATIENCE_SECONDS}"], **quiet)
    subprocess.run(["wine", "wineboot"], check=True, **quiet)


class Run:
    """A program whose output goes to files."""

    def __init__(self, command, folder):
        streams = Path(tempfile.mkdtemp(dir=folder))
        self.out, self.err = streams / "out", streams / "err"
        with self.out.open("wb") as out, self.err.open("wb") as err:
            self.process = subprocess.Popen(
                command, cwd=folder, stdin=subprocess.DEVNULL, stdout=out, stderr=err)

    def said(self):
        return self.err.read_text(errors="replace")

    def output(self, patience_seconds=PATIENCE_SECONDS):
        status = self.process.wait(patience_seconds)
        output = self.out.read_bytes()
        assert status == 0, f"{self.process.args}: {status}\n{self.said()}{output.decode()}"
        return output

    def result(self):
        return json.loads(self.output())

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert self.process.poll() is None and time.monotonic() < deadline, self.said()
            time.sleep(0.05)

    def kill(self):
        self.process.kill()
        self.process.wait()


class WineTest(unittest.TestCase):
    """Each test has the zip unpacked in a folder whose name is beyond any one code page."""

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(suffix=" für 戦い"))
        self.addCleanup(shutil.rmtree, self.folder)
        with zipfile.ZipFile(next(BUILD.glob("windows/phalanx-*.zip"))) as archive:
            archive.extractall(self.folder)
        self.program = next(self.folder.glob("*/phalanx.exe"))
        self.windows = ["wine", str(self.program)]
        os.environ.update(XDG_DATA_HOME=str(self.folder), XDG_CONFIG_HOME=str(self.folder))

    def start(self, program, *words):
        run = Run([*program, *words], self.folder)
        self.addCleanup(run.kill)
        return run

    def verify(self, program, replay):
        verified = self.start(program, "replay", "verify", replay, "--json").result()
        self.assertFalse(verified["truncated"])
        return verified

    def size_of(self, name):
        path = self.folder / name
        return path.stat().st_size if path.exists() else 0
