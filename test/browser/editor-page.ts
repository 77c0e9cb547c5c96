import { fileURLToPath } from "node:url";
import { build } from "vite";
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { launchBrowser } from "../support/browser.js";

const packages = fileURLToPath(new URL("../../packages", import.meta.url));

/** A host page's script: the editor and core, from source, as `window.library`. */
async function libraryScript() {
  const [{ output }] = await build({
    configFile: false,
    logLevel: "silent",
    resolve: {
      alias: [{ find: /^@tracemend\/([\w-]+)$/, replacement: `${packages}/$1/src/index.ts` }],
    },
    build: {
      write: false,
      minify: false,
      lib: {
        entry: fileURLToPath(new URL("library.ts", import.meta.url)),
        formats: ["iife"],
        name: "library",
      },
    },
  });
  return output[0].code;
}

export let page, script;

/** Gives each test of a file a new `page`, and fails it if that throws an error. */
export function usePage(options = {}) {
  let browser, errors;
  beforeAll(async () => {
    [browser, script] = await Promise.all([launchBrowser(), libraryScript()]);
  });
  afterAll(() => browser.close());
  beforeEach(async () => {
    page = await browser.newPage(options);
    page.setDefaultTimeout(15_000);
    errors = [];
    page.on("pageerror", (error) => errors.push(error));
  });
  afterEach(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
}

export async function mountEditor(record, settings = {}) {
  await page.setContent(
    '<!doctype html><html lang="en"><title>Host</title><body style="margin:0"><main><h1 hidden>Host</h1></main>',
  );
  await page.addScriptTag({ content: script });
  await page.evaluate(
    ([record, settings]) => {
      Object.assign(window, { changes: [], submitted: [] });
      window.editor = library.mountEditor(document.querySelector("main"), {
        trace: library.parseTrace(record),
        onChange: (value, problems) => changes.push({ value, problems }),
        onSubmit: (value) => submitted.push(value),
        ...settings,
        passingRuns: settings.passingRuns?.map((run) => library.parseTrace(run)),
      });
    },
    [record, settings],
  );
}
