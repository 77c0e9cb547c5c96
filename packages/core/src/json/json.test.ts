import { isUtf8 } from "node:buffer";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { jsonText } from "../../../../test/support/arbitrary.js";
import { contentId } from "./content-id.js";
import { jsonEqual } from "./equal.js";
import { Json } from "./json.js";
import { patchJson } from "./patch.js";
import { prettyJson } from "./pretty.js";
import { JsonSyntaxError } from "./tokens.js";

/** The value as the index alone gives it. */
function walk(json) {
  if (json.type === "array") return json.items().map((_, index) => walk(json.get(index)));
  if (json.type === "object") return Object.fromEntries(json.keys().map((key) => [key, walk(json.get(key))]));
  return json.string ?? JSON.parse(json.toString());
}

describe("the index", () => {
  test("reads what JSON.parse reads, and keeps every byte but the layout", () => {
    fc.assert(
      fc.property(jsonText, (text) => {
        const json = Json.parse(text);
        expect(walk(json)).toEqual(JSON.parse(text));
        expect(json.toString()).toBe(text.replace(/("(?:[^"\\]|\\.)*")|\s+/g, "$1"));
      }),
    );
  });

  test("judges text that is dense with escapes as JSON.parse does, wherever a fault or its end stands", () => {
    const usual = fc.constantFrom("a", "n", " ", "/", "\\n", '\\"', "\\\\", "\\t", "text ");
    const rare = fc.constantFrom("\\", '"', "\\x", "\\u00e9", "\\u00", "\\/", "é", "\n", "\x1f", "\x7f");
    const parts = fc.array(fc.oneof({ weight: 25, arbitrary: usual }, rare), { maxLength: 40, size: "max" });
    const attempt = (read) => {
      try {
        return read();
      } catch {
        return "refused";
      }
    };
    fc.assert(
      fc.property(parts, (texts) => {
        const text = `["${texts.join("")}","\\nthe next string"]`;
        expect(attempt(() => walk(Json.parse(text)))).toEqual(attempt(() => JSON.parse(text)));
      }),
      { numRuns: 3000 },
    );
  });

  test("refuses damaged bytes exactly when a strict decoder or JSON.parse does", () => {
    const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('"\\,:[]{}0-.eu \n')));
    const damage = fc.array(fc.tuple(fc.nat(), fc.nat(2), fc.array(byte, { maxLength: 2 })), {
      minLength: 1,
      maxLength: 2,
    });
    fc.assert(
      fc.property(jsonText, damage, (text, cuts) => {
        const list = [...Buffer.from(text)];
        for (const [at, length, added] of cuts) list.splice(at % (list.length + 1), length, ...added);
        const bytes = Uint8Array.from(list);
        let expected;
        try {
          expected = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
        } catch {
          expect(() => Json.parse(bytes)).toThrow(JsonSyntaxError);
          return;
        }
        expect(walk(Json.parse(bytes))).toEqual(expected);
      }),
      { numRuns: 5000 },
    );
  });

  test.each([
    ["an overlong form", [0xc0, 0xaf]],
    ["an overlong form of three bytes", [0xe0, 0x9f, 0xbf]],
    ["a surrogate", [0xed, 0xa0, 0x80]],
    ["a code point past the last", [0xf4, 0x90, 0x80, 0x80]],
    ["Latin-1", [0xe9, 0x61, 0x61]],
  ])("names the byte of %s", (_, bytes) => {
    expect(() => Json.parse(Uint8Array.of(0x22, 0x61, ...bytes, 0x22))).toThrow(
      "at byte 2: the text is not UTF-8",
    );
  });

  test("judges every mix of bytes at the edges of UTF-8's ranges as a strict decoder does", () => {
    const leads = [0x80, 0xc1, 0xc2, 0xdf, 0xe0, 0xe1, 0xed, 0xef, 0xf0, 0xf1, 0xf4, 0xf5];
    const later = [0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0];
    const longer = (starts) => starts.flatMap((start) => later.map((byte) => [start, byte].flat()));
    for (const mix of longer(longer(longer(leads)))) {
      const bytes = Uint8Array.of(0x22, ...mix, 0x22);
      if (isUtf8(bytes)) expect(Json.parse(bytes).string).toBe(Buffer.from(mix).toString());
      else expect(() => Json.parse(bytes)).toThrow("not UTF-8");
    }
  });

  test("names Python's NaN, and the limit of nesting", () => {
    expect(() => Json.parse('{"reward": NaN}')).toThrow(/byte 11: JSON has no NaN.\nPython/);
    expect(() => Json.parse("[-Infinity]")).toThrow("JSON has no Infinity");
    expect(Json.parse("[".repeat(1000) + "]".repeat(1000)).type).toBe("array");
    expect(() => Json.parse("[".repeat(1e6))).toThrow("limit of 1000 levels");
  });

  test("refuses a value that its positions could not reach the end of", () => {
    expect(() => Json.parse(new Uint8Array(2 ** 30 + 1))).toThrow("past the limit of 1 GB");
  });

  test("survives a value larger than the shared tape and block", () => {
    const value = Array.from({ length: 60_000 }, (_, n) => ({ n }));
    const [before, large, after] = [
      Json.parse("[1]"),
      Json.parse(JSON.stringify(value, null, 1)),
      Json.parse("[2]"),
    ];
    expect([walk(before), large.dig(59_999, "n").id, walk(after)]).toEqual([[1], "59999", [2]]);
  });
});

