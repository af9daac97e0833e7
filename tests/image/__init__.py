"""Builds the image and runs it as owners do. It takes minutes, so `make image-test` runs it."""
