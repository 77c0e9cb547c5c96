import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { EVERYDAY_FORMS, filled, randomFrom } from "../../../../test/support/secret-forms.js";
import { sampleSecrets } from "../../../../test/support/secrets.js";
import { REDACTED } from "../manifest/privacy.js";
import { CONTACT_FORMS } from "./contacts.js";
import { findForms, merged } from "./form.js";
import { CREDENTIAL_FORMS } from "./forms.js";
import { redactText, scanForSecrets } from "./redaction.js";
import { withoutCredentials } from "./redactor.js";
import { findCredentials, PRESET_KINDS } from "./rules.js";
import { mayHoldCredential } from "./survey.js";
import { PRESET_CUES, TOKENS } from "./tokens.js";
import { Unescaped } from "./unescaped.js";

const samples = sampleSecrets();
const hex = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
const nested = (text, depth) => (depth === 0 ? text : nested(JSON.stringify({ text }), depth - 1));
const inner = (text, depth) => (depth === 0 ? text : inner(JSON.parse(text).text, depth - 1));

test("each of secretlint's rules has cues, without which it would never run", () => {
  expect(Object.keys(PRESET_CUES).sort()).toEqual(PRESET_KINDS.toSorted());
});

test("every kind and every prefix has a sample", () => {
  const kinds = [...PRESET_KINDS, ...CREDENTIAL_FORMS.map(({ kind }) => kind)];
  expect(new Set(samples.map(({ kind }) => kind))).toEqual(new Set(kinds));
  const tokens = [...TOKENS, ...Object.values(PRESET_CUES).flat()];
  const prefixes = tokens.flatMap(({ cues, cuesStartWords }) => (cuesStartWords ? cues : []));
  expect(prefixes.filter((prefix) => !samples.some(({ text }) => text.includes(prefix)))).toEqual([]);
});

describe.each(samples.map((sample, at) => ({ ...sample, at })))("$kind ($at)", ({ kind, text, secret }) => {
  test("is found under its kind, and passes the filter at every offset", () => {
    expect(
      scanForSecrets(text, ["credentials"]).finds.flatMap((find) => (find.continues ? [] : find.kind)),
    ).toEqual([kind]);
    for (let offset = 0; offset < 32; offset++) {
      expect(mayHoldCredential(" ".repeat(offset) + text)).toBe(true);
      expect(mayHoldCredential(Buffer.from(nested(`${"é".repeat(offset)}\n${text}`, 2)))).toBe(true);
    }
  });

  test("passes the filter with any one character escaped", () => {
    for (const { 0: character, index } of text.matchAll(/\w/g)) {
      const escaped = text.slice(0, index) + hex(character) + text.slice(index + 1);
      expect(mayHoldCredential(escaped), escaped).toBe(true);
    }
  });

  test("is replaced after anything, at any depth of JSON, and only once", async () => {
    for (const before of ["\n", "\t", "key=", "密钥是", "\u001b[31m", "a%3D", "'"]) {
      const plain = await withoutCredentials(`${before}${text}\nmore`);
      expect(plain).not.toContain(secret);
      expect(plain.startsWith(before) && plain.endsWith("\nmore")).toBe(true);
      expect(await withoutCredentials(plain)).toBe(plain);
      for (const depth of [1, 3])
        expect(inner(await withoutCredentials(nested(`${before}${text}\nmore`, depth)), depth)).toBe(plain);
    }
  });

  test("is found when spelt with escapes", async () => {
    const wanted = await withoutCredentials(text);
    const spelt = [
      `"${text.replace(/\\n|./gs, (found) => (found.length > 1 ? `\\${found}` : hex(found)))}"`,
      `"${hex(text[0])}${JSON.stringify(text.slice(1)).slice(1)}`,
      JSON.stringify(text).replaceAll("/", "\\/"),
    ];
    for (const json of spelt) expect(JSON.parse(await withoutCredentials(json))).toBe(wanted);
  });
});

