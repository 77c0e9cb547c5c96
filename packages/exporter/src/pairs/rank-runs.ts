import type { Negative, NegativeSource, Run } from "@tracemend/core";

/** Why `worse` is a negative for `better`, by the first of the sources that applies; undefined if by none. */
export function negativeFor(
  better: Run,
  worse: Run,
  sources: readonly NegativeSource[],
  weaker: readonly string[],
): Negative | undefined {
  // Scores of two verifiers are not on one scale.
  const isOneScale = better.verifier === worse.verifier;
  const lead =
    better.reward === undefined || worse.reward === undefined ? undefined : better.reward - worse.reward;
  const scores = `reward ${worse.reward} against ${better.reward}`;
  if (sources.includes("verifier") && isOneScale && better.passed && worse.passed === false)
    return { source: "verifier", detail: lead === undefined ? "failed" : `failed, with ${scores}` };
  if (worse.passed && better.passed === false) return undefined;
  if (better.policy === worse.policy) {
    const applies = sources.includes("lower_score") && isOneScale && lead !== undefined && lead > 0;
    return applies ? { source: "lower_score", detail: scores } : undefined;
  }
  const [isWeak, isOtherWeak] = [worse, better].map(({ policy }) =>
    policy === undefined ? undefined : weaker.includes(policy),
  );
  // What is known of these two runs counts for more than what is assumed of their models.
  const isContradicted =
    better.passed === false ||
    (lead === undefined ? worse.passed === true || better.ending === "truncated" : lead <= 0);
  if (!sources.includes("weaker_model") || !isWeak || isOtherWeak !== false || isContradicted)
    return undefined;
  return { source: "weaker_model", detail: `${worse.policy} against ${better.policy}` };
}
