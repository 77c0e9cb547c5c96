import type { Project } from "../protocol.js";
import type { List } from "./list/use-list.js";
import type { Outbox } from "./outbox.js";

/** What every part of the page that opens a trace works with. */
export interface Desk {
  project: Project;
  annotator: string;
  list: List;
  outbox: Outbox;
  /** Changes whenever the store may have news. */
  refreshes: number;
  refresh: () => void;
  /** Why drafts are not reaching the store. */
  trouble: string | undefined;
}
