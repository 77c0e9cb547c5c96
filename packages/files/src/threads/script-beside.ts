/**
 * A script in the same folder as the built library. Undefined if a bundler has left it behind, or has made CommonJS
 * of this module, where `import.meta` is empty.
 */
export function scriptBeside(name: string): URL | undefined {
  if (!URL.canParse(name, import.meta.url)) return undefined;
  const script = new URL(name, import.meta.url);
  return process.getBuiltinModule("node:fs").existsSync(script) ? script : undefined;
}
