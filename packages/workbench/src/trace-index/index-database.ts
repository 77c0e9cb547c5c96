import { InputError } from "@tracemend/core";
import Database from "libsql";

/**
 * An index is written once, by one process, and is used by others only when it is whole (see index-folder.ts).
 * So it needs no journal, and a crash needs no recovery.
 *
 * `words` holds no text, only where each word stands. It is given the output of `searchWords`, which the `ascii`
 * tokenizer splits at the spaces and leaves otherwise alone, so that it finds what `matchesFilter` finds.
 *
 * To find the words that start with "re", FTS5 would merge the places of thousands of words, which takes 300 ms at
 * 100,000 traces. So `starts` has each word cut to its first letters, with no places.
 */
const SCHEMA = `
  pragma page_size = 16384;
  pragma journal_mode = off;
  pragma synchronous = off;
  begin;
  create table facts (trace integer primary key, json text not null, title text not null);
  create table sources (trace integer primary key, read_as text not null, source blob not null);
  create table work (position integer primary key, trace integer not null, json text not null);
  create table totals (json text not null);
  create virtual table words using fts5 (text, content = '', columnsize = 0, tokenize = ascii);
  create virtual table starts using fts5 (text, content = '', columnsize = 0, tokenize = ascii, detail = none);`;

const AFTER_START = /(?<=[^ ]{3})[^ ]+/gu;
const ONLY_A_START = /^[^ ]{1,3}$/u;

/** A trace as the database holds it. `facts`, `title` and `readAs` are JSON, in which any text is safe. */
export interface StoredTrace {
  facts: string;
  title: string;
  readAs: string;
  source: Uint8Array;
  words: string;
}

const BATCH = 2000;

/** The SQLite file of an index. Traces are numbered from 0, in the order of the input. */
export class IndexDatabase {
  private readonly database: Database.Database;
  private readonly statements = new Map<string, Database.Statement>();

  /** `onFault` is called before the error of a damaged file is thrown. */
  constructor(
    readonly path: string,
    private readonly onFault: () => void = () => {},
  ) {
    this.database = this.guarded(() => new Database(path));
  }

  startWriting(): void {
    this.guarded(() => this.database.exec(SCHEMA));
  }

  addTrace(trace: number, { facts, title, readAs, source, words }: StoredTrace): void {
    const bytes = Buffer.from(source.buffer, source.byteOffset, source.length);
    this.run("insert into facts values (?, ?, ?)", [trace, facts, title]);
    this.run("insert into sources values (?, ?, ?)", [trace, readAs, bytes]);
    this.run("insert into words (rowid, text) values (cast(? as integer), ?)", [trace, words]);
    this.run("insert into starts (rowid, text) values (cast(? as integer), ?)", [
      trace,
      words.replace(AFTER_START, ""),
    ]);
  }

  addWork(trace: number, json: string): void {
    this.run("insert into work (trace, json) values (?, ?)", [trace, json]);
  }

  finishWriting(totals: string): void {
    this.run("insert into totals values (?)", [totals]);
    this.guarded(() => this.database.exec("commit"));
  }

  totals(): string {
    return this.row<[string]>("select json from totals", [])[0];
  }

  *allFacts(): Generator<string> {
    const sql = "select json from facts where trace >= ? order by trace limit ?";
    for (let from = 0, rows; (rows = this.rows<[string]>(sql, [from, BATCH])).length > 0; from += BATCH)
      for (const [json] of rows) yield json;
  }

  /** The work at a position, from 0. */
  workAt(position: number): { trace: number; json: string } | undefined {
    const [row] = this.rows<[number, string]>("select trace, json from work where position = ?", [
      position + 1,
    ]);
    return row && { trace: row[0], json: row[1] };
  }

  summary(trace: number): Pick<StoredTrace, "facts" | "title"> {
    const [facts, title] = this.row<[string, string]>("select json, title from facts where trace = ?", [
      trace,
    ]);
    return { facts, title };
  }

  source(trace: number): Pick<StoredTrace, "readAs" | "source"> {
    const [readAs, source] = this.row<[string, Buffer]>(
      "select read_as, source from sources where trace = ?",
      [trace],
    );
    return { readAs, source };
  }

  /** The traces in which these words stand in this order. The last may be the start of a longer word. */
  search(words: string): number[] {
    // In quotes, nothing is an operator of FTS5.
    const phrase = `"${words.replaceAll('"', '""')}"*`;
    const table = ONLY_A_START.test(words) ? "starts" : "words";
    // One text crosses into JavaScript much faster than 100,000 rows.
    const [found] = this.row<[string]>(
      `select json_group_array(rowid) from ${table} where ${table} match ?`,
      [phrase],
    );
    return JSON.parse(found) as number[];
  }

  /** The error for a file that does not hold what was written to it. */
  damaged(why: string): InputError {
    this.onFault();
    return new InputError({
      file: this.path,
      cause: `the index cannot be used (${why}).`,
      remedy:
        "Check that its disk has room, and start `tracemend edit` again to rebuild it. No save is lost.",
    });
  }

  private run(sql: string, values: unknown[]): void {
    this.guarded(() => this.prepared(sql).run(values));
  }

  private row<Row>(sql: string, values: unknown[]): Row {
    const row = this.guarded(() => this.prepared(sql).get(values));
    if (!row) throw this.damaged("a row is missing");
    return row as Row;
  }

  private rows<Row>(sql: string, values: unknown[]): Row[] {
    return this.guarded(() => this.prepared(sql).all(values)) as Row[];
  }

  private prepared(sql: string): Database.Statement {
    let statement = this.statements.get(sql);
    if (!statement) {
      this.statements.set(sql, (statement = this.database.prepare(sql)));
      if (sql.startsWith("select")) statement.raw(true);
    }
    return statement;
  }

  private guarded<Result>(use: () => Result): Result {
    try {
      return use();
    } catch (error) {
      throw this.damaged((error as Error).message);
    }
  }
}
