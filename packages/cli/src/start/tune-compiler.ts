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
  setFlags(FLAGS.join(" "));
}

/** Node 20 optimises far sooner than its successors, which do not know these flags. */
const IS_EAGER = process.versions.v8.startsWith("11.3.");
const USUAL = "--ticks-before-optimization=3 --max-bytecode-size-for-early-opt=81";
const SPARING = "--ticks-before-optimization=150 --max-bytecode-size-for-early-opt=0";
let isSparing = false;

/**
 * While this is on, V8 optimises only what runs very often. Code that has not become hot early in a file takes
 * longer to compile than to run for the rest of it, and the compiler competes with the threads for their cores.
 */
export function spareCompiler(isOn: boolean): void {
  if (IS_EAGER && isOn !== isSparing) setFlags(isOn ? SPARING : USUAL);
  isSparing = isOn;
}

function setFlags(flags: string): void {
  process.getBuiltinModule("node:v8").setFlagsFromString(flags);
}
