import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonText } from "../../../../test/support/arbitrary.js";
import { Json } from "./json.js";
import { packJson, unpackJson } from "./pack.js";
import { prettyJson } from "./pretty.js";

test("packed values come out as they went in, index and all", () => {
  fc.assert(
    fc.property(fc.array(jsonText, { maxLength: 4 }), (texts) => {
      const values = texts.map((text) => Json.parse(text));
      const spell = (value) => [value.toString(), prettyJson(value)];
      expect(unpackJson(structuredClone(packJson(values))).map(spell)).toEqual(values.map(spell));
    }),
  );
});
