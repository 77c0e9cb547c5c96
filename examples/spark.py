"""Exports JSON Lines of Label Studio tasks with Spark: each partition goes through `tracemend export`.

usage: spark-submit examples/spark.py <tasks.jsonl> <shards folder> [partitions]
Then:  tracemend export <shards folder> --out data --format trl

Every worker needs the command. TRACEMEND names it, if it is not `tracemend` on the PATH.
"""

import os
import sys

from pyspark import SparkContext

source, shards, *partitions = sys.argv[1:]
command = os.environ.get("TRACEMEND", "tracemend")

with SparkContext(appName="tracemend") as spark:
    tasks = spark.textFile(source, *map(int, partitions))
    # An annotation with a problem is a line of the shard like any other, and must not fail its partition.
    lines = tasks.pipe(f"{command} export - --out - --max-problems 100%", env=dict(os.environ), checkCode=True)
    lines.saveAsTextFile(shards)
