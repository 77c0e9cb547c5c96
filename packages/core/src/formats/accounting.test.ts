import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { fixture, readingsIn } from "../../../../test/support/traces.js";
import { parseTrace } from "./parse-trace.js";

const NEW_TEXT = "Words that no reader expects.";

/** A string that holds JSON, opened so that a change can reach inside it. */
class Quoted {
  constructor(public inner) {}
  toJSON() {
    return JSON.stringify(this.inner);
  }
}

function parse(text) {
  return JSON.parse(text, (_, value) => {
    try {
      return typeof value === "string" && /^[[{]/.test(value) ? new Quoted(parse(value)) : value;
    } catch {
      return value;
    }
  });
}

function recordsIn(name) {
  const text = readFileSync(fixture(name), "utf8");
  return name.endsWith(".jsonl") ? text.trim().split("\n").map(parse) : [parse(text)];
}

/** Every object and list in a value, with its place: the keys that lead to it, less the indexes. */
function* containers(value, place = "") {
  if (value instanceof Quoted) return yield* containers(value.inner, place);
  if (typeof value !== "object" || value === null) return;
  yield { value, place };
  for (const [key, inner] of Object.entries(value))
    yield* containers(inner, Array.isArray(value) ? `${place}[]` : `${place}.${key}`);
}

function strings(value) {
  if (value instanceof Quoted) return strings(value.inner);
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(strings) : [];
}

const fieldsOf = (trace) =>
  [...trace.prompt, ...trace.steps.flatMap(({ fields }) => fields), trace.finalAnswer ?? []].flat();

async function read(records) {
  const readings = await readingsIn(records.map((record) => JSON.stringify(record)).join("\n"));
  const traces = readings.flatMap(({ trace }) => trace ?? []);
  const fields = traces.flatMap(fieldsOf);
  return {
    count: traces.length,
    isRefused: traces.length < readings.length,
    isCounted: traces.some(({ unread }) => unread?.length > 0),
    texts: fields.flatMap(({ value }) => strings(parse(value.toString()))),
  };
}

/** Each change is made where it is first possible, where it is last possible, and everywhere in that place. */
function changesOf(records) {
  const byPlace = new Map();
  const add = (name, change) => byPlace.set(name, [...(byPlace.get(name) ?? []), change]);
  for (const { value, place } of containers(records)) {
    if (Array.isArray(value)) continue;
    for (const key of Object.keys(value)) {
      const old = value[key];
      add(`rename ${place}.${key}`, () => {
        delete value[key];
        value.renamed = old;
        return () => (delete value.renamed, (value[key] = old));
      });
      if (typeof old !== "string" || !/^(type|kind|part_kind|role|from)$/.test(key)) continue;
      add(`retype ${place}.${key}=${old}`, () => ((value[key] = "novel"), () => (value[key] = old)));
    }
  }
  return [...byPlace].flatMap(([name, all]) => [
    [`${name}, everywhere`, all],
    ...(all.length > 1
      ? [
          [`${name}, first`, all.slice(0, 1)],
          [`${name}, last`, all.slice(-1)],
        ]
      : []),
  ]);
}

const names = readdirSync(fixture("")).filter((name) => !name.endsWith(".txt"));

describe.each(names)("%s", (name) => {
  test("is read whole", async () => {
    expect(await read(recordsIn(name))).toMatchObject({ isRefused: false, isCounted: false });
  });

  test("when a key or a type is renamed, each text is still shown, or counted, or refused", async () => {
    const records = recordsIn(name);
    const { texts } = await read(records);
    const silent = [];
    for (const [change, steps] of changesOf(records)) {
      const undo = steps.map((step) => step());
      const after = await read(records);
      undo.forEach((step) => step());
      const shown = after.texts.join("\n");
      const lost = texts
        .flatMap((text) => text.split("\n"))
        .find((line) => /\w/.test(line) && !shown.includes(line));
      if (lost !== undefined && !after.isRefused && !after.isCounted) silent.push(`${change}: ${lost}`);
    }
    expect(silent).toEqual([]);
  }, 60_000);

  test("an unknown key or part beside a text that is shown is shown too, or counted, or refused", async () => {
    const records = recordsIn(name);
    const { count, texts } = await read(records);
    const silent = [];
    let tried = 0;
    const check = async (place) => {
      const after = await read(records);
      tried++;
      if (!after.isRefused && !after.isCounted && !after.texts.join().includes(NEW_TEXT)) silent.push(place);
    };
    const all = [...containers(records)];
    for (const { value, place } of all) {
      const key = Object.keys(value).find((own) => texts.includes(value[own]) && value[own].includes(" "));
      if (key === undefined || Array.isArray(value)) continue;
      // Tracing tools repeat a text in each later call. The copy that is read is the one whose change shows.
      const old = value[key];
      value[key] = NEW_TEXT;
      const probe = await read(records);
      const isRead = probe.count === count && probe.texts.includes(NEW_TEXT);
      value[key] = old;
      // Neither a span's attributes nor their wrapped values are messages.
      if (!isRead || key === "stringValue") continue;
      value.novel = NEW_TEXT;
      await check(`${place}.novel`);
      delete value.novel;
      const list = all.find((holder) => Array.isArray(holder.value) && holder.value.includes(value))?.value;
      if (!list || list === records) continue;
      list.push({ type: "novel", novel: NEW_TEXT });
      await check(`${place} beside`);
      list.pop();
    }
    expect([tried > 0, silent]).toEqual([true, []]);
  }, 60_000);
});

describe("what is not read", () => {
  const [ask, answer] = [
    { role: "user", content: "Go." },
    { role: "assistant", content: "Done." },
  ];
  const marks = (trace) => [trace.unread, fieldsOf(trace).map(({ unshown }) => unshown)];

  test("in a message, it marks that message's field", () => {
    const trace = parseTrace([{ ...ask, attachments: [{ name: "a.txt" }] }, answer]);
    expect(marks(trace)).toEqual([["attachments"], ["attachments", undefined]]);
  });

  test("arguments under an unknown key are not taken for none", () => {
    const call = {
      role: "assistant",
      tool_calls: [{ id: "a", function: { name: "f", params: { date: "Monday" } } }],
    };
    expect(marks(parseTrace([ask, call]))).toEqual([["params"], [undefined, "params"]]);
  });

  test("a last message of which nothing is read is counted, though no field stands for it", () => {
    expect(marks(parseTrace([ask, { role: "assistant", answer: "Done." }]))).toEqual([
      ["answer"],
      [undefined],
    ]);
  });

  test("beside the messages, only a system prompt marks a field", () => {
    const record = { messages: [ask, answer], split: "train", remark: "Looks fine." };
    expect(marks(parseTrace(record))).toEqual([["remark"], [undefined, undefined]]);
    expect(parseTrace({ ...record, system_message: "Be brief." }).task.unshown).toBe("system_message");
    expect(parseTrace({ ...record, system_prompt: "Be brief." }).prompt[0].text).toBe("Be brief.");
  });

  test("the keys in which a record says what happened in its run are not counted", () => {
    const texts = [
      ...[
        "task_id",
        "ending_reason",
        "goal",
        "licence",
        "model",
        "initial_state",
        "replay",
        "reward_components",
      ],
      ...[
        "environment_version",
        "tool_schema_version",
        "tokenizer_version",
        "verifier_version",
        "policy_version",
      ],
    ];
    const record = {
      messages: [ask, answer],
      ...Object.fromEntries(texts.map((key) => [key, "two words"])),
      expected_actions: [{ name: "say", arguments: { text: "two words" } }],
      expected_outputs: ["two words"],
    };
    expect(parseTrace(record).unread).toEqual([]);
  });

  test("metadata, empty values and copies are not counted", () => {
    const more = {
      id: "m1",
      created_at: "noon",
      metadata: { note: "a b" },
      audio: null,
      draft: "",
      text: "Done.",
    };
    expect(parseTrace([ask, { ...answer, ...more }]).unread).toEqual([]);
  });

  test("a key that could be private, or that no count can have, is not repeated", () => {
    expect(parseTrace([{ ...ask, "card 4111": "x", constructor: "y" }, answer]).unread).toEqual(["other"]);
  });

  test("a trace with no text is refused with its shape", () => {
    expect(() => parseTrace([{ role: "user", body: { words: "Go." } }])).toThrow(
      "The first has the shape {role: string, body: {words}}. Not read: body.",
    );
  });

  test("a refusal gives no advice about another format", () => {
    const events = { happenings: [{ speaker: "user", words: "Go." }] };
    expect(() => parseTrace(events)).toThrow("{happenings: [{speaker, words}]}");
    expect(() => parseTrace(events)).not.toThrow(/plain/);
    const parts = [{ role: "user", parts: [{ type: "novel", words: "Go." }] }];
    expect(() => parseTrace(parts)).toThrow("{role: string, parts: [{type, words}]}");
    expect(() => parseTrace(parts)).not.toThrow(/Vercel/);
  });
});
