import { type FactKey, grouped } from "@tracemend/core";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Group, GroupsRequest } from "../../protocol.js";
import { type Address, go } from "../address.js";
import { fetchGroups } from "../api.js";
import { useAnswer } from "../use-answer.js";
import { FACTS, shownValue } from "./fact-names.js";
import { conditionFor, splitGroup, withCondition } from "./filter-text.js";
import { Grid, rangeAt } from "./grid.js";
import type { List } from "./use-list.js";

interface GroupsProps {
  by: FactKey;
  address: Address;
  annotator: string;
  list: Pick<List, "keys" | "version">;
}

/** The groups of the view. Picking one writes it into the filter, and the others stay in sight. */
export function Groups({ by, address, annotator, list }: GroupsProps): JSX.Element {
  const { groupOrder: order = "count" } = address;
  const { rest: filter, term: picked } = splitGroup(address.filter ?? "", by);
  const [range, setRange] = useState(rangeAt(0));
  const [cursor, setCursor] = useState(0);
  const request = { annotator, filter, by, order };
  const { answer, question } = useAnswer(fetchGroups, { ...request, ...range }, list.version);
  const [groups, offset] = [answer?.groups ?? [], question?.offset ?? 0];
  useLayoutEffect(() => setCursor(0), [filter, order]);

  const pick = (index: number): void => {
    const group = groups[index - offset];
    if (!group) return;
    const condition = conditionFor(by, group.value);
    go({ filter: condition === picked ? filter : withCondition(filter, condition) });
    if (condition !== picked) document.getElementById("traces")!.focus();
  };
  const heading = (name: string, sortsBy: GroupsRequest["order"]): JSX.Element => (
    <div
      role="columnheader"
      class={sortsBy === "value" ? undefined : "number"}
      aria-sort={sortsBy !== order ? undefined : order === "count" ? "descending" : "ascending"}
    >
      <button onClick={() => go({ groupOrder: sortsBy })}>{name}</button>
    </div>
  );
  const hasRates = list.keys.includes("outcome");
  return (
    <Grid
      id="groups"
      label={`Groups by ${FACTS[by].name.toLowerCase()}`}
      columns={`minmax(0, 1fr) 72px${hasRates ? " 108px" : ""}`}
      headings={[
        heading(FACTS[by].name, "value"),
        heading("Traces", "count"),
        hasRates && heading("Pass rate", "pass_rate"),
      ]}
      view={JSON.stringify([filter, order, address.trace === undefined])}
      total={answer?.total ?? 0}
      rows={groups}
      offset={offset}
      cells={(group) => [
        <div role="gridcell" title={group.title ?? String(group.value ?? "")}>
          <span class="id">{group.value === null ? "(none)" : shownValue(by, group.value)}</span>
          <span class="quiet" dir="auto">
            {group.title}
          </span>
        </div>,
        <div role="gridcell" class="number">
          {grouped(group.count)}
        </div>,
        hasRates && <PassRate {...group} />,
      ]}
      isCurrent={({ value }) => conditionFor(by, value) === picked}
      cursor={cursor}
      onCursor={setCursor}
      onOpen={pick}
      onRange={setRange}
    />
  );
}

function PassRate({ passed, failed }: Group): JSX.Element {
  const judged = passed + failed;
  if (judged === 0) return <div role="gridcell" />;
  // Rounding must not show a group with one failure as 100%, or one with a pass as 0%.
  const percent = Math.min(Math.max(Math.round((100 * passed) / judged), passed && 1), failed ? 99 : 100);
  return (
    <div role="gridcell" class="number" title={`${grouped(passed)} of ${grouped(judged)} passed`}>
      {percent}%<span class="rate" style={{ "--share": `${percent}%` }} />
    </div>
  );
}
