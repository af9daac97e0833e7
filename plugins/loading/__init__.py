"""Finding plugins, importing them, and putting them in order. `plugins/loader.py` drives this."""