test("a JavaScript value may hold bigints and Json values", () => {
  const value = {
    id: 2n ** 64n,
    kept: Json.parse("[1.0]"),
    gone: undefined,
    at: new Date(0),
    list: [undefined, {}],
  };
  expect(Json.from(value).toString()).toBe(
    '{"id":18446744073709551616,"kept":[1.0],"at":"1970-01-01T00:00:00.000Z","list":[null,{}]}',
  );
});

test("layout and escapes change neither a value nor its id", () => {
  fc.assert(
    fc.property(jsonText, (text) => {
      const json = Json.parse(text);
      const again = Json.parse(prettyJson(json));
      expect([jsonEqual(json, again), contentId(again)]).toEqual([true, contentId(json)]);
    }),
  );
});

test("ids of similar values differ", () => {
  expect(new Set(Array.from({ length: 20_000 }, (_, n) => contentId(Json.from({ n })))).size).toBe(20_000);
});

test.each([
  ['{"a":1,"b":2}', '{"b":2.0,"a":1e0}', true],
  ["[0.10,-0]", "[1e-1,0]", true],
  ["9007199254740993", "9007199254740992", false],
  ["10", "1", false],
  ["true", "false", false],
  ['{"a":1}', '{"a":1,"b":null}', false],
])("%s equals %s: %s", (a, b, equal) => {
  expect(jsonEqual(Json.parse(a), Json.parse(b))).toBe(equal);
});

test("a patch changes what it names, by the original's indexes, and no other byte", () => {
  const source = Json.parse(String.raw`{"z":1.0,"\u00e9":[10,20,30],"s":"{\"n\":1.0,\"m\":2}","d":1,"d":2}`);
  const value = Json.from("x");
  const patched = patchJson(source, [
    { op: "remove", path: ["é", 0] },
    { op: "insert", path: ["é", 2], value },
    { op: "insert", path: ["é", 3], value },
    { op: "set", path: ["s", "m"], value },
    { op: "set", path: ["d"], value },
    { op: "set", path: ["new"], value },
  ]);
  expect(patched.toString()).toBe(
    String.raw`{"z":1.0,"\u00e9":[20,"x",30,"x"],"s":"{\"n\":1.0,\"m\":\"x\"}","d":"x","new":"x"}`,
  );
});
