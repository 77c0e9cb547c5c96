import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pythonEnvironment } from "./python.js";

export const servingEnvironment = () =>
  pythonEnvironment(["trl==1.21.0", "datasets==5.2.*", "transformers[serving]==5.27.*", "torch==2.16.0"]);

/** The variables of a Python process. uv installs no bytecode, so it must be free to write its own. */
export const pythonVariables = {
  ...process.env,
  OMP_NUM_THREADS: "1",
  HF_HUB_DISABLE_TELEMETRY: "1",
  PYTHONDONTWRITEBYTECODE: "",
};

/** `transformers serve` on loopback, with a model's id or folder. */
export async function serveModel(model, { cwd } = {}) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");

  const args = [
    "serve",
    model,
    "--host",
    "127.0.0.1",
    "--port",
    String(port),
    "--device",
    "cpu",
    "--log-level",
    "warning",
  ];
  const server = spawn(join(servingEnvironment(), "transformers"), args, { cwd, env: pythonVariables });
  let log = "";
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (text) => (log += text));
  const ended = once(server, "exit");
  const close = async () => {
    server.kill("SIGKILL");
    await ended;
  };
  const origin = `http://127.0.0.1:${port}`;
  const isUp = () =>
    fetch(`${origin}/health`).then(
      ({ ok }) => ok,
      () => false,
    );
  for (const deadline = Date.now() + 300_000; !(await isUp()); await sleep(250)) {
    if (server.exitCode === null && Date.now() < deadline) continue;
    await close();
    throw new Error(`transformers serve did not start:\n${log}`);
  }
  return { baseUrl: `${origin}/v1`, close };
}
