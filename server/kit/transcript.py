"""The text that a fake player has been sent, in order, and the names above actors' heads."""

from dataclasses import dataclass

from wildrock.protocol import packets
from wildrock.protocol.packets import Packet, TextType, TitleAction
from wildrock.world import Vec3

TRANSCRIBED = frozenset(
    kind.ID
    for kind in (
        packets.Text,
        packets.CommandOutput,
        packets.SetTitle,
        packets.AddActor,
        packets.AddPlayer,
        packets.SetActorData,
        packets.RemoveActor,
    )
)


@dataclass(frozen=True)
class SeenActor:
    identifier: str
    """What the client draws. For a mob with `looks_like`, that is the borrowed id."""
    position: Vec3
    name: str
    """The tag above its head, or ""."""


class Transcript:
    def __init__(self) -> None:
        self.messages: list[str] = []
        self.titles: list[str] = []
        self.subtitles: list[str] = []
        self.action_bars: list[str] = []
        self.names: dict[int, str] = {}

    def add(self, packet: Packet) -> None:
        match packet:
            case packets.Text(kind=TextType.CHAT):
                self.messages.append(f"<{packet.sender}> {packet.message}")
            case packets.Text():
                self.messages.append(packet.message)
            case packets.CommandOutput():
                self.messages += [line.text for line in packet.messages]
            # Blanks are sent to wipe an old subtitle, or to carry a new one.
            case packets.SetTitle(action=TitleAction.TITLE) if packet.text.strip():
                self.titles.append(packet.text)
            case packets.SetTitle(action=TitleAction.SUBTITLE) if packet.text.strip():
                self.subtitles.append(packet.text)
            case packets.SetTitle(action=TitleAction.ACTION_BAR) if packet.text.strip():
                self.action_bars.append(packet.text)
            case packets.AddPlayer():
                self.names[packet.runtime_id] = packet.name
            case packets.AddActor() | packets.SetActorData():
                if (name := dict(packet.metadata).get(packets.MetadataKey.NAME)) is not None:
                    self.names[packet.runtime_id] = str(name)
            case packets.RemoveActor():
                self.names.pop(packet.unique_id, None)
