import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;

/** secretlint's rules are a bundle themselves, which holds this package and its dependencies. */
const INSIDE_SECRETLINT = "@textlint/regexp-string-matcher";

/** The notices of every bundle so far. The builds of one run share a file. */
const collected = new Set();

/** An esbuild plugin that writes the licence of each bundled package to THIRD-PARTY-LICENSES.txt. */
export const licenceNotices = {
  name: "licence-notices",
  setup({ initialOptions: options, onEnd }) {
    options.metafile = true;
    onEnd(({ metafile, outputFiles = [] }) => {
      const notices = bundledPackages(metafile).map(noticeOf);
      if (notices.length === 0) return;
      for (const notice of notices) collected.add(notice);
      mkdirSync(options.outdir, { recursive: true });
      writeFileSync(join(options.outdir, "THIRD-PARTY-LICENSES.txt"), joined(collected));
      // A page script is served or pasted on its own, so it carries its notices along.
      for (const file of options.platform === "browser" ? outputFiles : []) {
        file.contents = Buffer.concat([
          file.contents,
          Buffer.from(joined(notices).replace(/^(?=.)/gm, "// ")),
        ]);
      }
    });
  },
};

const joined = (notices) => [...notices].sort().join("\n");

function bundledPackages(metafile) {
  const folders = Object.values(metafile?.outputs ?? {})
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([path]) => PACKAGE_FOLDER.exec(path)?.[0] ?? []);
  if (folders.some((folder) => folder.includes("@secretlint/")))
    folders.push(...withDependencies(INSIDE_SECRETLINT));
  return [...new Set(folders)];
}

function withDependencies(name) {
  const manifest = createRequire(import.meta.url).resolve(`${name}/package.json`);
  const require = createRequire(manifest);
  const dependencies = Object.keys(require(manifest).dependencies).map((other) =>
    require.resolve(`${other}/package.json`),
  );
  return [manifest, ...dependencies].map(dirname);
}

function noticeOf(folder) {
  const read = (name) => readFileSync(join(folder, name), "utf8").replaceAll("\r", "").trim();
  const { name, version, license, author } = JSON.parse(read("package.json"));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice)/i.test(file))
    .map(read);
  if (texts.length === 0) texts.push(`By ${author?.name ?? author}. The package has no licence file.`);
  return `== ${name} ${version} (${license}) ==\n\n${texts.join("\n\n")}\n`;
}
