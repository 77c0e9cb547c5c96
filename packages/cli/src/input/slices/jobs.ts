import { type CorrectionsJob, prepareCorrections } from "../correction-parts.js";
import { prepareTraces, type TracesJob } from "../trace-parts.js";
import type { Prepare } from "./hand.js";

/** What is to be made of each slice, as plain data that another thread can take. */
export type Job = CorrectionsJob | TracesJob;

export async function prepareFor(job: Job): Promise<Prepare<unknown>> {
  return job.kind === "traces" ? prepareTraces(job) : prepareCorrections(job);
}
