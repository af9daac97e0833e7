import sys
import threading

import pytest

from wildrock.world import workers
from wildrock.world.workers import RightOfWay, seldom_interrupted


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


@pytest.mark.parametrize("usual", [0.0005, 0.00002, 0.0002495, 0.005])
def test_other_threads_get_their_usual_turns_again_after_any_number_of_long_stretches(usual):
    original = sys.getswitchinterval()
    sys.setswitchinterval(usual)
    try:
        before = sys.getswitchinterval()
        for _ in range(100):
            with pytest.raises(KeyError), seldom_interrupted():  # noqa: PT012
                assert sys.getswitchinterval() > before
                raise KeyError
        assert sys.getswitchinterval() == before
    finally:
        sys.setswitchinterval(original)
