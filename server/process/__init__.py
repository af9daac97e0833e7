"""The server as an operating-system process: start-up, the tick loop, the console and the log."""
