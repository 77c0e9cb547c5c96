// Times `editDistance` beside rapidfuzz with its defaults, on texts that differ by a typo at each end and a few between.
// Ours also gives the distance in words, which the peer is not asked for.
import { execFileSync } from "node:child_process";
import { editDistance } from "tracemend/core";
import { median, peerPython, printTable } from "./measure.js";

const PEER = `import json, sys, timeit
from rapidfuzz.distance.Levenshtein import distance
a, b, calls, runs = json.load(sys.stdin)
found = []
times = sorted(timeit.repeat(lambda: found.append(distance(a, b)), number=calls, repeat=runs))
print(json.dumps([found[0], times[runs // 2] / calls * 1000]))`;

const rows = [100, 1e3, 1e4, 1e5, 1e6].map((size) => {
  const a = Array.from({ length: size / 2 }, (_, n) => ((n * n * 7919) % 104_729).toString(36))
    .join(" ")
    .slice(0, size);
  const b = [...a].map((letter, at) => (at % (size / 5) === 1 || at === size - 2 ? "#" : letter)).join("");
  const [calls, runs] = [Math.ceil(1e6 / size / 10), size < 1e6 ? 9 : 1];
  const input = JSON.stringify([a, b, calls, runs]);
  const [expected, theirs] = JSON.parse(execFileSync(peerPython(), ["-c", PEER], { input }));
  const ours = median(
    Array.from({ length: 15 }, () => {
      const start = performance.now();
      for (let call = 0; call < calls; call++) {
        if (editDistance(a, b).chars !== expected) throw new Error("The distances differ.");
      }
      return (performance.now() - start) / calls;
    }),
  );
  const cell = (ms) => `${Number(ms.toPrecision(2))} ms`;
  return {
    characters: size,
    rapidfuzz: cell(theirs),
    tracemend: cell(ours),
    "times as fast": (theirs / ours).toFixed(1),
  };
});
printTable("Edit distance of near-equal texts", rows);
