// Bradley-Terry and Krippendorff's alpha at a million votes, beside choix and krippendorff. Reading is not timed.
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { askPeers, asMatches, drawnUnits, drawnWins } from "../test/trainers/preference-peers.js";
import { median, printTable, scratchFolder, tracemend } from "./measure.js";

const { fitBradleyTerry, krippendorffAlpha } = await import(
  pathToFileURL(join(dirname(tracemend[1]), "core.js"))
);
const VOTES = 1_000_000;
const folder = scratchFolder();

function timed(compute) {
  let value;
  const times = [0, 1, 2].map(() => {
    const start = performance.now();
    value = compute();
    return (performance.now() - start) / 1000;
  });
  return { value, seconds: median(times) };
}

const row = (job, ours, peer, theirs, difference) => ({
  job,
  "tracemend (s)": ours.seconds.toFixed(2),
  peer,
  "peer (s)": theirs?.seconds.toFixed(2) ?? "",
  "largest difference": difference?.toExponential(0) ?? "",
});

const rows = [];
for (const size of [100, 2000, 100_000]) {
  const wins = drawnWins(size, VOTES);
  const matches = asMatches(wins);
  // choix holds a matrix of all items, and without a penalty it needs each to have won and lost.
  const hasPeer = size <= 2000;
  const ours = timed(() => fitBradleyTerry(matches, hasPeer ? { penalty: 1e-9 } : {})[0]);
  if (!ours.value.converged) throw new Error(`The fit of ${size} items did not converge.`);
  const theirs = hasPeer ? askPeers(folder, { size, wins, penalty: 0, fits: ["ilsr"] }).ilsr : undefined;
  const gaps =
    theirs && ours.value.groups[0].scores.map(({ name, score }) => Math.abs(score - theirs.value[name]));
  rows.push(
    row(
      `Bradley-Terry, ${size} items`,
      ours,
      hasPeer ? "choix.ilsr_pairwise" : "none",
      theirs,
      gaps && Math.max(...gaps),
    ),
  );
}
for (const values of [3, 20]) {
  const units = drawnUnits(VOTES / 5, 5, values, 0);
  const [ours, theirs] = [timed(() => krippendorffAlpha(units).alpha), askPeers(folder, { units }).alpha];
  rows.push(
    row(`alpha, ${values} values`, ours, "krippendorff.alpha", theirs, Math.abs(ours.value - theirs.value)),
  );
}
printTable("A million votes", rows);
