#!/usr/bin/env python3
"""Times `clash` and `brawl` from a thousand units to a million, and plots the result.

usage: bench/scaling.py PROGRAM PICTURE    (needs matplotlib; takes about ten minutes)
"""

import json
import subprocess
import sys
from dataclasses import dataclass

from matplotlib import pyplot, ticker

SCENES: dict[str, str] = {"clash": "#1f62b4", "brawl": "#c4511a"}
SIZES: list[int] = [1_000, 4_000, 10_000, 40_000, 100_000, 1_000_000]
REAL_TIME_MS: int = 50


@dataclass(frozen=True)
class Curve:
    scene: str
    threads: int
    tick_ms: list[float]


def mean_tick_ms(program: str, scene: str, units: int, threads: int) -> float:
    command = [program, "bench", scene, f"--units={units}", f"--threads={threads}", "--json"]
    report = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    print(json.dumps(report), flush=True)
    return float(report["tick_ms_mean"])


def plot(curves: list[Curve], picture: str) -> None:
    figure, axes = pyplot.subplots(figsize=(7, 4), layout="constrained")
    for curve in curves:
        single = curve.threads == 1
        label = f"{curve.scene}, {'one thread' if single else 'two threads'}"
        style = "o-" if single else "o--"
        axes.loglog(SIZES, curve.tick_ms, style, color=SCENES[curve.scene], label=label, ms=4)
    axes.axhline(REAL_TIME_MS, color="grey", linewidth=1)
    axes.annotate("real time", (SIZES[0], REAL_TIME_MS * 1.15), color="grey")
    axes.set(xlabel="units", ylabel="mean tick, ms")
    axes.xaxis.set_major_formatter(ticker.StrMethodFormatter("{x:,.0f}"))
    axes.yaxis.set_major_formatter(ticker.StrMethodFormatter("{x:g}"))
    axes.grid(alpha=0.25)
    axes.legend(loc="lower right")
    figure.savefig(picture, dpi=110)


def main(arguments: list[str]) -> None:
    if len(arguments) != 2:
        sys.exit(__doc__)
    program, picture = arguments
    curves = [
        Curve(scene, threads, [mean_tick_ms(program, scene, units, threads) for units in SIZES])
        for scene in SCENES
        for threads in (1, 2)
    ]
    plot(curves, picture)


if __name__ == "__main__":
    main(sys.argv[1:])
