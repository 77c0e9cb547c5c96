import type { RowFormat } from "./row-format.js";
import { trajectory } from "./trajectory.js";

/** Every shape of training files. The first is the default. */
export const rowFormats: readonly RowFormat[] = [trajectory];
