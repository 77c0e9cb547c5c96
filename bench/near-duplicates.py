"""Clusters the lines of a file with datasketch, on tracemend's shingles and bands, and verifies each candidate."""
import json
import re
import sys

from datasketch import MinHash, MinHashLSH

WORD = re.compile(r"[\u4e00-\u9fff]|[^\W\u4e00-\u9fff]+")


def shingles(text):
    words = WORD.findall(text.lower())
    return {f"{a} {b}".encode() for a, b in zip(["", *words], [*words, ""])}


with open(sys.argv[1], encoding="utf-8") as file:
    texts = file.readlines()
index = MinHashLSH(num_perm=96, params=(24, 4))
clusters = list(range(len(texts)))
for row, sketch in enumerate(MinHash.generator(map(shingles, texts), num_perm=96)):
    for other in index.query(sketch):
        a, b = shingles(texts[row]), shingles(texts[other])
        if len(a & b) / len(a | b) >= 0.7:
            clusters[row] = clusters[other]
    index.insert(row, sketch, check_duplication=False)
with open(sys.argv[2], "w") as file:
    json.dump(clusters, file)
