#!/usr/bin/env python3
"""Writes the performance page, and its plots, from the figures of one run of scripts/benchmark."""

import argparse
import json
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Cell = str | int | float | None

# A scene, its size, whether sleep is on, and the most that Orbstorm may take of the faster peer's time.
PEER_TARGETS = [
    ("pile", 1000, False, 3.0),
    ("pile", 10_000, False, 1.2),
    ("pile", 100_000, False, 0.8),
    ("collapse", 20_000, False, 0.9),
    ("dig", 30_000, True, 0.33),
]
# In ticks. A run of `dig` that was cut short of it has not settled either.
BLADE_TURN = 754
AB_TARGETS = [
    ("ab-settled", "`pile` at 30,000, settled, with sleep over without", 0.15),
    ("ab-storm", "`storm` at 30,000, the same", 0.7),
    ("ab-moving", "`collapse` at 30,000, with everything moving, the same", 1.05),
    ("ab-links", "`tangle` over `pile`, at 100,000", 1.5),
]
GAME_SECTIONS = [
    ("game-frame", "The CPU's part in a frame", "The target is 1 ms."),
    ("game-pace", "Pace", "The target is 120 ticks a second."),
    ("game-million", "Storm with a million bodies", "The target is 120 ticks a second."),
    (
        "game-peak",
        "Storm's slowest second",
        "The target, twice the pile, is set for a software driver.",
    ),
    ("game-saves", "Saving", "The target is 2 ms at 50,000 bodies, and 4 ms at 250,000."),
    (
        "game-drift",
        "Proving a level of Drift",
        "The target is 2 s of CPU, with the driver and the drawing.",
    ),
]


class Run:
    """The folder that scripts/benchmark has written."""

    def __init__(self, folder: Path, page: Path) -> None:
        self.folder = folder
        # As the page links to it.
        self.plot = f"images/{page.stem}.svg"

    def read(self, name: str) -> Json:
        """Empty if that part of the run was left out, or failed."""
        path = self.folder / f"{name}.json"
        return json.loads(path.read_text(encoding="utf-8") or "{}") if path.exists() else {}

    def rows(self, *names: str) -> list[Json]:
        return [row for name in names for row in self.read(name).get("rows", [])]

    def comparisons(self) -> list[Json]:
        return self.rows("compare", "dig/compare", "motion/compare")


def shown(cell: Cell) -> str:
    if cell is None:
        return "unmeasured"
    if isinstance(cell, str):
        return cell
    return f"{cell:,.0f}" if isinstance(cell, int) or cell >= 100 else f"{cell:#.3g}".rstrip(".")


def table(headings: Sequence[str], rows: Iterable[Sequence[Cell]], text_columns: int = 1) -> str:
    rule = ["---" if at < text_columns else "---:" for at in range(len(headings))]
    lines: list[Sequence[Cell]] = [headings, rule, *rows]
    return "\n".join(f"| {' | '.join(map(shown, line))} |" for line in lines)


def first(rows: Iterable[Json], **wanted: object) -> Json:
    matches = (row for row in rows if all(row.get(key) == it for key, it in wanted.items()))
    return next(matches, {})


def notes(result: Json) -> str:
    """Whatever the run said of itself, so that no doubt is left out."""
    late: dict[int, list[str]] = {}
    skipped = []
    for it in result["skipped"]:
        if it["reason"].startswith(("it would take", "the time allowed")):
            late.setdefault(it["bodies"], []).append(it["name"])
        else:
            skipped.append(f"{it['name']} at {it['bodies']:,}: {it['reason']}")
    skipped += [f"at {size:,}, for want of time: {', '.join(it)}" for size, it in late.items()]
    # The page has no rows of a peer at its defaults, and bench.md lists what Rapier lacks.
    doubts = [
        it for it in result["warnings"] if not re.search(r"\(defaults|`bounce_threshold`$", it)
    ]
    lines = [f"Skipped {it}" for it in skipped] + [it[0].upper() + it[1:] for it in doubts]
    lines += [] if result["complete"] else ["The run did not finish"]
    return "\n".join(f"- {line}." for line in lines)


def opening(run: Run) -> Iterator[str]:
    setup, report = run.read("verify"), run.read("report")
    if setup["wrong_hash"]:
        yield f"**{setup['wrong_hash']}**"
    yield "# Performance" + " on a software driver" * setup["software"]
    yield (
        "`scripts/performance.py` writes this page from the output of `scripts/benchmark`, so do not edit it. "
        "[bench.md](bench.md#scripts) has the two commands, and the method of each benchmark."
    )
    if setup["software"]:
        yield (
            "**These figures are from a software driver, and not from a GPU.** Orbstorm and its peers share the same cores. "
            "On a shared machine, times vary by half from run to run and ratios by a quarter, so trust only large differences. "
            "[The device report](bench.md#report) gives figures for your own GPU in a minute."
        )
    facts: list[Sequence[Cell]] = [
        ("Adapter", f"{setup['adapter']}, on {setup['backend']}"),
        ("Processor", setup["processor"]),
        ("Build", f"Orbstorm {setup['version']}, commit `{setup['commit']}`"),
        (
            "Pinned hashes",
            f"{sum(it['same'] for it in setup['rows'])} of {len(setup['rows'])} match",
        ),
        ("Copy bandwidth", f"{shown(report.get('copy_gb_per_s'))} GB/s"),
        ("An empty dispatch", f"{shown(report.get('dispatch_us'))} µs"),
    ]
    if capacity := run.read("capacity"):
        size = capacity["picture"].replace("x", " × ")
        facts.append(
            (
                f"[Bodies in real time](bench.md#capacity), drawn at {size}",
                shown(int(float(f"{capacity['capacity']:.2g}"))),
            )
        )
    yield table(["Machine", ""], facts, text_columns=2)


