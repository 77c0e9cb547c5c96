import { InputError } from "@tracemend/core";

/** The separator of a CSV or TSV export that starts with these bytes; undefined for any other file. */
export function tableSeparator(start: Uint8Array): string | undefined {
  const text = (bytes: number): string =>
    new TextDecoder().decode(start.subarray(0, bytes)).replaceAll("\0", "");
  if (/^\s*[[{]/.test(text(256))) return undefined;
  const found = /\bannotation[_ ]id"? *([,;\t|])|([,;\t|]) *"?annotation[_ ]id"?\s*$/im.exec(
    text(start.length),
  );
  return found?.[1] ?? found?.[2];
}

export interface TableRow {
  cells: Map<string, string>;
  /** Position below the header, from 1. */
  number: number;
}

/** The rows below a table's header. Throws an `InputError` for a table that is damaged or cut off. */
export async function* tableRows(
  chunks: AsyncIterable<Uint8Array>,
  delimiter: string,
): AsyncGenerator<TableRow> {
  let header: string[] | undefined;
  let number = 0;
  for await (const record of records(chunks, delimiter)) {
    if (record.every((cell) => cell.trim() === "")) continue;
    if (!header) {
      const names = record.map((name) => name.trim());
      if (!names.includes("annotation_id")) continue;
      // Whitespace in a box counts, so padding cannot be trimmed away.
      if (record.slice(1).every((name) => name.startsWith(" ")))
        throw damaged("a space follows each separator, which cannot be told from a space in a text.");
      const twice = names.find((name, at) => name !== "" && names.indexOf(name) < at);
      if (twice !== undefined) throw damaged(`two columns are called "${twice}".`);
      header = names;
      continue;
    }
    number++;
    const named = header.findLastIndex(Boolean) + 1;
    if (record.length < named || record.slice(header.length).some(Boolean))
      throw damaged(`the row has ${record.length} cells, and the header ${named}.`, number);
    yield { cells: new Map(header.flatMap((name, at) => (name ? [[name, record[at]!]] : []))), number };
  }
  if (!header) throw damaged("no row is a header with the column annotation_id, spelt just so.");
}

async function* records(chunks: AsyncIterable<Uint8Array>, delimiter: string): AsyncGenerator<string[]> {
  const { parse, CsvError } = await import("csv-parse");
  const parsed: string[][] = [];
  const parser = parse({
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    on_record: (record: string[]) => void parsed.push(record),
  });
  // Each error also reaches the callback of the write that caused it.
  parser.on("error", () => {});
  const decoder = new TextDecoder("utf-8", { fatal: true });
  const feed = (send: (done: (error?: Error | null) => void) => void): Promise<void> =>
    new Promise((resolve, reject) => send((error) => (error ? reject(error) : resolve())));
  try {
    for await (const chunk of chunks) {
      await feed((done) => parser.write(decoder.decode(chunk, { stream: true }), done));
      yield* parsed.splice(0);
    }
    await feed((done) => parser.end(decoder.decode(), done));
    yield* parsed;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // The parser's own message quotes the cell, which may be an e-mail address.
    const fault = error.code === "CSV_QUOTE_NOT_CLOSED" ? "is never closed" : "is out of place";
    throw damaged(`a quote ${fault} (line ${parser.info.lines}).`);
  }
}

function damaged(cause: string, record?: number): InputError {
  return new InputError({
    record,
    cause,
    remedy: "Is the file cut off or changed? Export the project again, as JSON.",
  });
}
