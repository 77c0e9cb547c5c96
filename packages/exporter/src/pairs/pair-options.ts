import { InputError, NEGATIVE_SOURCES, type NegativeSource, unknownOption } from "@tracemend/core";
import { type Perturbation, PERTURBATIONS } from "./perturb.js";

export interface PairOptions {
  /** By default all, but perturbations only if `perturb` names some. */
  negatives?: readonly NegativeSource[] | undefined;
  perturb?: readonly Perturbation[] | undefined;
  /** The policies that are older or weaker than the others. */
  weaker?: readonly string[] | undefined;
  /** Perturbs the runs that nobody has judged, too. */
  assumeGood?: boolean | undefined;
  /** The most pairs of two recorded runs that one task gives: 20 by default. */
  maxPerTask?: number | undefined;
  seed?: number | undefined;
}

export type PairSettings = { [Name in keyof PairOptions]-?: NonNullable<PairOptions[Name]> };

/** The options with their defaults. Throws an `InputError` for a mistake. */
export function pairSettingsOf(options: PairOptions): PairSettings {
  const { negatives, perturb, weaker = [], assumeGood = false, maxPerTask = 20, seed = 0 } = options;
  for (const name of negatives ?? [])
    if (!NEGATIVE_SOURCES.includes(name)) throw unknownOption(name, NEGATIVE_SOURCES);
  for (const name of perturb ?? [])
    if (!PERTURBATIONS.includes(name)) throw unknownOption(name, PERTURBATIONS);
  if (!Number.isInteger(maxPerTask) || maxPerTask < 1 || !Number.isInteger(seed))
    throw new InputError({
      cause: "the seed or the pairs per task is no whole number.",
      remedy: "Give 1 or more.",
    });
  if (negatives?.includes("weaker_model") && weaker.length === 0)
    throw new InputError({
      cause: "nothing says which model is weaker.",
      remedy: "Name it with --weaker.",
    });
  return {
    negatives: negatives ?? NEGATIVE_SOURCES,
    perturb: perturb ?? (negatives?.includes("perturbation") ? PERTURBATIONS : []),
    weaker,
    assumeGood,
    maxPerTask,
    seed,
  };
}
