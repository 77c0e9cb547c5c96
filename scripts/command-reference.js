// Prints docs/commands.md: what the built command prints for `--help`, for each of its commands.
// usage: node scripts/command-reference.js [file to write]
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));

function helpOf(command) {
  const args = [join(root, "dist/tracemend.js"), ...command, "--help"];
  // The top-level help says where the manual is on this machine.
  return execFileSync(process.execPath, args, { encoding: "utf8" }).replace(
    join(root, "docs"),
    "<package>/docs",
  );
}

/** The names under "Commands:". Lines that continue a description are indented further. */
function subcommandsIn(help) {
  const [, list = ""] = /^Commands:\n((?: .*\n)+)/m.exec(help) ?? [];
  return [...list.matchAll(/^ {2}([a-z-]+)/gm)].map(([, name]) => name).filter((name) => name !== "help");
}

function sectionsOf(command) {
  const help = helpOf(command);
  return [
    `## ${["tracemend", ...command].join(" ")}\n\n\`\`\`text\n${help.trimEnd()}\n\`\`\``,
    ...subcommandsIn(help).flatMap((name) => sectionsOf([...command, name])),
  ];
}

const introduction =
  "This is what `--help` prints. `corepack pnpm docs:api` makes the page from the built command.";
const page = `${["# Commands and flags", introduction, ...sectionsOf([])].join("\n\n")}\n`;
if (process.argv[2]) writeFileSync(process.argv[2], page);
else process.stdout.write(page);