def are_alike(ours: Json, peer: Json) -> bool:
    """A search that ran out of time leaves a peer far from our overlap, and its ratio meaningless."""
    if not (ours and peer):
        return False
    least, most = sorted(row["overlap"]["mean"] for row in (ours, peer))
    return bool(most <= 1.5 * least)


def piles(run: Run) -> Iterator[str]:
    rows = [it for it in run.read("report").get("piles", []) if not it["skipped"]]
    if not rows:
        return
    yield "## A pile, by size"
    yield (
        "From [the device report](bench.md#report): every body is awake, and several ticks are in flight, as in a game. "
        "The other tables wait for each tick, which adds the delay of a readback."
    )
    yield table(
        ["Bodies", "ms a tick", "Over the floor"],
        ([it["bodies"], it["tick_ms"], it["over_floor"]] for it in rows),
        text_columns=0,
    )
    if not run.read("verify")["software"] and (million := first(rows, bodies=1_000_000)):
        verdict = "meets" if million["tick_ms"] <= 2 else "**misses**"
        yield f"On a card of the H100's class, the target at 1,000,000 is 2 ms, which this {verdict}."


def targets(run: Run) -> Iterator[str]:
    """They are set for a software driver, which shares its cores with the peers."""
    if not run.read("verify")["software"]:
        return
    rows = run.comparisons()
    own = [row for row in rows if "hash" in row]
    lines: list[tuple[str, float, float | None, str]] = []
    for scene, size, sleep, most in PEER_TARGETS:
        what = f"`{scene}` at {size:,}{', with sleep' * sleep}, over the faster tuned peer"
        case = {"scene": scene, "size": size, "sleep": sleep}
        ours, faster = first(own, **case), first(rows, tuned=True, ratio=1.0, **case)
        lines.append((what, most, ours["ratio"] if are_alike(ours, faster) else None, ""))

    def over(a: Json, b: Json) -> float | None:
        return a["tick_ms"]["median"] / b["tick_ms"]["median"] if a and b else None

    digs = [first(own, scene="dig", sleep=sleep) for sleep in (True, False)]
    is_settled = digs[0].get("timed_ticks") == BLADE_TURN
    dig = over(*digs) if is_settled else None
    lines.append(("`dig` at 30,000, with sleep over without", 0.33, dig, ""))
    for name, what, most in AB_TARGETS:
        ab = run.read(name)
        interval = " ({} to {})".format(*map(shown, ab["interval"])) if ab else ""
        lines.append((what, most, ab.get("ratio"), interval))

    piles = [first(own, scene="pile", size=size, sleep=False) for size in (100_000, 10_000)]
    storm = first(run.rows("suite"), scene="storm", size=10_000)
    among = next((row["ratio"] for row in run.rows("obstacles") if row["obstacles"]), None)
    rewind = [first(run.rows("rewind"), step=it).get("ratio") for it in ("checkpoint", "rewind")]
    large = run.read("profile")
    memory = large["gpu_bytes"] / large["bodies"] if large else None
    lines += [
        ("`pile` at 100,000 over `pile` at 10,000", 13, over(*piles), ""),
        ("`storm` over `pile`, at 10,000", 1.5, storm.get("over_pile"), ""),
        ("1,000 obstacles among 100,000 bodies, over none", 1.3, among, ""),
        ("A checkpoint, over a tick", 1, rewind[0], ""),
        ("A rewind, over a tick", 1, rewind[1], ""),
        ("Bytes moved a body a tick, at 100,000", 3300, large.get("bytes_per_body_tick"), ""),
        ("Dispatches a tick, at 100,000", 20, large.get("dispatches_per_tick"), ""),
        ("Bytes of GPU memory a body, at 100,000", 400, memory, ""),
    ]

    def judged(what: str, most: float, figure: float | None, interval: str) -> list[Cell]:
        is_missed = figure is not None and figure > most
        return [
            what,
            f"{most:,g}",
            (f"**{shown(figure)}**" if is_missed else shown(figure)) + interval,
        ]

    yield "## Targets"
    yield (
        "Every body is awake unless a row says otherwise. Figures in bold miss their targets, and brackets hold the 95% interval from `ab`. "
        "A figure is unmeasured if the run had no time for it, or none to tune the peers."
    )
    yield table(["Figure", "Target, at most", "Measured"], (judged(*line) for line in lines))
    yield (
        "A software driver charges much for each dispatch, to wake its threads. That weighs most on small worlds, and on those that sleep. "
        "In `collapse` everything moves, so no neighbour list is kept."
    )


