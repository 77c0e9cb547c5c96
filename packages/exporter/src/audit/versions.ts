import { contentId, readTools, type Revision } from "@tracemend/core";
import { named } from "./duplicates.js";
import { differ, type Finding, groupsOf } from "./finding.js";
import type { Entry, Watcher } from "./inventory.js";
import { type Dependency, dependenciesOf } from "./stated-versions.js";

const MOVING = /^(latest|main|master|head|stable|nightly|dev|default|unknown)$|^[~^<>]|\*|\.x$/i;
const VERSION_KEYS = {
  environment: "environment_version",
  "tool schema": "tool_schema_version",
  verifier: "verifier_version",
};

interface Use extends Dependency {
  entry: Entry;
}

const splitOf = ({ entry }: Use): unknown => entry.subject.split;
const title = ({ part, name }: Use): string => (name ? `${part} ${JSON.stringify(name)}` : part);
const versionsIn = (uses: Use[]): string =>
  [...new Set(uses.map(({ version }) => version))].sort().join(", ");
const subjects = (uses: Use[]): Pick<Finding, "subjects"> => named(new Set(uses.map(({ entry }) => entry)));

/** Finds environments, tool schemas and verifiers that are not pinned, or not the same in every split. */
export class VersionCheck implements Watcher {
  private readonly seen = new Set<Entry>();
  private readonly stated: Use[] = [];
  /** A trace that holds its tool list has pinned it, with a hash as its version. */
  private readonly tools: Use[] = [];

  correction({ original }: Revision, entry: Entry): void {
    if (this.seen.has(entry)) return;
    this.seen.add(entry);
    for (const dependency of dependenciesOf(original)) this.stated.push({ ...dependency, entry });
    if (entry.subject.split === null) return;
    for (const { name, parameters } of readTools(original.tools)) {
      if (parameters) this.tools.push({ part: "tool schema", name, version: contentId(parameters), entry });
    }
  }

  findings(): Finding[] {
    const loose = this.stated.filter(({ version }) => version === undefined || MOVING.test(version));
    const unpinned = groupsOf(loose, ({ part, version }) => `${part} ${version}`).map((uses): Finding => {
      const { part, version } = uses[0]!;
      const has = part === "verifier" ? "a reward or a verifier" : "an environment";
      return {
        check: "versions",
        kind: "not_pinned",
        cause:
          version === undefined
            ? `These traces have ${has}, and state no version of the ${part}.`
            : `The ${part}'s version is ${JSON.stringify(version)}, which changes over time.`,
        remedy: `Record a release, a commit or a digest as ${VERSION_KEYS[part]} in each trace.`,
        ...subjects(uses),
      };
    });
    const stated = groupsOf(this.stated, (use) => use.version && title(use)).map((uses) =>
      groupsOf(uses, splitOf),
    );
    // Where every trace brings a schema of its own under a common name, none is a version of another.
    const tools = groupsOf(this.tools, title)
      .map((uses) => groupsOf(uses, splitOf))
      .filter((splits) => splits.every((uses) => !differ(uses, ({ version }) => version)))
      .filter((splits) => splits.some((uses) => uses.length >= 5));
    return [
      ...unpinned,
      ...[...stated, ...tools].filter((splits) => differ(splits, versionsIn)).map(mismatch),
    ];
  }
}

function mismatch(splits: Use[][]): Finding {
  const uses = splits.flat();
  const partial = groupsOf(uses, ({ version }) => version).filter(
    (same) => new Set(same.map(splitOf)).size < splits.length,
  );
  const list = splits.map((own) => `${own[0]!.entry.subject.split} has ${versionsIn(own)}`).join("; ");
  return {
    check: "versions",
    kind: "differ",
    cause: `The ${title(uses[0]!)} differs between splits: ${list}.`,
    remedy: "Run all splits on the same versions, or a score measures the change of version too.",
    ...subjects(partial.flat()),
  };
}
