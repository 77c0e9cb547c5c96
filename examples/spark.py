"""Runs `tracemend export` or `tracemend replay` on each partition of a JSON Lines file, with Spark.

usage: spark-submit examples/spark.py <input.jsonl> <shards folder> [partitions [flags]]
Then:  tracemend export <shards folder> --out data [flags]

With the flags of an export, each worker also makes its rows, and writes to the folder itself. All must then reach it
under this path. With --env, the partitions are replayed. Then, and with no flags, Spark writes the shards.
Every worker needs the command. TRACEMEND names it, if it is not `tracemend` on the PATH.
"""

import os
import shlex
import sys
from itertools import chain

from pyspark import SparkContext

source, shards, *rest = sys.argv[1:]
partitions, flags = rest[:1], rest[1:]
command = os.environ.get("TRACEMEND", "tracemend")
verb = "replay" if "--env" in flags else "export"
out = os.path.abspath(shards) if verb == "export" and flags else "-"
words = shlex.join([verb, "-", "--out", out, *flags])
# Exit code 1 stands for problems, drift and the like. They are lines of the shard, and must not fail its partition.
script = f'read shard && {command} {words} --shard "$shard"; test $? -le 1'

with SparkContext(appName="tracemend") as spark:
    records = spark.textFile(source, *map(int, partitions))
    count = records.getNumPartitions()
    # Each partition starts with its number, which the shell takes off. With it, the merge notices a missing shard.
    numbered = records.mapPartitionsWithIndex(lambda index, part: chain([f"{index + 1}/{count}"], part))
    lines = numbered.pipe(shlex.join(["sh", "-c", script]), env=dict(os.environ), checkCode=True)
    if out == "-":
        lines.saveAsTextFile(shards)
    else:
        lines.count()
