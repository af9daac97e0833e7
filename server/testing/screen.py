"""What a pretend client shows besides the world, worked out from the packets that it is sent."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from wildrock.entity import BossBarColour
from wildrock.protocol import packets
from wildrock.protocol.packets import BossAction, FormCancelReason, Packet, TitleAction

SHOWN_ON_SCREEN = frozenset(
    kind.ID
    for kind in (
        packets.BossEvent,
        packets.ClientBoundCloseForm,
        packets.ModalFormRequest,
        packets.PlayerList,
        packets.PlaySound,
        packets.RemoveObjective,
        packets.SetDisplayObjective,
        packets.SetScore,
        packets.SetTitle,
        packets.SpawnParticleEffect,
        packets.Transfer,
    )
)


@dataclass
class SeenBar:
    title: str
    progress: float
    colour: BossBarColour


@dataclass
class SeenBoard:
    title: str
    _objective: str
    _highest_first: bool
    _entries: dict[int, tuple[str, int]] = field(default_factory=dict)

    @property
    def scores(self) -> dict[str, int]:
        """From top to bottom, by text or by a player's name."""
        return dict(sorted(self._entries.values(), key=lambda e: e[1], reverse=self._highest_first))

    @property
    def lines(self) -> list[str]:
        return [name.replace("§r", "") for name in self.scores]


@dataclass
class SeenForm:
    _id: int
    _json: dict[str, Any]

    @property
    def title(self) -> str:
        return str(self._json["title"])

    @property
    def text(self) -> str:
        if isinstance(content := self._json["content"], str):
            return content
        return "\n".join(part["text"] for part in content if part["type"] == "label")

    @property
    def buttons(self) -> list[str]:
        if self._json["type"] == "modal":
            return [self._json["button1"], self._json["button2"]]
        return [button["text"] for button in self._json.get("elements", ())]

    @property
    def fields(self) -> list[str]:
        return [part["text"] for part in self._parts if part["type"] != "label"]

    @property
    def _parts(self) -> list[dict[str, Any]]:
        return list(self._json["content"]) if self._json["type"] == "custom_form" else []


class Screen:
    def __init__(self, send: Callable[[Packet], object]) -> None:
        self.title = self.subtitle = self.action_bar = ""
        """The latest. They do not fade."""
        self.boards: dict[str, SeenBoard] = {}
        self.sounds: list[str] = []
        self.particles: list[str] = []
        self.transferred_to: tuple[str, int] | None = None
        self._send = send
        self._bars: dict[int, SeenBar] = {}
        self._forms: list[SeenForm] = []
        self._names: dict[int, str] = {}

    @property
    def boss_bars(self) -> list[SeenBar]:
        return list(self._bars.values())

    @property
    def sidebar(self) -> SeenBoard | None:
        return self.boards.get("sidebar")

    @property
    def form(self) -> SeenForm | None:
        """The newest that is open."""
        return self._forms[-1] if self._forms else None

    def press(self, label: str) -> None:
        """A button of a menu or a question."""
        form = self._open_form()
        if label not in form.buttons:
            raise AssertionError(f"the form has no button {label!r}, only {form.buttons}")
        index = form.buttons.index(label)
        self._reply(index == 0 if form._json["type"] == "modal" else index)

    def submit(self, values: Mapping[str, object] | None = None) -> None:
        """A custom form, by its fields' labels. A dropdown takes the option's text."""
        form, values = self._open_form(), values or {}
        if not form._parts:
            raise AssertionError(f"the form has no fields: press one of {form.buttons}")
        if unknown := [label for label in values if label not in form.fields]:
            raise AssertionError(f"the form has no field {unknown[0]!r}, only {form.fields}")
        self._reply([_entered(part, values) for part in form._parts])

    def close_form(self, *, busy: bool = False) -> None:
        reason = FormCancelReason.BUSY if busy else FormCancelReason.CLOSED
        self._send(packets.ModalFormResponse(self._open_form()._id, cancel_reason=reason))
        self._forms.pop()

    def receive(self, packet: Packet) -> None:
        match packet:
            case packets.SetTitle():
                self._set_title(packet)
            case packets.BossEvent():
                self._set_bar(packet)
            case packets.ModalFormRequest():
                self._forms.append(SeenForm(packet.form_id, json.loads(packet.json)))
            case packets.ClientBoundCloseForm():
                self._forms.clear()
            case packets.PlaySound():
                self.sounds.append(packet.sound)
            case packets.SpawnParticleEffect():
                self.particles.append(packet.name)
            case packets.Transfer():
                self.transferred_to = packet.host, packet.port
            case _:
                self._keep_score(packet)

    def _keep_score(self, packet: Packet) -> None:
        match packet:
            case packets.PlayerList():
                added = (e for e in packet.entries if isinstance(e, packets.PlayerListAdd))
                self._names.update((entry.unique_id, entry.name) for entry in added)
            case packets.SetDisplayObjective():
                slot = packet.slot.replace("belowname", "below_name")
                self.boards[slot] = SeenBoard(packet.title, packet.objective, packet.sort_order > 0)
            case packets.RemoveObjective(objective):
                self.boards = {s: b for s, b in self.boards.items() if b._objective != objective}
            case packets.SetScore():
                boards = {board._objective: board for board in self.boards.values()}
                for entry in packet.entries:
                    name = (
                        entry.name
                        if isinstance(entry, packets.NameScore)
                        else self._names[entry.player_id]
                    )
                    boards[entry.objective]._entries[entry.entry_id] = name, entry.score

    def _set_title(self, packet: packets.SetTitle) -> None:
        match packet.action:
            case TitleAction.TITLE:
                self.title = packet.text.strip()
            case TitleAction.SUBTITLE:
                self.subtitle = packet.text
            case TitleAction.ACTION_BAR:
                self.action_bar = packet.text
            case TitleAction.CLEAR | TitleAction.RESET:
                self.title = self.subtitle = ""

    def _set_bar(self, packet: packets.BossEvent) -> None:
        if packet.action is BossAction.HIDE:
            del self._bars[packet.boss_id]
        else:
            progress = round(packet.progress, 6)  # It has been a 32-bit float.
            self._bars[packet.boss_id] = SeenBar(
                packet.title, progress, BossBarColour(packet.colour)
            )

    def _open_form(self) -> SeenForm:
        if self.form is None:
            raise AssertionError("no form is open")
        return self.form

    def _reply(self, answer: object) -> None:
        self._send(packets.ModalFormResponse(self._forms.pop()._id, json.dumps(answer).encode()))


def _entered(part: Mapping[str, Any], values: Mapping[str, object]) -> object:
    if part["type"] == "label" or part["text"] not in values:
        return part.get("default")
    value = values[part["text"]]
    if part["type"] != "dropdown":
        return value
    if str(value) not in part["options"]:
        raise AssertionError(f"there is no option {value!r}, only {part['options']}")
    return part["options"].index(str(value))
