// Measures the rules for credentials both ways: how many known forms they replace, and what they find in text that
// should hold no secret. Each folder is one body of such text, cut into pieces the size of a trace.
// usage: node bench/secrets.js [folder...] [--show]
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";
import { build } from "tsup";
import { EVERYDAY_FORMS, filled, HELD_OUT_FORMS, randomFrom } from "../test/support/secret-forms.js";
import { here, printTable, scratchFolder } from "./measure.js";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { show: { type: "boolean" } } });
const DRAWS = 50;
const PIECE = 20_000;

// The rules are not exported, so they are built apart.
const outDir = scratchFolder();
const entry = ["redaction", "survey", "rules", "unescaped"].map((name) =>
  here(`../packages/exporter/src/privacy/${name}.ts`),
);
await build({ entry, outDir, format: "esm", noExternal: [/./], config: false, silent: true });
const load = (name) =>
  import(
    pathToFileURL(
      join(
        outDir,
        readdirSync(outDir).find((file) => file.startsWith(name)),
      ),
    )
  );
const { redactText } = await load("redaction");
const { mayHoldCredential } = await load("survey");
const { findCredentials } = await load("rules");
const { Unescaped } = await load("unescaped");

const percent = (part, whole) => `${((100 * part) / whole).toFixed(1)}%`;

/** As in an export: inside a JSON string, and only if the filter lets it through. */
function isReplaced({ text, secrets }) {
  const json = JSON.stringify({ observation: `$ cat notes\n${text}\n` });
  const { observation } = JSON.parse(mayHoldCredential(json) ? redactText(json, ["credentials"]) : json);
  return secrets.every(
    (secret) => !observation.includes(secret.slice(0, 6)) && !observation.includes(secret.slice(-6)),
  );
}

function recall([name, forms]) {
  const random = randomFrom(1);
  const missed = forms.map((form) =>
    Array.from({ length: DRAWS }, () => filled(form, random)).filter((drawn) => !isReplaced(drawn)),
  );
  if (values.show)
    for (const misses of missed)
      if (misses[0])
        console.log(
          misses.length,
          misses.slice(0, 3).map(({ text }) => text),
        );
  return {
    Forms: name,
    Count: forms.length,
    "Always replaced": missed.filter((misses) => misses.length === 0).length,
    "Values replaced": percent(forms.length * DRAWS - missed.flat().length, forms.length * DRAWS),
  };
}

/** The pieces of a folder's files. Source code is put in JSON strings, as a trace has it. */
function* piecesIn(folder) {
  for (const file of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const isData = /\.(jsonl?|traj|json\.gz)$/.test(file.name);
    if (!file.isFile() || !(isData || /\.(py|[cm]?[jt]s|md|ya?ml|toml|sh|html)$/.test(file.name))) continue;
    const bytes = readFileSync(join(file.parentPath, file.name));
    const text = String(file.name.endsWith(".gz") ? gunzipSync(bytes) : bytes);
    for (let at = 0; at < text.length; at += PIECE) {
      const piece = text.slice(at, at + PIECE);
      yield [file.name, isData ? piece : JSON.stringify(piece)];
    }
  }
}

function falseAlarms(folder) {
  const total = { pieces: 0, bytes: 0, passed: 0, finds: 0 };
  const distinct = new Set();
  for (const [name, piece] of piecesIn(folder)) {
    const view = new Unescaped(piece);
    const finds = findCredentials(view.text);
    const passes = mayHoldCredential(piece);
    if (finds.length > 0 && !passes) throw new Error(`The filter misses a credential in ${name}.`);
    for (const { kind, start, end } of finds) {
      const value = view.text.slice(start, end);
      const shown = `${view.text.slice(Math.max(0, start - 40), start)}«${value.slice(0, 50)}»`;
      if (values.show && !distinct.has(value)) console.log(name, kind, JSON.stringify(shown));
      distinct.add(value);
    }
    total.pieces++;
    total.bytes += Buffer.byteLength(piece);
    total.passed += passes;
    total.finds += finds.length;
  }
  return {
    Text: basename(folder),
    MB: (total.bytes / 1e6).toFixed(1),
    Finds: total.finds,
    "Distinct values": distinct.size,
    "Pieces that pass the filter": percent(total.passed, total.pieces),
  };
}

printTable("Recall", Object.entries({ everyday: EVERYDAY_FORMS, "held out": HELD_OUT_FORMS }).map(recall));
const folders = [process.env.TRACEMEND_TEST_DATA ?? [], positionals].flat();
if (folders.length > 0) printTable("Finds in text without secrets", folders.map(falseAlarms));
