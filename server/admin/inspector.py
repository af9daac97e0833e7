"""What the inspector's page asks for. This runs on the network thread, and asks the desk."""

import re
from functools import partial
from http import HTTPStatus
from typing import NoReturn

import msgspec
import trio

from wildrock.protocol.http.exchange import Request, Response
from wildrock.server.admin.atlas import Atlas
from wildrock.server.admin.desk import Desk
from wildrock.server.admin.dossier import dossier
from wildrock.server.admin.frames import Frames
from wildrock.server.game import Game

_BINARY = "application/octet-stream"
_ACTOR = re.compile(r"/api/actors/([0-9]{1,18})")
_TERRAIN_QUERY = re.compile(r"since=([0-9]{1,18})&x=(-?[0-9]{1,9})&z=(-?[0-9]{1,9})")
_IDLE_SECONDS = 30.0


class Inspector:
    def __init__(self, game: Game, desk: Desk) -> None:
        self._desk = desk
        self._take_frame = Frames(game).take
        self._take_chunks = game.world.frozen_chunks
        self._take_dossier = partial(dossier, game)
        self._atlas = Atlas(game.tables.blocks)
        self._one_painter = trio.CapacityLimiter(1)
        self._map_wanted = trio.Event()

    async def respond(self, request: Request) -> Response:
        """Raises Unanswered."""
        if request.path == "/api/frame":
            return Response(HTTPStatus.OK, _BINARY, await self._desk.ask(self._take_frame))
        if request.path == "/api/terrain":
            return await self._terrain(request.query)
        if match := _ACTOR.fullmatch(request.path):
            facts = await self._desk.ask(partial(self._take_dossier, int(match[1])))
            return Response(HTTPStatus.OK, "application/json", msgspec.json.encode(facts))
        return Response.error(HTTPStatus.NOT_FOUND)

    async def tidy(self) -> NoReturn:
        """Let go of the map once the last page has closed."""
        while True:
            await self._map_wanted.wait()
            self._map_wanted = trio.Event()
            await trio.sleep(_IDLE_SECONDS)
            async with self._one_painter:
                if not self._map_wanted.is_set():
                    self._atlas.forget()

    async def _terrain(self, query: str) -> Response:
        if not (match := _TERRAIN_QUERY.fullmatch(query)):
            return Response.error(HTTPStatus.BAD_REQUEST, "Expected since=N&x=N&z=N")
        since, x, z = map(int, match.groups())
        chunks = await self._desk.ask(self._take_chunks)
        self._map_wanted.set()
        news = await trio.to_thread.run_sync(
            self._atlas.news, chunks, since, (x >> 4, z >> 4), limiter=self._one_painter
        )
        return Response(HTTPStatus.OK, _BINARY, news)
