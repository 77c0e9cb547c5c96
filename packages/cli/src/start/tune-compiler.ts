const FLAGS = [
  "--max-inlined-bytecode-size-cumulative=100",
  "--no-turbo-inline-array-builtins",
  "--no-turbo-loop-peeling",
  "--no-turbo-escape",
  "--no-turbo-store-elimination",
];

/**
 * Has V8 optimise with less effort. Its compiler would take a quarter of a large export's processor time, for
 * code that is no quicker. Bytecode that was cached before a flag changed is refused, so call this late.
 */
export function tuneCompiler(): void {
  process.getBuiltinModule("node:v8").setFlagsFromString(FLAGS.join(" "));
}
