import {
  contentId,
  correctionSchema,
  InputError,
  Json,
  LEFT_OUT,
  parseWith,
  type Place,
  type Problem,
  problemOf,
  readAs,
  type Reading,
  restoreTrace,
  submittedTexts,
  type Trace,
} from "@tracemend/core";
import * as z from "zod";
import { type InputFile, recordsIn } from "../input/input-file.js";
import { inFile } from "../read-fault.js";

/**
 * A withdrawal has a newer format version, so that an older release stops at it and does not export the withdrawn save.
 */
const [SAVE_VERSION, WITHDRAWAL_VERSION, REJECTION_VERSION] = [1, 2, 3];
/** In a JSON string these quotes would be escaped, so a trace's text cannot pass for a save. */
const MARK = '"tracemend_save"';
export const NEWLINE = 0x0a;

export const valueSchema = correctionSchema
  .omit({ trace: true, annotator: true })
  .required({ confirmed: true });

export type SavedValue = z.infer<typeof valueSchema>;

/** Whose work on which trace. A corruption never takes the place of a repair. */
export const slotSchema = z.object({
  key: z.string(),
  annotator: z.string(),
  intent: correctionSchema.shape.intent,
});

export type Slot = z.infer<typeof slotSchema>;

const lineSchema = z.object({
  tracemend_save: z.literal(SAVE_VERSION),
  saved_at: z.string().optional(),
  trace_key: z.string(),
  annotator: z.string(),
});

/** Why a save no longer counts, in the words with which an export counts it. */
const WITHDRAWALS = [LEFT_OUT.withdrawn, LEFT_OUT.moved, LEFT_OUT.acceptance_taken_back] as const;
export type Withdrawal = (typeof WITHDRAWALS)[number];

/** Takes back the save before it. */
const withdrawalSchema = lineSchema.extend({
  tracemend_save: z.literal(WITHDRAWAL_VERSION),
  withdrawn: z.enum(WITHDRAWALS),
  intent: correctionSchema.shape.intent,
});

/** Says that a person rejected a proposal, or with `rejected: false` that they took that back. It changes no save. */
const rejectionSchema = lineSchema.extend({
  tracemend_save: z.literal(REJECTION_VERSION),
  proposal: z.string(),
  rejected: z.boolean(),
});

export type Rejection = Pick<z.infer<typeof rejectionSchema>, "proposal" | "rejected">;

const saveSchema = lineSchema.extend({
  value: valueSchema,
  read_as: z.looseObject({ id: z.string(), format: z.string() }),
});

type Save = z.infer<typeof saveSchema> & { source: Json };

/** A trace that changed under its id is another trace: the saves of the old one do not fit it. */
export const savedTraceKey = (trace: Trace): string => `${trace.id}@${contentId(trace.source)}`;

/** Of the lines that share this, the last counts. */
export const saveKey = ({ key, annotator, intent = "repair" }: Slot): string =>
  JSON.stringify([key, annotator, intent]);

/** One line of the store. It holds its trace, so that an export needs no other file. */
export function saveLine(trace: Trace, annotator: string, value: SavedValue): Uint8Array {
  const rest = { value, read_as: readAs(trace), source: trace.source };
  return lineOf(SAVE_VERSION, { key: savedTraceKey(trace), annotator }, rest);
}

export function withdrawalLine(slot: Slot, why: Withdrawal): Uint8Array {
  return lineOf(WITHDRAWAL_VERSION, slot, { withdrawn: why, intent: slot.intent ?? "repair" });
}

export function rejectionLine(slot: Slot, rejection: Rejection): Uint8Array {
  return lineOf(REJECTION_VERSION, slot, rejection);
}

function lineOf(version: number, { key, annotator }: Slot, rest: object): Uint8Array {
  const head = { tracemend_save: version, saved_at: new Date().toISOString(), trace_key: key, annotator };
  return Buffer.concat([Json.from({ ...head, ...rest }).bytes, Uint8Array.of(NEWLINE)]);
}

/** Has exactly one of its optional keys. */
interface Line {
  slot: Slot;
  save?: Save;
  withdrawn?: Withdrawal;
  rejection?: Rejection;
}

