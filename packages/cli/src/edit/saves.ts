import {
  contentId,
  correctionSchema,
  editOptionsSchema,
  InputError,
  Json,
  parseTrace,
  type Place,
  problemOf,
  type Reading,
  submittedTexts,
  type Trace,
  type TraceOptions,
} from "@tracemend/core";
import type { EditorValue } from "@tracemend/editor";
import * as z from "zod";
import { type InputFile, recordsIn } from "../input/input-file.js";
import { inFile } from "../input/read-fault.js";

const VERSION = 1;
/** In a JSON string these quotes would be escaped, so a trace's text cannot pass for a save. */
const MARK = '"tracemend_save"';
export const NEWLINE = 0x0a;

export const valueSchema = correctionSchema
  .omit({ trace: true, annotator: true })
  .required({ confirmed: true });

const saveSchema = z.object({
  tracemend_save: z.literal(VERSION),
  saved_at: z.string().optional(),
  trace_key: z.string(),
  annotator: z.string(),
  value: valueSchema,
  read_as: editOptionsSchema
    .pick({ stepsKey: true, stepTextKey: true, finalAnswerKey: true, idKey: true, taskKey: true })
    .extend({ id: z.string(), format: z.string() }),
});

export type Save = z.infer<typeof saveSchema> & { source: Json };

/** A trace that changed under its id is another trace: the saves of the old one do not fit it. */
export const traceKey = (trace: Trace): string => `${trace.id}@${contentId(trace.source)}`;

/** Of the saves that share this, the last counts. A corruption never takes the place of a repair. */
export const saveKey = (key: string, annotator: string, intent: EditorValue["intent"] = "repair"): string =>
  JSON.stringify([key, annotator, intent]);

export const readAs = ({ id, format, keys }: Trace): TraceOptions => ({ ...keys, id, format: format.name });

/** One line of the store. It holds its trace, so that an export needs no other file. */
export function saveLine(trace: Trace, annotator: string, value: EditorValue): Uint8Array {
  const record = Json.from({
    tracemend_save: VERSION,
    saved_at: new Date().toISOString(),
    trace_key: traceKey(trace),
    annotator,
    value,
    read_as: readAs(trace),
    source: trace.source,
  });
  return Buffer.concat([record.bytes, Uint8Array.of(NEWLINE)]);
}

/** A save that cannot be read stops everything: passing over it would let an older one count in its place. */
export function parseSave(record: Json, place: Place): Save {
  const parts = Object.keys(saveSchema.shape).map((name) => [name, record.get(name)?.toJSON()]);
  const parsed = saveSchema.safeParse(Object.fromEntries(parts));
  const source = record.get("source");
  if (parsed.success && source) return { ...parsed.data, source };
  const issue = parsed.error?.issues[0];
  throw new InputError({
    ...place,
    field: issue?.path.join(".") ?? "source",
    cause: `this is not a save of \`tracemend edit\` (${issue?.message ?? "it has no trace"}).`,
    remedy: "Was the file changed by hand, or written by a newer tracemend?",
  });
}

/** Whether the bytes after the last line end are the start of a save whose writing was cut short. */
export function isTorn(tail: Buffer): boolean {
  // Several saves with no LF between them are damage, not a tear, and must not be dropped.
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

/** Every save in a store. Only the last of each trace and annotator is a correction. */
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
  for await (const { value, number } of recordsIn({ ...file, chunks: wholeLines })) {
    const place = { file: file.name, record: number };
    const save = parseSave(value, place);
    const key = saveKey(save.trace_key, save.annotator, save.value.intent);
    if (last.has(key)) yield { kind: "left_out", reason: "saved again" };
    // A copy, so that one save does not keep the whole chunk around it in memory.
    last.set(key, { ...save, source: Uint8Array.from(save.source.bytes), place });
  }
  if (isTorn(tail)) yield { kind: "left_out", reason: "unfinished save" };
  for (const { source, read_as: options, annotator, value, place, saved_at: time } of last.values()) {
    try {
      yield { trace: parseTrace(source, options), annotator, ...value, place, time };
    } catch (error) {
      const submitted = submittedTexts(value.edits);
      yield { kind: "problem", problem: problemOf(error, { ...place, annotator, submitted }) };
    }
  }
}
