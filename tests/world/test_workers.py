import threading

from wildrock.world import workers
from wildrock.world.workers import RightOfWay


def test_a_worker_waits_for_the_end_of_the_tick(monkeypatch):
    monkeypatch.setattr(workers, "_LONGEST_WAIT", 60)
    way, order = RightOfWay(), []
    worker = threading.Thread(target=lambda: order.extend(way.giving_way(["job"])))
    with way.taken():
        worker.start()
        worker.join(0.05)
        order.append("tick")
    worker.join()

    assert order == ["tick", "job"]


def test_a_tick_that_never_ends_does_not_stop_a_save(monkeypatch):
    monkeypatch.setattr(workers, "_LONGEST_WAIT", 0)
    way = RightOfWay()
    with way.taken():
        assert list(way.giving_way(range(3))) == [0, 1, 2]
