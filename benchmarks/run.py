"""Times whole processes, launch to finished file, taking turns, and prints the medians as Markdown.

python -m benchmarks.run [--rounds N] [--manimgx PATH] [GROUP ...]
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import click
import numpy as np

from gdclips.studio.lessons import built_in

ROOT = Path(__file__).parents[1]
PYTHON, CLI = sys.executable, [sys.executable, ROOT / "cli.py"]
IMPORT_MANIM = [PYTHON, "-c", "import manim"]
KEPT = ROOT / ".venv" / "benchmarks"
OTHER_FORMATS = "pptx", "pdf", "svg", "gif", "webm", "mov", "png"
Command = Sequence[object]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def typical(costs: Sequence[Cost]) -> Cost:
    return Cost(median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


@dataclass(frozen=True)
class Bench:
    folder: Path
    rounds: int
    manimgx: str | None

    def once(self, command: Command, beside: Path | None = None) -> Cost:
        """In an empty folder and with empty caches. What it makes stays in `last` until the next call.

        `beside` is the output of an earlier render, for this one to find.
        """
        shutil.rmtree(self.folder / "last", ignore_errors=True)
        (self.folder / "last").mkdir()
        if beside:
            shutil.copytree(beside, self.folder / "last" / "media")
        environment = os.environ | {"PYTHONPATH": str(ROOT), "XDG_CACHE_HOME": str(self.folder / "last" / "cache")}
        # manimgx is many times slower on Debian's software Vulkan than on its own, so hide the system's.
        environment |= dict.fromkeys(("VK_ICD_FILENAMES", "VK_DRIVER_FILES"), os.devnull)
        with tempfile.TemporaryFile() as log:
            start = time.perf_counter()
            process = subprocess.Popen(
                [*map(str, command)], cwd=self.folder / "last", env=environment, stdout=log, stderr=log
            )
            _, status, usage = os.wait4(process.pid, 0)
            if status:
                log.seek(0)
                raise click.ClickException(f"{command} failed:\n{log.read().decode()}")
        return Cost(time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))

    def in_turn(self, *commands: Command, beside: Path | None = None) -> list[Cost]:
        rounds = [[self.once(command, beside) for command in commands] for _ in range(self.rounds)]
        return [typical(costs) for costs in zip(*rounds, strict=True)]

    def kept(self, command: Command, name: str) -> Path:
        """The video that a command makes."""
        self.once(command)
        (video,) = (path for path in (self.folder / "last").rglob("*.mp4") if "partial" not in str(path))
        return video.rename(self.folder / f"{name}.mp4")


def row(name: str, ours: Cost, other: Cost, ratio: str) -> str:
    costs = " | ".join(
        f"{cost.seconds:.2f} s, {cost.megabytes:.0f} MB".removesuffix(", 0 MB") for cost in (ours, other)
    )
    return f"| {name} | {costs} | {ratio} |"


def as_long(name: str, ours: Cost, other: Cost) -> str:
    return row(name, ours, other, f"{ours.seconds / other.seconds:.2f} times as long")


def twins(bench: Bench) -> Iterator[str]:
    source = ROOT / "benchmarks" / "stock.py"
    (ported := bench.folder / "ported.py").write_text(source.read_text().replace("from manim ", "from manimgx "))
    for scene, twin in ("LearningRate", "twin_learning_rate.py"), ("Bowl", "twin_bowl.py"):
        path = source.with_name(twin)
        ours: Command = [*CLI, "render", path]
        peers: dict[str, Command] = {
            "Manim": [PYTHON, "-m", "manim", "-qh", "--fps", 30, "--disable_caching", source, scene]
        }
        if bench.manimgx:
            peers["manimgx"] = [bench.manimgx, "render", ported, scene, "--fps", 30, "-o", "peer.mp4"]
        own, *others = bench.in_turn(ours, *peers.values())
        for peer, cost in zip(peers, others, strict=True):
            yield row(f"{scene} twin against {peer}", own, cost, f"{cost.seconds / own.seconds:.1f} times faster")

        quality = []
        for side, name, command in ("ours", path, ours), ("stock", scene, peers["Manim"]):
            video = bench.kept(command, f"{scene}-{side}")
            psnr = subprocess.check_output([PYTHON, "-m", "benchmarks.fidelity", side, str(name), video], cwd=ROOT)
            quality.append((float(psnr.split()[-1]), video.stat().st_size / 1000))
        cells = " | ".join(f"{psnr:.1f} dB, {size:.0f} kB" for psnr, size in quality)
        yield f"| {scene} encode against Manim's | {cells} | {quality[0][1] / quality[1][1]:.2f} times the size |"


def lessons(bench: Bench) -> Iterator[str]:
    """The videos are left in KEPT, for other measurements."""
    (KEPT / "films").mkdir(parents=True, exist_ok=True)
    for name in built_in():
        renders, reencodes, video = [], [], KEPT / "films" / f"{name}.mp4"
        for _ in range(bench.rounds):
            renders.append(bench.once([*CLI, "render", name]))
            shutil.move(bench.folder / "last" / "media" / video.name, video)
            reencodes.append(bench.once([PYTHON, "-m", "benchmarks.reencode", video, "again.mp4"]))
        yield as_long(f"`{name}` against re-encoding it", typical(renders), typical(reencodes))


def commands(bench: Bench) -> Iterator[str]:
    listing, importing = bench.in_turn([*CLI, "list"], IMPORT_MANIM)
    yield as_long("`list`, against importing Manim", listing, importing)
    for verb in "trace", "script", "check":
        costs = bench.in_turn(*([*CLI, verb, name] for name in built_in()))
        for name, cost in zip(built_in(), costs, strict=True):
            yield as_long(f"`{verb} {name}`, likewise", cost, importing)


def formats(bench: Bench) -> Iterator[str]:
    """A short cut at 1080p, and a whole film as a draft."""
    for name, options in ("a short cut", ["--short"]), ("a whole draft", ["-q", "draft"]):
        render = [*CLI, "render", "slope_direction", *options]
        keywords = {"short": True} if "--short" in options else {"quality": "draft"}
        in_python = [PYTHON, "-c", f"import gdclips; gdclips.render('slope_direction', **{keywords})"]
        usual, *costs = bench.in_turn(render, in_python, *([*render, "--format", each] for each in OTHER_FORMATS))
        for other, cost in zip(("mp4 from Python", *OTHER_FORMATS), costs, strict=True):
            yield as_long(f"{name} as {other}, against mp4", cost, usual)


def edits(bench: Bench) -> Iterator[str]:
    def render(alpha: float, *options: object) -> Command:
        alphas = (each for value in (0.03, alpha, 1.1) for each in ("--alpha", value))
        return [*CLI, "render", "learning_rate", *alphas, *options]

    words = bench.folder / "words.toml"
    words.write_text(
        '[en.say]\nrule = "Here is the rule that we met last week, with its {@slope}slope and its {@alpha}α."'
    )
    cold, alone = bench.in_turn(render(0.3), ["env", "GDCLIPS_CORES=1", *render(0.3)])
    shutil.move(bench.folder / "last" / "media", earlier := bench.folder / "earlier")
    edited = render(0.3, "--script", words), render(0.35), render(0.3, "--lang", "zh")
    reworded, changed, translated = bench.in_turn(*edited, beside=earlier)
    yield as_long("one sentence reworded, against a cold render", reworded, cold)
    yield as_long("one α of three changed, likewise", changed, cold)
    yield as_long("a second language, likewise", translated, cold)
    undivided = 2 * cold.seconds / alone.seconds - 1  # By Amdahl's law.
    yield row(
        "two cores against one",
        cold,
        alone,
        f"{alone.seconds / cold.seconds:.2f} times faster; {undivided:.0%} undivided",
    )


def watching(bench: Bench) -> Iterator[str]:
    course, text = bench.folder / "watched.toml", '[[clip]]\nscene = "learning_rate"\nalpha = [0.03, {}, 1.1]\n'
    course.write_text(text.format(0.3))
    waits = []
    with subprocess.Popen([*map(str, CLI), "build", course, "--watch"], stdout=subprocess.PIPE, text=True) as process:
        built = (line for line in process.stdout or () if line.endswith(": built\n"))
        next(built)
        for turn in range(bench.rounds):
            time.sleep(5)
            start = time.perf_counter()
            course.write_text(text.format(0.31 + turn / 100))
            next(built)
            waits.append(time.perf_counter() - start)
        process.terminate()
    cold, importing = bench.in_turn([*CLI, "render", "learning_rate", "-q", "draft"], IMPORT_MANIM)
    yield as_long("a cold draft, against importing Manim", cold, importing)
    yield as_long("from saving a new α to its draft under `--watch`, likewise", Cost(median(waits), 0), importing)


def idle(bench: Bench) -> Iterator[str]:
    """The example course at one frame a second, since an idle build does not read the videos."""
    text = (ROOT / "examples" / "course.toml").read_text(encoding="utf-8")
    (course := bench.folder / "idle.toml").write_text(text.replace("[defaults]", "[defaults]\nfps = 1"), "utf-8")
    build = ["env", f"GDCLIPS_CACHE={KEPT / 'cache'}", *CLI, "build", course, "--out", KEPT / "course"]
    bench.once(build)
    time.sleep(3)  # Until then, the newest files' dates are not trusted.
    bench.once(build)
    yield as_long("`build` of the example course with nothing to do, likewise", *bench.in_turn(build, IMPORT_MANIM))


def growth(bench: Bench) -> Iterator[str]:
    def fit(rows: int, steps: int) -> Command:
        x, noise = np.random.default_rng(0).normal(size=(2, rows))
        np.savetxt(table := bench.folder / f"{rows}.csv", np.c_[x + 2, 3 * x + noise], "%.6g", ",")
        return [*CLI, "render", "linear_regression", "--data", table, "--steps", steps]

    base, steps, rows = bench.in_turn(fit(10_000, 1000), fit(10_000, 10_000), fit(100_000, 1000))
    yield as_long("10,000 steps against 1,000", steps, base)
    yield as_long("100,000 rows against 10,000", rows, base)


def logs(bench: Bench) -> Iterator[str]:
    """A million rows of a slow, correct run on w² + 2b², in each form."""
    steps = np.arange(1_000_000)
    w, b = 3 * (1 - 2e-6) ** steps, 2 * (1 - 4e-6) ** steps
    table = np.c_[steps, w**2 + 2 * b**2, w, b]
    forms = {
        "csv": "%d,%.9g,%.9g,%.9g",
        "jsonl": '{"step": %d, "loss": %.9g, "w": %.9g, "b": %.9g}',
        "txt": "Iteration %d: Cost %.9g  w: %.9g, b: %.9g",
    }
    for suffix, line in forms.items():
        np.savetxt(bench.folder / f"log.{suffix}", table, line, header="step,loss,w,b" * (suffix == "csv"), comments="")
    np.save(bench.folder / "log.npy", table[:, 1:])
    for suffix in *forms, "npy":
        trace = [*CLI, "trace", "diagnose", "--log", bench.folder / f"log.{suffix}", "--cost", "w^2 + 2b^2"]
        ours, other = bench.in_turn(trace, IMPORT_MANIM)
        yield as_long(f"`trace diagnose` on a million rows of .{suffix}, against importing Manim", ours, other)


def memory(bench: Bench) -> Iterator[str]:
    usual, long, large = (
        bench.once([*CLI, "render", "linear_regression", *options]) for options in ([], ["--pace", 0.5], ["-q", "4k"])
    )
    for name, cost in ("at half the pace", long), ("at 4K", large):
        yield row(
            f"`linear_regression` {name}, against the default",
            cost,
            usual,
            f"{cost.megabytes / usual.megabytes:.2f} times the memory",
        )


GROUPS: dict[str, Callable[[Bench], Iterator[str]]] = {
    f.__name__: f for f in (twins, lessons, commands, formats, edits, watching, idle, growth, logs, memory)
}


@click.command()
@click.argument("groups", nargs=-1, type=click.Choice(list(GROUPS)))
@click.option("--rounds", default=3)
@click.option("--manimgx", help="The path of its command.")
def main(groups: tuple[str, ...], rounds: int, manimgx: str | None) -> None:
    click.echo("| measure | gdclips | against | ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name in groups or GROUPS:
            for line in GROUPS[name](Bench(Path(folder), rounds, manimgx)):
                click.echo(line)


if __name__ == "__main__":
    main()
