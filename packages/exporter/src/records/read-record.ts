import {
  CHANGED_BY_HAND,
  correctionSchema,
  type Json,
  parseWith,
  type Place,
  problemOf,
  type Reading,
  restoreTrace,
  REVIEWS,
} from "@tracemend/core";
import * as z from "zod";
import { isComparisonRecord, readComparisonRecord } from "./comparison-record.js";
import { editsIn } from "./edit-record.js";
import { labelsRecordSchema } from "./record-labels.js";
import { RECORD_VERSION } from "./write-record.js";

/** The small keys of a record. Potato's own records have none of them, and read as they are. */
const keysSchema = z.object({
  format_version: z.literal(RECORD_VERSION).optional(),
  kind: z.literal("proposal").optional(),
  correction_id: z.string().optional(),
  author: z.enum(["person", "model"]).optional(),
  source_keys: z.looseObject({}).optional(),
  submitted_at: z.string().optional(),
  review: z.enum(REVIEWS).optional(),
  agreed: z.object({ steps: z.int().nonnegative().optional() }).optional(),
  origin: correctionSchema.shape.origin,
  labels: labelsRecordSchema,
  intent: correctionSchema.shape.intent,
  replay: correctionSchema.shape.replay,
});

export function isCorrectionRecord(record: Json): boolean {
  return (
    (record.get("original_trace") !== undefined && record.get("edits") !== undefined) ||
    isComparisonRecord(record)
  );
}

/** Reads a record of trajectory_corrections.json. Its distances and corrected trace are worked out anew. */
export function readCorrectionRecord(record: Json, place: Place = {}): Reading {
  if (isComparisonRecord(record)) return readComparisonRecord(record, place);
  const traceId = record.get("trace_id")?.id;
  const annotator = record.get("annotator")?.id ?? "unknown";
  const people = { annotator, otherAnnotator: record.get("other_annotator")?.id };
  try {
    const given = Object.keys(keysSchema.shape).map((key) => [key, record.get(key)?.toJSON()]);
    const read = parseWith(keysSchema, Object.fromEntries(given), { remedy: CHANGED_BY_HAND });
    const {
      kind,
      correction_id: id,
      author,
      labels,
      intent,
      submitted_at: time,
      review,
      origin,
      agreed,
    } = read;
    const format = record.get("source_format")?.string ?? "plain";
    const source = record.get("source") ?? record.get("original_trace") ?? {};
    const trace = restoreTrace(source, { ...read.source_keys, format, id: traceId });
    const about = {
      labels,
      intent,
      place,
      time,
      review,
      origin,
      agreed,
      ...(read.replay && { replay: read.replay }),
    };
    return { ...(kind && { kind }), id, author, trace, ...people, ...editsIn(record), ...about };
  } catch (error) {
    const submitted = { edits: record.get("edits")?.toString() ?? "" };
    return { kind: "problem", problem: problemOf(error, { ...place, traceId, ...people, submitted }) };
  }
}
