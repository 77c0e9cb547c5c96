"""Compares the folders of split-baseline.py and of tracemend. Exits with 1 unless they hold the same rows.

It prints the share of the script's groups that lie whole in one of tracemend's splits. Both find near-duplicates by
chance, and only tracemend counts signs as words, so a few differ.
"""
import sys
from collections import Counter, defaultdict
from pathlib import Path

import orjson

theirs, ours = map(Path, sys.argv[1:3])


def rows(folder, name):
    for path in folder.glob(f"*/trajectory_{name}.jsonl"):
        for line in path.open("rb"):
            yield path.parent.name, orjson.loads(line)


for name in ("sft", "dpo", "kto"):
    a, b = (Counter(hash(orjson.dumps(row)) for _, row in rows(folder, name)) for folder in (theirs, ours))
    if not a or a != b:
        sys.exit(f"trajectory_{name}.jsonl: {(a - b).total()} rows are only the script's, {(b - a).total()} only ours")

groups, splits = orjson.loads((theirs / "groups.json").read_bytes()), defaultdict(set)
for split, row in rows(ours, "sft"):
    splits[groups[row["trace_id"]]].add(split)
print(sum(len(found) == 1 for found in splits.values()) / len(splits))
