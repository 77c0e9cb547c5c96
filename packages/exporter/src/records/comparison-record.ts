import {
  type Comparison,
  type Json,
  jsonPieces,
  NEGATIVE_SOURCES,
  parseWith,
  type Piece,
  type Place,
  problemOf,
  type Reading,
  restoreTrace,
  type Trace,
  voteSchema,
} from "@tracemend/core";
import * as z from "zod";
import { RECORD_VERSION } from "./write-record.js";

export function isComparisonRecord(record: Json): boolean {
  return record.get("kind")?.string === "comparison";
}

/** A comparison as a record of trajectory_corrections.json: enough to make its row again. */
export function comparisonRecord({ a, b, criterion, votes, negative, stops, time }: Comparison): Piece[] {
  const side = ({ id, format, keys, source, corrected }: Trace, stop: number | undefined): object => {
    return { trace_id: id, corrected, stop, source_format: format.name, source_keys: keys, source };
  };
  return jsonPieces({
    kind: "comparison",
    trace_id: a.id,
    task: a.task.value,
    criterion: criterion ?? null,
    votes: votes.map(({ annotator, otherAnnotator, group, confidence, choice, bothAcceptable }) => {
      return {
        annotator,
        other_annotator: otherAnnotator,
        group,
        confidence,
        choice,
        both_acceptable: bothAcceptable,
      };
    }),
    negative: negative && {
      source: negative.source,
      detail: negative.detail,
      continued_by: negative.continuedBy,
      proposed_by: negative.proposedBy,
      annotator: negative.annotator,
      other_annotator: negative.otherAnnotator,
    },
    a: side(a, stops?.a),
    b: side(b, stops?.b),
    submitted_at: time,
    format_version: RECORD_VERSION,
  });
}

const recordSchema = z.lazy(() => {
  const side = z.object({
    trace_id: z.string().optional(),
    corrected: z.literal(true).optional(),
    stop: z.int().nonnegative().optional(),
    source_format: z.string().optional(),
    source_keys: z.looseObject({}).optional(),
    source: z.unknown().nonoptional("missing"),
  });
  const text = z.string().optional();
  return z.object({
    format_version: z.literal(RECORD_VERSION).optional(),
    criterion: z.string().nullable(),
    votes: z.array(
      voteSchema
        .omit({ bothAcceptable: true, otherAnnotator: true })
        .extend({ both_acceptable: z.boolean().optional(), other_annotator: text }),
    ),
    negative: z
      .object({
        source: z.enum([...NEGATIVE_SOURCES, "correction", "dataset"]),
        detail: text,
        continued_by: text,
        proposed_by: text,
        annotator: text,
        other_annotator: text,
      })
      .transform(
        ({
          other_annotator: otherAnnotator,
          continued_by: continuedBy,
          proposed_by: proposedBy,
          ...negative
        }) => ({
          ...negative,
          otherAnnotator,
          continuedBy,
          proposedBy,
        }),
      )
      .optional(),
    submitted_at: text,
    a: side,
    b: side,
  });
});

export function readComparisonRecord(record: Json, place: Place): Reading {
  try {
    const parsed = parseWith(recordSchema, record.toJSON(), { remedy: "See docs/preferences.md." });
    const { criterion, votes, negative, a, b } = parsed;
    const sideOf = (key: "a" | "b"): Trace => {
      const { trace_id: id, source_format: format, source_keys: keys, corrected } = parsed[key];
      return restoreTrace(record.dig(key, "source")!, { ...keys, format, id }, corrected);
    };
    return {
      kind: "comparison",
      a: sideOf("a"),
      b: sideOf("b"),
      criterion: criterion ?? undefined,
      votes: votes.map(({ both_acceptable: bothAcceptable, other_annotator: otherAnnotator, ...vote }) => ({
        ...vote,
        bothAcceptable,
        otherAnnotator,
      })),
      negative,
      stops: { a: a.stop, b: b.stop },
      place,
      time: parsed.submitted_at,
    };
  } catch (error) {
    return { kind: "problem", problem: problemOf(error, { ...place, traceId: record.get("trace_id")?.id }) };
  }
}
