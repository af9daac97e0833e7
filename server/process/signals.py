"""The signals that ask the server to stop."""

import signal
import sys
from collections.abc import Callable


def on_stop_signal(handler: Callable[[], object]) -> None:
    """Replaces any earlier handler. Call it from the main thread."""
    stop_signals = [signal.SIGINT, signal.SIGTERM]
    if sys.platform == "win32":
        stop_signals.append(signal.SIGBREAK)
    elif signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # as it is under nohup
        stop_signals.append(signal.SIGHUP)
    for stop_signal in stop_signals:
        signal.signal(stop_signal, lambda *_: handler())
