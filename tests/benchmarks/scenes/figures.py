"""What a scene measures, and how it is printed."""

from dataclasses import dataclass

import click

MIN_TPS = 19.9
MIN_MOVED = 0.5


@dataclass
class Figures:
    """Of 400 ticks. Times are in seconds, and `census` is the stagehand's."""

    census: dict
    players: int
    tps: float
    median: float
    p99: float
    worst: float
    cpu_per_tick: float
    entities_cpu_per_tick: float
    """0 unless the stagehand has been told to `time_entities`."""
    clients_cpu_per_tick: float
    megabytes: float
    bytes_per_client_second: float
    moves_per_witness_tick: float
    pace: float
    ping_p99: float

    @property
    def simulated(self):
        return self.census["mobs"] - self.census["frozen"]

    @property
    def moved(self):
        return self.census["moved"] / max(1, self.census["watched"])

    @property
    def cpu_per_mob(self):
        return self.cpu_per_tick / self.simulated

    def show(self, title):
        census = self.census
        rows = {
            "Ticks": f"{self.tps:.2f} a second; median {self.median * 1e3:.1f} ms, "
            f"p99 {self.p99 * 1e3:.1f}, worst {self.worst * 1e3:.1f}",
            "Process CPU": f"{self.cpu_per_tick * 1e3:.2f} ms a tick"
            + (f", or {self.cpu_per_mob * 1e6:.2f} us a mob" if self.simulated else "")
            + f"; the clients' {self.clients_cpu_per_tick * 1e3:.1f} ms",
            "Memory": f"{self.megabytes:.0f} MB",
            "Players": f"{self.players}, at {self.pace:.1f} blocks a second; each is sent "
            f"{self.bytes_per_client_second / 1e3:.1f} kB/s, with "
            f"{self.moves_per_witness_tick:.0f} moves a tick; "
            f"ping p99 {self.ping_p99 * 1e3:.1f} ms",
            "Mobs": f"{self.simulated} simulated of {census['mobs']}; {self.moved:.0%} moved, "
            f"{census['hunting']} hunting, {census['deaths']} died and were replaced",
            "Entities": ", ".join(f"{n} {kind}" for kind, n in sorted(census["kinds"].items())),
        }
        click.echo(f"\n{title}")
        for name, value in rows.items():
            click.echo(f"  {name:13}{value}")


def keeps_up(figures, mobs):
    """What every scene with mobs asks."""
    return {
        f"{mobs} mobs are simulated throughout": figures.simulated >= mobs,
        "20 TPS": figures.tps >= MIN_TPS,
        "half of the mobs move": figures.moved >= MIN_MOVED,
    }