export function parseLine(record: Json, place: Place): Line {
  const version = record.get("tracemend_save")?.toJSON();
  if (version === REJECTION_VERSION) {
    const { trace_key: key, annotator, proposal, rejected } = parseKeys(rejectionSchema, record, place);
    return { slot: { key, annotator }, rejection: { proposal, rejected } };
  }
  if (version === WITHDRAWAL_VERSION) {
    const { trace_key: key, annotator, intent, withdrawn } = parseKeys(withdrawalSchema, record, place);
    return { slot: { key, annotator, intent }, withdrawn };
  }
  const save = parseKeys(saveSchema, record, place);
  const source = record.get("source");
  if (!source)
    throw new InputError({ ...place, ...notASave("it has no trace", ["source"]), remedy: WAS_IT_CHANGED });
  const slot = { key: save.trace_key, annotator: save.annotator, intent: save.value.intent };
  return { slot, save: { ...save, source } };
}

/** Decodes only the schema's keys, which leaves the trace as bytes. */
function parseKeys<Value>(schema: z.ZodType<Value> & { shape: object }, record: Json, place: Place): Value {
  const parts = Object.keys(schema.shape).map((name) => [name, record.get(name)?.toJSON()]);
  return parseWith(schema, Object.fromEntries(parts), { ...place, remedy: WAS_IT_CHANGED }, notASave);
}

/** A line that cannot be read stops everything: passing over it would let an older one count in its place. */
function notASave(why: string, path: PropertyKey[]): Pick<Problem, "field" | "cause"> {
  return { field: path.join("."), cause: `this is not a save of \`tracemend edit\` (${why}).` };
}

const WAS_IT_CHANGED = "Was the file changed by hand, or written by a newer tracemend?";

/** Whether the bytes after the last line end are the start of a save whose writing was cut short. */
export function isTorn(tail: Buffer): boolean {
  // Several saves with no LF between them mean a damaged file, not an interrupted write, and must not be dropped.
  if (tail.indexOf(MARK) !== tail.lastIndexOf(MARK)) return false;
  // After a power cut, a file system may leave zeros where the line was to go.
  return (tail[0] === 0x7b || tail[0] === 0) && !Json.tryParse(tail.toString());
}

export async function holdsSaves(file: InputFile): Promise<boolean> {
  try {
    for await (const chunk of file.chunks("peek")) {
      return Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length).includes(MARK);
    }
  } catch (error) {
    throw inFile(file.name, error);
  }
  return false;
}

/** Every save in a store. Only the last of each trace and annotator is a correction, unless it was withdrawn. */
export async function* readSaves(file: InputFile): AsyncGenerator<Reading> {
  let tail = Buffer.alloc(0);
  async function* wholeLines(): AsyncGenerator<Uint8Array> {
    for await (const chunk of file.chunks()) {
      const bytes = Buffer.concat([tail, chunk]);
      const end = bytes.lastIndexOf(NEWLINE) + 1;
      tail = bytes.subarray(end);
      if (end > 0) yield bytes.subarray(0, end);
    }
    if (tail.length > 0 && !isTorn(tail)) yield tail;
  }

  const last = new Map<string, Omit<Save, "source"> & { source: Uint8Array; place: Place }>();
  const isRejected = new Map<string, boolean>();
  for await (const { value, number } of recordsIn({ ...file, chunks: wholeLines })) {
    const place = { file: file.name, record: number };
    const { slot, save, withdrawn, rejection } = parseLine(value, place);
    if (rejection) {
      isRejected.set(rejection.proposal, rejection.rejected);
      continue;
    }
    const key = saveKey(slot);
    if (last.has(key)) yield { kind: "left_out", reason: withdrawn ?? LEFT_OUT.saved_again };
    // A copy, so that one save does not keep the whole chunk around it in memory.
    if (save) last.set(key, { ...save, source: Uint8Array.from(save.source.bytes), place });
    else last.delete(key);
  }
  for (const [id, rejected] of isRejected)
    if (rejected) yield { kind: "left_out", reason: LEFT_OUT.proposal_rejected, rejects: id };
  if (isTorn(tail)) yield { kind: "left_out", reason: LEFT_OUT.unfinished_save };
  for (const { source, read_as: options, annotator, value, place, saved_at: time } of last.values()) {
    try {
      yield { trace: restoreTrace(source, options), annotator, ...value, place, time };
    } catch (error) {
      const submitted = submittedTexts(value.edits);
      yield { kind: "problem", problem: problemOf(error, { ...place, annotator, submitted }) };
    }
  }
}
