const CHEAPER = [
  "--max-inlined-bytecode-size-cumulative=100",
  "--no-turbo-inline-array-builtins",
  "--no-turbo-loop-peeling",
  "--no-turbo-escape",
  "--no-turbo-store-elimination",
];

/** Its successors decide better what to optimise, and do not know the flags that count its ticks. */
const IS_NODE_20 = process.versions.v8.startsWith("11.3.");
/** Hot code is optimised sooner, and a thread that collects its garbage waits for no helper. */
const FOR_NODE_20 = ["--interrupt-budget=30000", "--no-parallel-scavenge"];
const USUAL = ["--ticks-before-optimization=3", "--max-bytecode-size-for-early-opt=81"];
const SPARING = ["--ticks-before-optimization=300", "--max-bytecode-size-for-early-opt=0"];

/**
 * Has V8 optimise with less effort. Its compiler would take a quarter of a large export's processor time, for
 * code that is no quicker. Bytecode that was cached before a flag changed is refused, so call this late.
 */
export function tuneCompiler(): void {
  setFlags(IS_NODE_20 ? [...CHEAPER, ...FOR_NODE_20] : CHEAPER);
}

let isSparing = false;

/**
 * While this is on, V8 optimises only what runs very often. Code that has not become hot early in a file takes
 * longer to compile than to run for the rest of it, and the compiler competes with the threads for their cores.
 */
export function spareCompiler(isOn: boolean): void {
  if (IS_NODE_20 && isOn !== isSparing) setFlags(isOn ? SPARING : USUAL);
  isSparing = isOn;
}

function setFlags(flags: readonly string[]): void {
  process.getBuiltinModule("node:v8").setFlagsFromString(flags.join(" "));
}
