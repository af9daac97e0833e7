"""The admin port: metrics, a health check and the inspector."""
