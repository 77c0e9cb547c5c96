"""Near-duplicates with datasketch, on tracemend's shingles and bands. Each candidate is verified."""
import re

from datasketch import MinHash, MinHashLSH

WORD = re.compile(r"[\u4e00-\u9fff]|[^\W\u4e00-\u9fff]+")


def shingles(text):
    words = WORD.findall(text.lower())
    return {f"{a} {b}".encode() for a, b in zip(["", *words], [*words, ""])}


def clusters_of(texts):
    """For each text, the number of one text that stands for its cluster."""
    index = MinHashLSH(num_perm=96, params=(24, 4))
    parents = list(range(len(texts)))

    def root(row):
        while parents[row] != row:
            parents[row] = parents[parents[row]]
            row = parents[row]
        return row

    for row, sketch in enumerate(MinHash.generator(map(shingles, texts), num_perm=96)):
        own = None
        for other in index.query(sketch):
            if root(other) == root(row):
                continue
            own, theirs = own or shingles(texts[row]), shingles(texts[other])
            if len(own & theirs) / len(own | theirs) >= 0.7:
                parents[root(row)] = root(other)
        index.insert(row, sketch, check_duplication=False)
    return [root(row) for row in range(len(texts))]
