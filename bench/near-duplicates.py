"""Clusters the lines of a file with datasketch."""
import json
import sys

from datasketch_clusters import clusters_of

with open(sys.argv[1], encoding="utf-8") as file:
    clusters = clusters_of(file.readlines())
with open(sys.argv[2], "w") as file:
    json.dump(clusters, file)
