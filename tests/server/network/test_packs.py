import hashlib
from itertools import pairwise
from random import Random
from uuid import UUID

import pytest
import trio

from wildrock.protocol import packets
from wildrock.protocol.login import OfferedPack
from wildrock.protocol.login.packs import CHUNK_BYTES
from wildrock.protocol.packets import PackResponse
from wildrock.protocol.packets import ResourcePackChunkRequest as ChunkRequest
from wildrock.protocol.packets import ResourcePackClientResponse as Response
from wildrock.server.network import limits
from wildrock.server.network.messages import OfferPacks, Welcome

BIG = OfferedPack(UUID(int=1), "1.0.0", Random(1).randbytes(3 * CHUNK_BYTES + 5))
OPTIONAL = OfferedPack(UUID(int=2), "2.0.0", b"zip", required=False)
WANT_BIG = Response(PackResponse.SEND_PACKS, (BIG.id,))


async def offered(rig, *packs, **options):
    rig.gateway.post([OfferPacks(packs)])
    await rig.tick()
    client = rig.connect(**options)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(client.log_in_up_to_packs)
        if packs:
            (knocked,) = await rig.tick()
            rig.gateway.post([Welcome(knocked.epoch)])
    return client


async def finish(rig, client, answer=PackResponse.HAVE_ALL_PACKS):
    client.send(Response(answer))
    stack = await client.expect(packets.ResourcePackStack)
    client.send(Response(PackResponse.COMPLETED))
    (joined,) = await rig.tick()
    assert joined.packs == {f"{pack.uuid}_{pack.version}" for pack in stack.packs}
    return joined.packs


@pytest.mark.parametrize("needs_encryption", [True, False])
async def test_chunks_asked_for_all_at_once_come_paced_and_whole(
    rig, autojump_clock, needs_encryption
):
    client = await offered(rig, BIG, OPTIONAL, needs_encryption=needs_encryption)
    offer = client.seen[-1]
    assert offer.required
    assert [pack.size for pack in offer.packs] == [len(BIG.archive), 3]

    client.send(WANT_BIG)
    info = await client.expect(packets.ResourcePackDataInfo)
    client.send(*(ChunkRequest(info.pack, index) for index in range(info.chunk_count)))
    download, times = b"", []
    for _ in range(info.chunk_count):
        chunk = await client.expect(packets.ResourcePackChunkData)
        assert chunk.offset == len(download)
        download += chunk.data
        times.append(trio.current_time())

    assert download == BIG.archive
    assert hashlib.sha256(download).digest() == info.sha256
    assert min(later - earlier for earlier, later in pairwise(times)) > 0.199
    assert await finish(rig, client) == {BIG.id, OPTIONAL.id}


async def test_a_slow_download_outlasts_the_login_time_out_and_nothing_piles_up(
    rig, autojump_clock
):
    client = await offered(rig, BIG)
    await trio.sleep(limits.LOGIN_TIMEOUT + 10)  # The player is reading the question.
    client.send(WANT_BIG)
    await client.expect(packets.ResourcePackDataInfo)

    client.send(*(ChunkRequest(str(BIG.uuid), index) for index in range(BIG.chunk_count)))
    await trio.sleep(5)
    assert client.link.other.backlog < 2 * CHUNK_BYTES + 1000
    for _ in range(BIG.chunk_count):
        await client.expect(packets.ResourcePackChunkData)
    await trio.sleep(limits.PACK_TIMEOUT - 10)

    assert await finish(rig, client) == {BIG.id}


async def test_a_download_that_stalls_is_ended(rig, autojump_clock, caplog):
    client = await offered(rig, BIG)
    await client.expect(packets.Disconnect, timeout=limits.PACK_TIMEOUT + 1)
    assert "no progress with the resource packs" in caplog.text


@pytest.mark.parametrize(
    "sent",
    [
        [Response(PackResponse.SEND_PACKS, (OPTIONAL.id,))],
        [WANT_BIG, WANT_BIG],
        [ChunkRequest(BIG.id, 0)],
        [WANT_BIG, ChunkRequest(BIG.id, -1)],
        [WANT_BIG, ChunkRequest(BIG.id, BIG.chunk_count)],
        [WANT_BIG, ChunkRequest(BIG.id, 0), ChunkRequest(BIG.id, 0)],
        [WANT_BIG, Response(PackResponse.HAVE_ALL_PACKS), ChunkRequest(BIG.id, 0)],
    ],
)
async def test_a_request_that_is_not_due_ends_the_login(rig, autojump_clock, sent):
    client = await offered(rig, BIG)
    client.send(*sent)
    assert "could not accept" in (await client.expect(packets.Disconnect)).message


async def test_only_optional_packs_may_be_declined(rig, autojump_clock):
    assert await finish(rig, await offered(rig, OPTIONAL), PackResponse.REFUSED) == set()

    client = await offered(rig, BIG, OPTIONAL)
    client.send(Response(PackResponse.REFUSED))
    assert "declined" in (await client.expect(packets.Disconnect)).message
