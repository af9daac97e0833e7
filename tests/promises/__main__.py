"""Record what has been added to the public interfaces. It refuses if a promise is broken."""

import sys

from tests.promises.snapshot import PATH, Survey

survey = Survey()
additions = survey.unrecorded()
if broken := survey.record():
    sys.exit("\n".join(["Nothing is recorded, since these would break programs:", *broken]))
print(*additions, f"Recorded {len(additions)} new or widened lines in {PATH.name}.", sep="\n")
