// How often `likeliestFault` finds the first unwanted step of a failed tau-bench run, beside two simple rules.
// usage: TRACEMEND_TEST_DATA=<folder> node bench/faults.js
import * as core from "../dist/core.js";
import { failedRuns, found, simpleRules } from "../test/support/faults.js";
import { printTable } from "./measure.js";

if (!process.env.TRACEMEND_TEST_DATA)
  throw new Error("Set TRACEMEND_TEST_DATA to the folder that holds repairs/.");
const { runs, cases, options } = failedRuns(core, process.env.TRACEMEND_TEST_DATA);
const { firstWrite, firstWriteOfNoPassingRun } = simpleRules(core);

const alone = ({ blind }) => core.likeliestFault(blind, options);
const compared = ({ blind, passing }) => core.likeliestFault(blind, { ...options, passing });
const informed = ({ trace }) => core.likeliestFault(trace, { ...options, useExpected: true });
const share = (count, all) => `${count} of ${all.length}`;

const unwanted = cases.filter((one) => one.unwanted.length > 0);
const withPassing = unwanted.filter(({ passing }) => passing.length > 0);
const row = (rule, find, all = unwanted) => ({
  rule,
  "all runs (target: 62)": all ? share(found(all, find), all) : "",
  "with a passing run (target: 35)": share(found(withPassing, find), withPassing),
});
printTable("The first unwanted step is found", [
  row("the first write, given the tools that write", firstWrite),
  row("the first write that no passing run made, given the same", firstWriteOfNoPassingRun, null),
  row("likeliestFault, from the run alone", (one) => alone(one)?.step),
  row("likeliestFault, with passing runs", (one) => compared(one)?.step),
  row("likeliestFault, with the expected actions", (one) => informed(one)?.step),
]);

const lacking = cases.filter((one) => one.unwanted.length === 0 && one.missing.length > 0);
const named = (all, find) =>
  share(all.filter((one) => one.missing.some(({ name }) => find(one)?.reason.includes(name))).length, all);
printTable("Where a write is only missing, the reason names its tool", [
  {
    "from the run alone": named(lacking, alone),
    "with a passing run": named(
      lacking.filter(({ passing }) => passing.length > 0),
      compared,
    ),
    "with the expected actions": named(lacking, informed),
  },
]);

const marked = (passed) => {
  const all = runs.filter(({ record }) => (record.reward === 1) === passed);
  const count = all.filter(({ blind }) =>
    core.stepMarks(blind, options).some((marks) => marks.newValues.length > 0),
  );
  return share(count.length, all);
};
printTable("Runs with a value that stands nowhere earlier", [
  { failed: marked(false), passed: marked(true) },
]);