def command(result: Json) -> str:
    """Without its share of the run's time, which differs from run to run."""
    return re.sub(r" --minutes \S+", "", result["command"])


def comparison(result: Json) -> Iterator[str]:
    def line(row: Json) -> list[Cell]:
        scene = f"`{row['scene']}`" + f", {shown(round(row['awake']))} awake" * row["sleep"]
        engine = f"{row['engine']}, {row['settings'].split(': ')[1]}"
        figures = [row["tick_ms"]["median"], row["tick_ms"]["p99"], row["ratio"]]
        softness = max(row["overlap"]["mean"], row["stretch"])
        return [scene, engine, row["bodies"], *figures, softness, row["speed"]["mean"]]

    rows = [row for row in result["rows"] if row["tuned"] or "hash" in row]
    headings = ["Scene", "Engine", "Bodies", "Median ms", "p99 ms", "Ratio", "Overlap", "Speed"]
    yield f"From `{command(result)}`:"
    yield table(headings, map(line, rows), text_columns=2)
    yield notes(result)


def peers(run: Run) -> Iterator[str]:
    yield "## Beside Box2D and Rapier"
    yield (
        "Each peer is [tuned](bench.md#tuning) to Orbstorm's overlap in that scene. The ratio is a row's median time over the faster peer's, so below 1 is faster. "
        "Overlap is the mean in units, or the stretch of links where that is more. Speed is the bodies' mean, in units/s. "
        "A row that counts the bodies awake has sleep on. A peer that sleeps costs next to nothing, while Orbstorm still submits each tick, so the peer wins those by far."
    )
    if result := run.read("compare"):
        yield f"![Time for a tick of pile against bodies, for Orbstorm, Box2D and Rapier]({run.plot})"
        yield from comparison(result)
    for name, heading in [
        ("dig/compare", "A blade in a settled pile"),
        ("motion/compare", "In motion"),
    ]:
        if result := run.read(name):
            yield f"### {heading}"
            yield from comparison(result)


def suite(run: Run) -> Iterator[str]:
    if not (result := run.read("suite")):
        return
    rows = (
        [
            f"`{it['scene']}`",
            it["size"],
            it["alive"],
            *it["tick_ms"].values(),
            it["draw_ms"]["median"],
        ]
        for it in result["rows"]
    )
    yield "## Other scenes"
    yield f"From `{command(result)}`. Drawing is at 1,920 × 1,080."
    yield table(["Scene", "Size", "Alive", "Median ms", "p99 ms", "ms to draw"], rows)
    yield notes(result)


def stages(run: Run) -> Iterator[str]:
    if not (result := run.read("profile")):
        return
    profile = result["profile"]
    rows = (
        [
            f"`{it['name']}`",
            it["limit"],
            it["dispatches"],
            it["ms"],
            it["percent"],
            it["bytes"] / 1e6,
            it["gb_per_s"],
        ]
        for it in [*profile["stages"], profile["total"]]
    )
    yield "## Where the time goes"
    yield (
        f"From `run --profile`, over the second half of the first {result['ticks']} ticks of `pile` at {result['bodies']:,} bodies, all awake. "
        f"The tick takes {shown(profile['over_floor'])} times [its floor](profiling.md#limits-and-the-floor) of {shown(profile['floor_ms'])} ms."
    )
    yield table(["Stage", "Limit", "Dispatches", "ms", "%", "MB", "GB/s"], rows, text_columns=2)


def game(run: Run) -> Iterator[str]:
    sections = [(name, *rest) for name, *rest in GAME_SECTIONS if run.read(name)]
    if sections:
        yield "## The game"
        yield "These are from [`orbstorm measure`](playing.md#benchmarks)."
    for name, heading, target in sections:
        result = run.read(name)
        keys = sorted(
            result["rows"][0], key=lambda key: not isinstance(result["rows"][0][key], str)
        )
        words = sum(isinstance(it, str) for it in result["rows"][0].values())
        yield f"### {heading}"
        yield f"{result['method']} {target}"
        yield table(
            [key.replace("_", " ") for key in keys],
            ([row[key] for key in keys] for row in result["rows"]),
            words,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figures", type=Path, help="the folder that scripts/benchmark wrote")
    parser.add_argument("page", type=Path, help="such as docs/performance.md")
    options = parser.parse_args()
    run = Run(options.figures, options.page)
    try:
        if not run.read("verify"):
            sys.exit(
                f"error: {run.folder} has no verify.json: run scripts/benchmark --out {run.folder}"
            )
        parts = [
            part
            for section in (opening, piles, targets, peers, suite, stages, game)
            for part in section(run)
        ]
        options.page.write_text("\n\n".join(filter(None, parts)) + "\n", encoding="utf-8")
        if run.read("compare"):
            plot = options.page.parent / run.plot
            plot.parent.mkdir(exist_ok=True)
            shutil.copyfile(run.folder / "compare.svg", plot)
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")
    except KeyError as key:
        sys.exit(f"error: the figures lack {key}: they are from another release of orbstorm-bench")


if __name__ == "__main__":
    main()
