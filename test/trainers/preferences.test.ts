import { fitBradleyTerry, krippendorffAlpha } from "@tracemend/core";
import { expect, test } from "vitest";
import { scratch } from "../support/command.js";
import { askPeers, asMatches, drawnUnits, drawnWins } from "./preference-peers.js";

test.each([
  ["dense votes", 12, 2000, 0.01, "opt"],
  ["sparse votes, with unbeaten items and several groups", 60, 45, 0.01, "opt"],
  ["the unpenalised likelihood", 30, 5000, 1e-9, "ilsr"],
])("Bradley-Terry agrees with choix on %s", (_, size, count, penalty, fit) => {
  const wins = drawnWins(size, count);
  const theirs = askPeers(scratch(), { size, wins, penalty, fits: [fit] })[fit].value;
  const [{ groups, converged }] = fitBradleyTerry(asMatches(wins), { penalty });
  const ours = groups.flatMap(({ scores }) => scores);
  expect([converged, ours.length]).toEqual([true, new Set(wins.flat()).size]);
  for (const { name, score } of ours) expect(score).toBeCloseTo(theirs[name], 5);
});

test.each([
  [200, 2, 2, 0],
  [300, 5, 3, 0.4],
  [40, 7, 9, 0.7],
])("alpha agrees with krippendorff on %i units, %i annotators and %i values", (...shape) => {
  const units = drawnUnits(...shape);
  expect(krippendorffAlpha(units).alpha).toBeCloseTo(askPeers(scratch(), { units }).alpha.value, 10);
});
