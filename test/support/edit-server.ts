import { spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";
import { bin } from "./command.js";

/** Runs `tracemend edit` in `cwd` until the test ends, or until `kill` ends it as `kill -9` does. */
export async function startEditor(cwd, args, port = 0) {
  const child = spawn(process.execPath, [bin, "edit", ...args, "--port", String(port)], { cwd });
  const exited = once(child, "exit");
  const kill = () => (child.kill("SIGKILL"), exited);
  onTestFinished(kill);
  let output = "";
  const url = await new Promise((resolve, reject) => {
    child.stderr.on("data", (text) => (output += text));
    child.stdout.on("data", (text) => {
      const found = /http:\S+/.exec((output += text));
      if (found) resolve(new URL(found[0]));
    });
    child.on("close", () => reject(new Error(output)));
  });
  return { url, kill, output };
}

/** The rows of the list that the server at `url` shows this annotator. */
export async function listedTraces(url, annotator = "a") {
  const request = {
    method: "POST",
    headers: { origin: new URL(url).origin },
    body: JSON.stringify({ annotator }),
  };
  return (await (await fetch(new URL("api/list", url), request)).json()).rows;
}
