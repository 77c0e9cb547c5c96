import { spawn } from "node:child_process";
import { once } from "node:events";
import { bin } from "./command.js";

/** Runs `tracemend label-studio proxy` on a free port. The caller must `stop` it. */
export async function startProxy(url) {
  const args = [bin, "label-studio", "proxy", "--url", url, "--port", "0"];
  const child = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const [output] = await Promise.race([once(child.stdout, "data"), exited]);
  return { origin: /http:\/\/[\d.:]+/.exec(String(output))![0], stop: () => (child.kill(), exited) };
}
