"""Other people's worlds, packs and settings. They are not ours to ship, so few have them."""

from pathlib import Path

import pytest

_SAMPLES = Path(__file__).resolve().parents[2] / "shared" / "samples"


def sample(kind, name):
    """A folder of the collection beside the checkout. Without it the test skips, in CI too."""
    folder = _SAMPLES / kind / name
    if not folder.is_dir():
        pytest.skip(f"there is no sample at {folder}")
    return folder
