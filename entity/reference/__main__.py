import argparse
from pathlib import Path

from wildrock.entity.reference import pages

parser = argparse.ArgumentParser(description="Write the goal, component and mob reference pages.")
parser.add_argument("folder", type=Path)
folder = parser.parse_args().folder
for name, text in pages().items():
    (folder / name).write_text(text, encoding="utf-8", newline="\n")
