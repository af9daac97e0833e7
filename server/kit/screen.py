"""What a fake player has been shown, worked out from the packets that it was sent."""

from dataclasses import dataclass, replace

from wildrock.protocol import packets
from wildrock.protocol.packets import BossAction, Packet, TextType, TitleAction
from wildrock.world import Vec3

SHOWING = frozenset(
    kind.ID
    for kind in (
        packets.Text,
        packets.CommandOutput,
        packets.SetTitle,
        packets.PlaySound,
        packets.SpawnParticleEffect,
        packets.BossEvent,
        packets.AddActor,
        packets.AddPlayer,
        packets.SetActorData,
        packets.RemoveActor,
    )
)
"""The ids of the packets that are worth decoding."""


@dataclass(frozen=True)
class SeenActor:
    identifier: str
    """What the client draws. For a mob with `looks_like`, that is the borrowed id."""
    position: Vec3
    name: str
    """The tag above its head, or ""."""


@dataclass(frozen=True)
class SeenBossBar:
    title: str
    progress: float
    """From 0 to 1."""


class Screen:
    def __init__(self) -> None:
        self.messages: list[str] = []
        self.titles: list[str] = []
        self.subtitles: list[str] = []
        self.action_bars: list[str] = []
        self.sounds: list[str] = []
        self.particles: list[str] = []
        self.boss_bars: dict[int, SeenBossBar] = {}
        self.names: dict[int, str] = {}

    def show(self, packet: Packet) -> None:
        match packet:
            case packets.Text(kind=TextType.CHAT):
                self.messages.append(f"<{packet.sender}> {packet.message}")
            case packets.Text():
                self.messages.append(packet.message)
            case packets.CommandOutput():
                self.messages += [line.text for line in packet.messages]
            case packets.SetTitle(action=TitleAction.TITLE):
                self.titles.append(packet.text)
            case packets.SetTitle(action=TitleAction.SUBTITLE):
                self.subtitles.append(packet.text)
            case packets.SetTitle(action=TitleAction.ACTION_BAR):
                self.action_bars.append(packet.text)
            case packets.PlaySound():
                self.sounds.append(packet.sound)
            case packets.SpawnParticleEffect():
                self.particles.append(packet.name)
            case packets.BossEvent():
                self._change_boss_bar(packet)
            case packets.AddPlayer():
                self.names[packet.runtime_id] = packet.name
            case packets.AddActor() | packets.SetActorData():
                if (name := dict(packet.metadata).get(packets.MetadataKey.NAME)) is not None:
                    self.names[packet.runtime_id] = str(name)
            case packets.RemoveActor():
                self.names.pop(packet.unique_id, None)
                self.boss_bars.pop(packet.unique_id, None)

    def _change_boss_bar(self, event: packets.BossEvent) -> None:
        bars, key = self.boss_bars, event.boss_id
        match event.action:
            case BossAction.SHOW:
                bars[key] = SeenBossBar(event.title, event.progress)
            case BossAction.HIDE:
                bars.pop(key, None)
            case BossAction.PROGRESS if key in bars:
                bars[key] = replace(bars[key], progress=event.progress)
            case BossAction.TITLE if key in bars:
                bars[key] = replace(bars[key], title=event.title)
