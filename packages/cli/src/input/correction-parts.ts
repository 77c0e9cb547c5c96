import { InputError, type Reading } from "@tracemend/core";
import { type Part, partMaker, type PartOptions } from "@tracemend/exporter";
import type { ReadOptions, TaskTimes } from "@tracemend/label-studio-plugin";
import { RecordReader } from "./record-reader.js";
import type { Prepare } from "./slices/hand.js";

export interface CorrectionsJob {
  kind: "corrections";
  file: string;
  read: ReadOptions;
  options: PartOptions;
}

export interface CorrectionsPart {
  part: Part;
  tasks: TaskTimes;
}

/** Makes a part of an export out of a slice of its input. */
export async function prepareCorrections(job: CorrectionsJob): Promise<Prepare<CorrectionsPart>> {
  const makePart = await partMaker(job.options);
  return async (records) => {
    const reader = new RecordReader(job.read);
    const readings: Reading[] = [];
    try {
      for (const { value, number } of records) {
        for (const reading of reader.read(value, { file: job.file, record: number })) readings.push(reading);
      }
    } catch (error) {
      // It ends the export when these records come in their turn.
      if (error instanceof InputError) return undefined;
      throw error;
    }
    const made = reader.isInOrder ? undefined : await makePart(readings);
    return made && { summary: { part: made.part, tasks: reader.labelStudio.taskTimes }, output: made.output };
  };
}
