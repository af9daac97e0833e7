import os

from hypothesis import settings

# Kernels check no bounds unless told to. This must be set before Numba is imported.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
