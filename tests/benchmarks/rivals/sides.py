"""How each server is built and started."""

import hashlib
import shutil
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from string import Template

from tests.benchmarks import swarm
from tests.benchmarks.rivals.rival import open_rival
from tests.benchmarks.scenes.stage import open_stage
from tests.e2e.harness.install import build_go, install, require

_HERE = Path(__file__).parent
_NUKKIT = _HERE / "powernukkitx"
_NUKKIT_ARTIFACT = "cn.powernukkitx:powernukkitx:1.20.40-r1:jar:shaded"
_NUKKIT_JAR = "powernukkitx-1.20.40-r1-shaded.jar"
_NUKKIT_SHA256 = "5c8fc875a91be27a3fcef870bff493063a95efaf319fa24d762ac3c39fb445f5"
_MAVEN_COPY = "org.apache.maven.plugins:maven-dependency-plugin:2.8:copy"
_STOCK_DRAWS, _MOST_DRAWS = 40, 200 * 200
"""It ticks only the mobs in chunks that it draws by lot each tick, at most 200 for a player."""
_JAVA_OPTIONS = (
    "-XX:+UseParallelGC",  # the collector that is built for throughput
    "-XX:-UseDynamicNumberOfCompilerThreads",  # One that ended could not be told from the rest.
    "-DdisableSentry=true",
    "-Dio.netty.allocator.type=pooled",
    "--add-opens=java.base/java.lang=ALL-UNNAMED",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
)


@dataclass(frozen=True)
class Side:
    name: str
    open: Callable
    mobs: int = 0
    players: int = 0
    """The scene that a rival plays unless told otherwise: one that it can tick on two cores."""
    floor: int = -60
    """Where feet are on its flat land."""
    most_of_its_cpu: float | None = None
    """Our target, as a share of what this side spends on a mob."""
    thinks: bool = True
    compiles_as_it_runs: bool = False


def _open_wildrock():
    return open_stage(settings={"level-type": "flat"})


def _open_dragonfly():
    return open_rival("Dragonfly", [build_go("dragonfly", _HERE / "dragonfly")])


def _open_powernukkitx(chunks_drawn):
    copy = [f"-Dartifact={_NUKKIT_ARTIFACT}", "-DoutputDirectory=."]
    built = install(
        "powernukkitx",
        [_NUKKIT / "Stagehand.java", _NUKKIT / "plugin.yml"],
        [require("mvn"), "--batch-mode", "--quiet", _MAVEN_COPY, *copy],
        [require("javac"), "-proc:none", "-cp", _NUKKIT_JAR, "-d", "classes", "Stagehand.java"],
        [require("jar"), "cf", "stagehand.jar", "plugin.yml", "-C", "classes", "."],
    )
    jar = built / _NUKKIT_JAR
    assert hashlib.sha256(jar.read_bytes()).hexdigest() == _NUKKIT_SHA256, f"{jar} has changed"

    def furnish(folder):
        shutil.copy(_NUKKIT / "server.properties", folder)
        settings = Template((_NUKKIT / "nukkit.yml").read_text())
        (folder / "nukkit.yml").write_text(settings.substitute(chunks_drawn=chunks_drawn))
        (folder / "plugins" / "bStats").mkdir(parents=True)
        (folder / "plugins" / "bStats" / "config.yml").write_text("enabled: false\n")
        shutil.copy(built / "stagehand.jar", folder / "plugins")

    players = [Path(swarm.__file__).with_name(name) for name in ("main.go", "player.go")]
    return open_rival(
        "PowerNukkitX",
        [require("java"), *_JAVA_OPTIONS, "-cp", jar, "cn.nukkit.Nukkit", "--disable-ansi"],
        swarm_program=build_go("swarm-1.20.40", _NUKKIT / "swarm", *players),
        furnish=furnish,
    )


WILDROCK = Side("Wildrock", _open_wildrock)
_DRAGONFLY = Side(
    "Dragonfly", _open_dragonfly, mobs=5000, players=10, most_of_its_cpu=1, thinks=False
)
_POWERNUKKITX = Side(
    "PowerNukkitX",
    partial(_open_powernukkitx, _MOST_DRAWS),
    mobs=300,
    players=1,
    floor=4,
    most_of_its_cpu=1 / 5,
    compiles_as_it_runs=True,
)
RIVALS = {
    "dragonfly": _DRAGONFLY,
    "powernukkitx": _POWERNUKKITX,
    "powernukkitx-stock": replace(
        _POWERNUKKITX, name="Stock PowerNukkitX", open=partial(_open_powernukkitx, _STOCK_DRAWS)
    ),
}
