"""The test kit for plugin authors: a small public face on `wildrock.server.testing`."""
