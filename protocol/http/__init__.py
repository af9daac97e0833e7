"""Just enough of an HTTP server, on h11: one request to a connection."""
