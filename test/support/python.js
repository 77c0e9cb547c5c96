import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

const cache = process.env.TRACEMEND_TEST_CACHE ?? join(homedir(), ".cache", "tracemend");

/** The `bin` folder of a Python environment with these packages. uv makes it once, and it is kept. */
export function pythonEnvironment(requirements) {
  const folder = join(cache, createHash("sha256").update(requirements.join(" ")).digest("hex").slice(0, 12));
  if (!existsSync(join(folder, "ready"))) {
    execFileSync("uv", ["venv", "--quiet", "--clear", "--python", "3.11", folder], { stdio: "inherit" });
    execFileSync("uv", ["pip", "install", "--quiet", "--python", folder, ...requirements], {
      stdio: "inherit",
    });
    writeFileSync(join(folder, "ready"), requirements.join("\n"));
  }
  return join(folder, "bin");
}
