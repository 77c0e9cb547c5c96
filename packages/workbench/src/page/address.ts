import { FACT_TYPES, type FactKey } from "@tracemend/core";
import { useLayoutEffect, useState } from "preact/hooks";
import type { GroupsRequest } from "../protocol.js";

/** All that the page shows is named in the fragment of its URL, so that links, Back and a reload work. */
export interface Address {
  filter?: string | undefined;
  sort?: FactKey | undefined;
  descending?: boolean | undefined;
  group?: FactKey | undefined;
  groupOrder?: GroupsRequest["order"];
  /** The key of the open trace, or `FIRST_TO_DO`. */
  trace?: string | undefined;
  /** The queue is open: with `ALL_PROPOSALS`, or with one batch of them. */
  queue?: string | undefined;
  /** The id of the proposal that the queue shows. */
  proposal?: string | undefined;
}

/** Stands for the first trace of the view that is still to do. A trace's own key always has an @. */
export const FIRST_TO_DO = "todo";

const FACT_KEYS = Object.keys(FACT_TYPES) as FactKey[];

const factKey = (text: string | undefined): FactKey | undefined => FACT_KEYS.find((key) => key === text);

export function currentAddress(): Address {
  const parts: Partial<Record<string, string>> = Object.fromEntries(
    new URLSearchParams(location.hash.slice(1)),
  );
  const { filter, sort, group, groups, trace, queue, proposal } = parts;
  return {
    filter,
    sort: factKey(sort?.replace(/^-/, "")),
    descending: sort?.startsWith("-"),
    group: factKey(group),
    groupOrder: groups === "pass_rate" || groups === "value" ? groups : undefined,
    trace,
    queue,
    proposal,
  };
}

/** The link to the current address with some of its parts changed. */
export function linkTo(change: Address): string {
  const { filter, sort, descending, group, groupOrder, ...open } = { ...currentAddress(), ...change };
  const parts = {
    filter,
    sort: sort && (descending ? `-${sort}` : sort),
    group,
    groups: group && groupOrder !== "count" ? groupOrder : undefined,
    ...open,
  };
  const given = Object.entries(parts).filter((part): part is [string, string] => Boolean(part[1]));
  // These need no escape in a value, and a filter reads better with them.
  return `#${String(new URLSearchParams(given)).replace(/%(3D|2C|40)/g, decodeURIComponent)}`;
}

/** Changes the address. With `replace`, Back passes over the one before. */
export function go(change: Address, { replace = false } = {}): void {
  const link = linkTo(change);
  if (link === linkTo({})) return;
  history[replace ? "replaceState" : "pushState"](null, "", link);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** The change that closes a trace or the queue. */
export const THE_LIST: Address = { trace: undefined, queue: undefined, proposal: undefined };

/** A trace's key is its id, an @ and a digest. */
export const idOf = (key: string): string => key.replace(/@[^@]*$/, "");

export const openTrace = (key: string): void => go({ ...THE_LIST, trace: key });

export function useAddress(): Address {
  const [address, setAddress] = useState(currentAddress);
  useLayoutEffect(() => {
    const follow = (): void => setAddress(currentAddress());
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);
  return address;
}
