import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { isBuiltin } from "node:module";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import { crc32 } from "node:zlib";
import { build } from "tsup";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { annotation, task, weather } from "../support/annotations.js";
import { readJson, readLines, root } from "../support/command.js";
import { listedTraces } from "../support/edit-server.js";
import { listedNames } from "../support/reference.js";

// A user's shell has none of the settings that pnpm passes to its scripts.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(p?npm_|TRACEMEND_|NODE_PATH$)/i.test(name)),
);

function run(cwd, command, ...args) {
  const { status, stdout, stderr } = spawnSync(command, args, {
    cwd,
    env,
    encoding: "utf8",
    timeout: 500_000,
  });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

const TSC = join(root, "node_modules/typescript/bin/tsc");
const TSC_FLAGS = ["--strict", "--module", "node16", "--target", "es2022"];
const LIBRARIES = { core: "core", exporter: "exporter", studio: "label-studio-plugin", editor: "editor" };

// It reaches each dependency that is an ES module only: retries, Parquet, the card's languages, the secret rules.
const USE = `
const trace = core.parseTrace({ task: "List the files in this folder.", steps: ["a"] });
const text = "export GH=ghp_" + "a1B2c3".repeat(6);
const edit: core.Edit = { op: "replace", step: 0, field: "action", original: "a", text };
// @ts-expect-error The types are real ones, not "any".
void (() => core.editDistance(1, 2));
const task = studio.toLabelStudioTask(trace, { corrections: [{ annotator: "1", edits: [edit] }] });
const fetch = async () => new Response("{}");
void (async () => {
  await studio.connectLabelStudio({ url: "http://127.0.0.1", token: "t", fetch }).request("GET", "/api/");
  await exporter.exportDataset(studio.fromLabelStudioTask(task), { outDir: "data", format: "trl", parquet: true });
  const card = await exporter.writeCard("data");
  // @ts-expect-error A program without types can still give a wrong format.
  const refusal = await exporter.checkDataset([], { format: "none" }).catch((error: unknown) => error);
  console.log(core.editDistance("a", "👍").chars, card.rows > 0, refusal instanceof core.InputError, typeof editor.mountEditor);
})();`;

let scratch, tarball;
beforeAll(() => {
  scratch = mkdtempSync(join(tmpdir(), "tracemend-"));
  const name = run(root, "npm", "pack", "--silent", "--pack-destination", scratch).trim().split("\n").at(-1);
  tarball = join(scratch, name);
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

function install(name, ...packages) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  run(folder, "npm", "install", "--no-audit", ...packages);
  return folder;
}

describe.each(["tarball", "git URL"])("installed from a %s", (source) => {
  let folder, bin;
  beforeAll(() => {
    folder = install(source, source === "tarball" ? tarball : `git+${pathToFileURL(root)}`);
    bin = join(folder, "node_modules/.bin/tracemend");
  });

  test("the command converts the example", () => {
    run(folder, bin, "export", "node_modules/tracemend/examples/export.json", "--out", "out");
    expect(readLines(folder, "out/trajectory_dpo.jsonl")).not.toEqual([]);
  });

  test("edit serves the example and runs its calls, and the script for Label Studio is there", async () => {
    const server = spawn(bin, ["edit", "--port", "0"], {
      cwd: folder,
      env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    onTestFinished(() => void server.kill());
    const [printed] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
    const url = /http:\S+/.exec(printed)[0];
    const page = await (await fetch(url)).text();
    const [{ key }] = await listedTraces(url);
    const body = JSON.stringify({ key, value: { edits: [], confirmed: [] }, request: {} });
    const ran = await fetch(`${url}api/run`, {
      method: "POST",
      body,
      headers: { origin: new URL(url).origin },
    });
    expect((await ran.json()).report).toMatchObject({ status: "replayed", verdict: { passed: false } });
    const script = await (await fetch(new URL(/<script[^>]* src="(.*?)"/.exec(page)[1], url))).text();
    for (const code of [script, run(folder, bin, "label-studio", "script")]) {
      execFileSync(process.execPath, ["--check"], { input: code });
      expect(code).toContain("// == preact");
    }
  });

  test("the libraries load with their types, as ES modules and as CommonJS", () => {
    const imports = Object.entries(LIBRARIES).map(
      ([name, path]) => `import * as ${name} from "tracemend/${path}";`,
    );
    const files = ["esm.mts", "commonjs.cts"];
    for (const file of files) writeFileSync(join(folder, file), imports.join("\n") + USE);
    run(folder, process.execPath, TSC, ...TSC_FLAGS, ...files);
    for (const file of ["esm.mjs", "commonjs.cjs"]) {
      // Without the flag, Node would hide a CommonJS build that needs an ES module.
      expect(run(folder, process.execPath, "--no-experimental-require-module", file)).toBe(
        "1 true true function\n",
      );
      expect(readFileSync(join(folder, "data/trajectory_sft.jsonl"), "utf8")).toMatch(/export GH=(?!ghp_)/);
    }
  });

  test("what is bundled comes with its licence", () => {
    const notices = readFileSync(
      join(folder, "node_modules/tracemend/dist/THIRD-PARTY-LICENSES.txt"),
      "utf8",
    );
    for (const name of ["@secretlint/secretlint-rule-preset-recommend", "lodash.uniq", "commander", "preact"])
      expect(notices).toContain(`== ${name} `);
  });
});

describe("the packed package", () => {
  let folder;
  beforeAll(() => void (folder = install("packed", tarball)));
  const write = (name, content) => writeFileSync(join(folder, name), content);
  const checksums = (name) =>
    readdirSync(join(folder, name)).map((file) => [file, crc32(readFileSync(join(folder, name, file)))]);

  test("exports every name of the reference, with types that need no other package's", () => {
    const lines = Object.entries(listedNames()).map(
      ([entry, { values, types }]) =>
        `export type { ${[...values, ...types].map((name) => `${name} as ${name}_${entry.replace(/\W/g, "_")}`)} } from "${entry}";`,
    );
    const files = ["names.mts", "names.cts"];
    for (const file of files) write(file, lines.join("\n"));
    run(folder, process.execPath, TSC, ...TSC_FLAGS, "--noEmit", ...files);
  });

  test("its libraries import only its dependencies, and hold no `require` that an ES module cannot run", () => {
    const dist = join(folder, "node_modules/tracemend/dist");
    const modules = readdirSync(dist).filter((name) => /(?<!\.global)\.js$/.test(name));
    const code = modules.map((name) => readFileSync(join(dist, name), "utf8")).join("\n");
    expect(code.match(/\b__require\(".*/g)).toBeNull();
    const imports = code.matchAll(
      /(?:^(?:import|\}).* from |^import |await import\()"((?:@[\w-]+\/)?\w[\w:.-]*)/gm,
    );
    const imported = [...imports].map(([, name]) => name).filter((name) => !isBuiltin(name));
    expect(Object.keys(readJson(root, "package.json").dependencies)).toEqual(
      expect.arrayContaining(imported),
    );
    expect(imported).toContain("yaml");
  });

  test.each(["import", "require"])("with %s, exportFiles does what the command does, and ends", (how) => {
    const tasks = Array.from({ length: 4000 }, (_, at) =>
      task(
        { ...weather, id: `t${at}`, task: `${at} ${"Is it warm? ".repeat(400)}` },
        annotation({ final_answer: "Yes." }),
      ),
    );
    write("large.json", JSON.stringify(tasks));
    write("small.json", JSON.stringify(tasks.slice(0, 3)));
    write("config.yaml", "privacy:\n  delete:\n    traces: [t1]\n");
    write("empty.eval", "This is no archive.");
    copyFileSync(join(root, "test/install/use-files.js"), join(folder, "use-files.mjs"));
    const said = JSON.parse(
      run(folder, process.execPath, "--no-experimental-require-module", "use-files.mjs", how),
    );
    expect(said).toMatchObject({
      helpers: [
        { threads: false, children: 1 },
        { threads: availableParallelism() > 1, children: 0 },
      ],
      readings: ["t0", "left_out", "t2"],
      counts: { exported: 2, left_out: { "on the deletion list": 1 } },
      others: ["InputError", "InputError"],
      sameFlags: true,
    });

    const command = (words) => run(folder, "node_modules/.bin/tracemend", "export", ...words.split(" "));
    command("large.json --format trl --out large");
    command("small.json --config config.yaml --parquet --out small");
    expect(checksums(`${how}/large`)).toEqual(checksums("large"));
    expect(checksums(`${how}/read`)).toEqual(checksums("large"));
    expect(checksums(`${how}/small`)).toEqual(checksums("small"));
  });

  test("core, the editor and the plugin are bundled for a browser, and run without Node", async () => {
    const names = ["core", "editor", "studio"];
    const imports = names.map((name) => `export * as ${name} from "tracemend/${LIBRARIES[name]}";`);
    write("page.js", imports.join("\n"));
    await build({
      entry: [join(folder, "page.js")],
      outDir: join(folder, "bundle"),
      format: "iife",
      globalName: "page",
      platform: "browser",
      noExternal: [/./],
      // Otherwise tsup lets an import of Node's own modules pass.
      removeNodeProtocol: false,
      config: false,
      silent: true,
    });
    const code = readFileSync(join(folder, "bundle/page.global.js"), "utf8");
    expect(code.match(/\b__require\(".*/g)).toBeNull();
    const globals = { TextDecoder, TextEncoder, URL, setTimeout, clearTimeout };
    const { core, editor, studio } = runInNewContext(`${code}; page`, globals);
    const made = studio.toLabelStudioTask(core.parseTrace(JSON.stringify(weather)));
    expect(made.toString()).toContain(weather.final_answer);
    expect(editor.mountEditor).toBeTypeOf("function");
  });
});

test("publint and are-the-types-wrong find nothing", () => {
  const folder = install("linters", "publint@0.3.25", "@arethetypeswrong/cli@0.18.5");
  run(folder, "node_modules/.bin/publint", "--strict", tarball);
  run(folder, "node_modules/.bin/attw", tarball);
});
