import logging

import pytest

from wildrock.server.process import logs

FORGERY = "hi\n[2030-01-01 00:00:00 INFO] Server started.\r\x1b[2J\x9b1m\u2028\u202e\ud800"


@pytest.fixture
def files():
    return logs.LogFiles()


@pytest.fixture
def log(files):
    log = logging.Logger("alone")
    log.addHandler(files)
    return log


def test_a_players_text_begins_no_line_even_from_inside_a_traceback(log, files, tmp_path):
    with files.writing(tmp_path):
        log.info("<Steve> %s", FORGERY)
        log.error("A plugin failed", exc_info=ValueError(FORGERY))

    lines = (tmp_path / "server.log").read_text(encoding="utf-8").splitlines()
    assert all(line.isprintable() for line in lines)
    assert [line[0] for line in lines] == ["[", "[", " ", " "]
    assert lines[2] == "  | ValueError: hi"


def test_the_list_of_held_files_has_a_bare_line_and_its_true_names(log, files, tmp_path):
    with files.writing(tmp_path):
        log.info(logs.Verbatim("Data saved.\n§a100%/world.sqlite:4096"))

    text = (tmp_path / "server.log").read_text(encoding="utf-8")
    assert text.endswith("INFO] Data saved.\n§a100%/world.sqlite:4096\n")


def test_files_rotate_and_begin_with_what_came_before_they_were_opened(
    log, files, tmp_path, monkeypatch
):
    monkeypatch.setattr(logs, "FILE_BYTES", 1000)
    log.warning("early")
    with files.writing(tmp_path):
        pass
    assert "early" in (tmp_path / "server.log").read_text()

    with files.writing(tmp_path):
        for number in range(500):
            log.info("line %d", number)

    assert len(list(tmp_path.iterdir())) == 1 + logs.OLD_FILES
    assert all(path.stat().st_size <= 1100 for path in tmp_path.iterdir())
    assert (tmp_path / "server.log").read_text().endswith("line 499\n")


def test_a_log_that_cannot_be_written_is_only_a_warning(files, tmp_path, caplog):
    (tmp_path / "logs").touch()

    with files.writing(tmp_path / "logs"):
        assert "no log file" in caplog.text
