"""Exits with 1 unless two folders hold equal SFT and DPO rows, and at least one of each."""
import sys
from itertools import zip_longest
from pathlib import Path

import orjson

for name in ("trajectory_sft.jsonl", "trajectory_dpo.jsonl"):
    line = 0
    files = [Path(folder, name).open("rb") for folder in sys.argv[1:3]]
    for line, (ours, theirs) in enumerate(zip_longest(*files, fillvalue=b"null"), 1):
        if orjson.loads(ours) != orjson.loads(theirs):
            sys.exit(f"{name}, line {line}: the rows differ")
    if line == 0:
        sys.exit(f"{name} is empty")
