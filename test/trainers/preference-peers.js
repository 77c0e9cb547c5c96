import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { pythonEnvironment } from "../support/python.js";

/** What choix and krippendorff make of the input. */
export function askPeers(folder, input) {
  const file = join(folder, "votes.json");
  writeFileSync(file, JSON.stringify(input));
  const python = join(pythonEnvironment(["choix", "krippendorff"]), "python");
  const script = fileURLToPath(new URL("preference_peers.py", import.meta.url));
  return JSON.parse(execFileSync(python, [script, file], { maxBuffer: 1 << 28 }));
}

function randomFrom(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

/** `[winner, loser]` for seeded votes among items whose strength grows with their number. */
export function drawnWins(size, count) {
  const random = randomFrom(size + count);
  return Array.from({ length: count }, () => {
    const a = Math.floor(random() * size);
    const b = (a + 1 + Math.floor(random() * (size - 1))) % size;
    return random() < 1 / (1 + Math.exp((3 * (b - a)) / size)) ? [a, b] : [b, a];
  });
}

export const asMatches = (wins) => wins.map(([a, b]) => ({ a: String(a), b: String(b), choice: "a" }));

/** Seeded answers of annotators who mostly agree, with a share of them missing. */
export function drawnUnits(count, annotators, values, missing) {
  const random = randomFrom(count + values);
  const answer = (unit) => (random() < 0.7 ? unit % values : Math.floor(random() * values));
  return Array.from({ length: count }, (_, unit) =>
    Array.from({ length: annotators }, () => (random() < missing ? null : answer(unit))),
  );
}
