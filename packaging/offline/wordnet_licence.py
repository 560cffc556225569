"""Write WordNet's licence to the file named. It heads each of WordNet's data files, in numbered lines."""

import sys
from itertools import takewhile
from pathlib import Path

from annotator.lexicon.locate import locate
from annotator.progress import silent

lines = (locate(None, silent) / "data.adv").read_text("utf-8").splitlines()
licence = [line.strip().partition(" ")[2] for line in takewhile(lambda line: line.startswith(" "), lines)]
Path(sys.argv[1]).write_text("\n".join(licence) + "\n", "utf-8")
