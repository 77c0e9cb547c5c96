import fc from "fast-check";

/** Text from a few pieces, so that two texts share a lot, with all that has ever broken a diff. */
export const trickyText = fc
  .array(
    fc.constantFrom(
      ...["a", "b", "query", "1", " ", "  ", "\n", "\t", "(", "'", '"', "\\", "\0", "é", "e\u0301"],
      ...["天", "気", "か", "दि", "ल्ली", "👍", "👍🏽", "👨‍👩‍👧", "🇮🇳", "\u00a0"],
    ),
    { maxLength: 40, size: "max" },
  )
  .map((parts) => parts.join(""));

const space = fc.constantFrom("", "", " ", "\n  ", "\r\n\t");
const escaped = (text) =>
  text.replace(/[^ -~]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);
const string = fc
  .tuple(
    fc.oneof(trickyText, fc.string({ unit: "binary" }), fc.constantFrom("a", "__proto__", "/")),
    fc.boolean(),
  )
  .map(([text, ascii]) =>
    ascii ? escaped(JSON.stringify(text)).replaceAll("/", "\\/") : JSON.stringify(text),
  );
const scalar = fc.constantFrom(
  "0",
  "-0",
  "1.0",
  "1E+2",
  "-2.50e-3",
  "12345678901234567890123",
  "true",
  "false",
  "null",
);

/** JSON text as other programs write it: any layout, any escapes, and numbers that a double cannot hold. */
export const jsonText = fc.letrec((tie) => ({
  value: fc
    .tuple(space, fc.oneof({ maxDepth: 3 }, scalar, string, tie("array"), tie("object")), space)
    .map((parts) => parts.join("")),
  array: fc.tuple(fc.array(tie("value"), { maxLength: 4 }), space).map(([items, gap]) => `[${items}${gap}]`),
  object: fc
    .array(fc.tuple(space, string, space, tie("value")), { maxLength: 4 })
    .map((members) => `{${members.map(([a, key, b, value]) => `${a}${key}${b}:${value}`)}}`),
})).value;

const written = trickyText.map((text) => `x${text.slice(0, 12).toWellFormed()}`);
export const plainStep = fc.oneof(
  written,
  fc.record(
    {
      thought: written,
      action: fc.oneof(
        written,
        fc.record({ tool: fc.constantFrom("a", "b"), args: fc.record({ n: fc.nat(3) }) }),
      ),
      observation: written,
    },
    { requiredKeys: ["action"], noNullPrototype: true },
  ),
);
export const plainTrace = fc.record(
  {
    task_description: fc.constant("Do it."),
    steps: fc.array(plainStep, { maxLength: 5 }),
    final_answer: written,
  },
  { requiredKeys: ["task_description", "steps"], noNullPrototype: true },
);
