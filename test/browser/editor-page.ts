import { fileURLToPath } from "node:url";
import { build } from "vite";

const packages = fileURLToPath(new URL("../../packages", import.meta.url));

/** A host page's script: the editor and core, from source, as `window.library`. */
export async function libraryScript() {
  const [{ output }] = await build({
    configFile: false,
    logLevel: "silent",
    resolve: { alias: [{ find: /^@tracemend\/([\w-]+)$/, replacement: `${packages}/$1/src/index.ts` }] },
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

export async function mountIn(page, script, record, settings = {}) {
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
      });
    },
    [record, settings],
  );
}