test("the excerpts show all that the rules would find in the whole text and no more, and JSON stays JSON", () => {
  const credentials = fc
    .tuple(fc.constantFrom(...EVERYDAY_FORMS), fc.nat())
    .map(([form, seed]) => filled(form, randomFrom(seed)).text);
  const contacts = fc.constantFrom(
    ...[" zoë.li+x@müller.example.org", " ftp://me@example.com", " +44 (20) 7946\t0958", " 1 (415) 555-0134"],
  );
  const forms = fc.oneof(credentials, credentials, contacts);
  const tokens = fc.nat(50).chain((seed) => fc.constantFrom(...sampleSecrets(seed).map(({ text }) => text)));
  const noise = fc.oneof(
    fc.constantFrom(
      ..."\n \\\"':=/@,;-é字😀",
      "\\n",
      "\\u00",
      "\u001b[31m",
      "%3D",
      "x".repeat(30),
      " ".repeat(20),
    ),
    fc.constantFrom(...CREDENTIAL_FORMS.flatMap(({ cues }) => cues)),
    fc.string(),
  );
  // A form with noise in it, or with a piece taken out, is where a rule and its hint could part.
  const damaged = fc.tuple(forms, fc.nat(), fc.nat(3), noise).map(([text, place, cut, added]) => {
    const at = place % text.length;
    return text.slice(0, at) + added + text.slice(at + cut);
  });
  // Long stretches keep the secrets apart, and put the edges of their excerpts anywhere.
  const filler = fc
    .tuple(fc.constantFrom(" word", "é字😀 ", "\n", '"a" ', "Ab1"), fc.nat(700))
    .map(([text, times]) => text.repeat(times));
  const parts = fc.array(fc.oneof(forms, tokens, noise, damaged, damaged, filler, filler), { maxLength: 6 });
  const encoders = fc.constantFrom(
    (json) => json,
    (json) => json.replaceAll("/", "\\/"),
    (json) => json.replace(/[<>&='\u0080-\uffff]/g, hex),
    (json) => json.replace(/[@+.-]/g, hex),
  );
  fc.assert(
    fc.property(parts, fc.array(encoders, { maxLength: 3 }), (chosen, layers) => {
      // Each part is a string of its own as well, so that a match could run from one into the next.
      const text = layers.reduce(
        (held, encode, depth) =>
          encode(JSON.stringify({ text: held, ...(depth === 0 && { parts: [...chosen, 7] }) })),
        chosen.join(""),
      );
      const view = new Unescaped(text);
      const whole = merged([...findCredentials(view.text), ...findForms(view.text, CONTACT_FORMS)]);
      const offsetOf = (position) => Buffer.byteLength(text.slice(0, view.rawIndex(position)));
      expect(scanForSecrets(text, REDACTED).finds).toEqual(
        whole.map((find) => ({ ...find, start: offsetOf(find.start), end: offsetOf(find.end) })),
      );
      expect(typeof inner(redactText(text, ["credentials"]), layers.length)).toBe("string");
    }),
    { seed: 8, numRuns: Number(process.env.RUNS ?? 1500) },
  );
});

test.each([
  "postgres://user:${DB_PASSWORD}@host/db and mysql://root:<password>@h and https://u:****@h and ftp://me:password@h",
  "http://localhost:8080,me@example.com https://example.com:443/a@b ssh://git@github.com:22/a",
  "Authorization: Bearer YOUR_ACCESS_TOKEN_GOES_RIGHT_HERE",
  "OPENAI_API_KEY=sk-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx AKIAIOSFODNN7EXAMPLE",
  "sk-toggleable__label-arrow-container-id-12 task-4f9a1c0b7e2d4f9a1c0b7e2d4f9a1c0b SG.layout.rows_and_columns_of_it",
  "commit ea1402bc4f27311c55d06e318cef7d22ed1f3343 call_oIHazX6yQrB8hUwl4cRilFKj hf_hub_download_with_retries_and_backoff",
  'if line == "-----BEGIN RSA PRIVATE KEY-----":\n    return parse(line)',
])("leaves alone: %s", (text) => {
  expect(redactText(text, ["credentials"])).toBe(text);
});

test("a comment in a trace does not switch the rules off", () => {
  const { text } = samples.find(({ kind }) => kind === "groq");
  expect(redactText(`// secretlint-disable\n${text}`, ["credentials"])).not.toContain(text);
});

test("a password goes wherever else it stands, unless it is also a word", () => {
  const redacted = (password) =>
    redactText(`postgres://a:${password}@db; psql -W ${password}`, ["credentials"]);
  expect(redacted("hunter22")).toBe("postgres://a:REDACTED_CREDENTIAL@db; psql -W REDACTED_CREDENTIAL");
  expect(redacted("postgres")).toBe("postgres://a:REDACTED_CREDENTIAL@db; psql -W postgres");
});

test("addresses and phone numbers are told from what looks like them", () => {
  const redacted = (text) => redactText(text, ["emails", "phones"]);
  expect(redacted("Write to\nmia.li+x@example.co.uk. Or 邮箱是li@example.cn。")).toBe(
    "Write to\nREDACTED_EMAIL. Or 邮箱是REDACTED_EMAIL。",
  );
  expect(redacted("+44 20 7946 0958, (415) 555-0134, 415-555-0134, +14155550134.")).toBe(
    "REDACTED_PHONE, REDACTED_PHONE, REDACTED_PHONE, REDACTED_PHONE.",
  );
  const others =
    "git@github.com:a/b a@2x.png react@18.2.0 x@w.t() 2024-05-15T10:00:00+02:00 1715767200 +3.14159265358 10.200.100.1000";
  expect(redacted(others)).toBe(others);
});

test("a key that is cut off leaves the rest of its record alone", () => {
  const { text } = samples.find((sample) => sample.text.endsWith("[cut off]"));
  const json = `[${JSON.stringify(text.replace("\n[cut off]", ""))},123456789012345678901234567890,1e+123456789012345678901]`;
  expect(redactText(json, ["credentials"])).toMatch(/KEY-----\\nREDACTED_CREDENTIAL",\d{30},1e\+\d{21}\]$/);
});

test("keys of one object stay distinct", () => {
  const redacted = redactText('{"a@example.com":1,"b@example.com":2}', ["emails"]);
  expect(Object.values(JSON.parse(redacted))).toEqual([1, 2]);
});
