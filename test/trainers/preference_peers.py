"""Scores by choix and alpha by krippendorff for the votes in a JSON file, with the seconds that each took."""

import json
import sys
import time

import choix
import krippendorff
import numpy


def timed(compute):
    start = time.perf_counter()
    return {"value": compute(), "seconds": time.perf_counter() - start}


with open(sys.argv[1]) as file:
    given = json.load(file)
report = {}
if "wins" in given:
    size, wins, penalty = given["size"], given["wins"], given["penalty"]
    fits = {
        "opt": lambda: choix.opt_pairwise(size, wins, alpha=penalty, tol=1e-10).tolist(),
        "ilsr": lambda: choix.ilsr_pairwise(size, wins).tolist(),
    }
    report.update({name: timed(fits[name]) for name in given["fits"]})
if "units" in given:
    data = numpy.array(given["units"], dtype=float).T
    report["alpha"] = timed(lambda: float(krippendorff.alpha(data, level_of_measurement="nominal")))
print(json.dumps(report))
