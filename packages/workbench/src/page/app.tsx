import { counted, grouped } from "@tracemend/core";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useReducer, useState } from "preact/hooks";
import type { Project, View } from "../protocol.js";
import { ALL_PROPOSALS } from "../queue-protocol.js";
import { go, linkTo, THE_LIST, useAddress } from "./address.js";
import { fetchQueue, fetchStoreSummary, keepTrying } from "./api.js";
import type { Desk } from "./desk.js";
import { ExportDialog } from "./export-dialog.js";
import { KeysDialog } from "./keys-dialog.js";
import { FilterBox } from "./list/filter-box.js";
import { ListPane } from "./list/list-pane.js";
import { useList } from "./list/use-list.js";
import { migrateDrafts } from "./migrate-drafts.js";
import { NameField } from "./name-field.js";
import { OpenTrace } from "./open-trace.js";
import type { Outbox } from "./outbox.js";
import { QueuePane } from "./queue/queue-pane.js";
import { loadTabName, storeTabName } from "./tab-name.js";
import { useAnswer } from "./use-answer.js";
import { useKeys } from "./use-keys.js";

const focus = (id: string): void => document.getElementById(id)?.focus();

/** Closes what is open, and gives the keys to the list. */
function toList(): void {
  go(THE_LIST);
  // The list may be drawn only now, from Preact's queue.
  queueMicrotask(() => focus("traces"));
}

/** Opens a menu of the list. Once the person has picked, the keys go on to the groups, or else the traces. */
function openMenu(id: "group" | "sort"): void {
  const menu = document.getElementById(id) as HTMLSelectElement;
  const goOn = (): void => focus(id === "group" && menu.value ? "groups" : "traces");
  menu.onchange = () => setTimeout(goOn);
  menu.onblur = () => (menu.onchange = null);
  menu.focus();
  menu.showPicker();
}

export function App({ project, outbox }: { project: Project; outbox: Outbox }): JSX.Element {
  const address = useAddress();
  const [annotator, setAnnotator] = useState(() => loadTabName(project));
  const [refreshes, refresh] = useReducer<number, void>((count) => count + 1, 0);
  const { filter = "", sort, descending } = address;
  const view: View = { annotator, filter, sort, descending };
  const list = useList(view, project.options, outbox, refreshes);
  const { counts, indexing } = list;
  const { answer: summary } = useAnswer(fetchStoreSummary, annotator, `${refreshes}.${indexing.done}`);
  const [cursor, setCursor] = useState(0);
  const [dialog, setDialog] = useState<"export" | "keys">();
  const [trouble, setTrouble] = useState<string>();
  const desk: Desk = { project, annotator, list, outbox, refreshes, refresh, trouble };
  const isRepair = project.options.intent !== "corrupt";
  const queue = isRepair ? address.queue : undefined;
  const isInList = address.trace === undefined && queue === undefined;
  const mainQueue = isRepair ? { annotator, queue: ALL_PROPOSALS, limit: 0 } : undefined;
  const waiting = useAnswer(fetchQueue, mainQueue, `${list.version} ${queue}`).answer?.total ?? 0;
  const openQueue = (): void => go({ ...THE_LIST, queue: ALL_PROPOSALS });

  useLayoutEffect(() => {
    outbox.onTrouble = setTrouble;
    if (!outbox.isEmpty()) outbox.whenSent(refresh);
    // Another tab or browser may have saved meanwhile.
    addEventListener("focus", () => refresh());
  }, []);
  useLayoutEffect(() => setCursor(0), [filter, sort, descending]);
  useLayoutEffect(() => {
    if (isInList && document.activeElement === document.body) focus("traces");
  }, [isInList]);
  useEffect(() => {
    if (!indexing.done) return;
    const migration = keepTrying(
      () => migrateDrafts(project, outbox),
      () => {},
    );
    void migration.then((found) => found && outbox.whenSent(refresh));
  }, [indexing.done]);

  useKeys({
    "/": () => focus("filter"),
    "?": () => setDialog("keys"),
    Escape: toList,
    ...(isInList && {
      q: isRepair && openQueue,
      g: () => openMenu("group"),
      s: () => openMenu("sort"),
      ...{ j: toList, k: toList, ArrowDown: toList, ArrowUp: toList },
      ArrowLeft: address.group && (() => focus("groups")),
      ArrowRight: address.group && (() => focus("traces")),
    }),
  });

  const rename = (name: string): void => {
    storeTabName(project, name);
    setAnnotator(name);
  };
  const closeDialog = (): void => setDialog(undefined);
  return (
    <>
      <header class="row top">
        <h1>
          <a href={linkTo(THE_LIST)}>tracemend</a>
        </h1>
        <span class="quiet title">{project.title}</span>
        <FilterBox filter={filter} annotator={annotator} keys={list.keys} onLeave={toList} />
        {waiting > 0 && (
          <button onClick={openQueue}>
            {counted(waiting, "proposal")} {isInList && <kbd aria-hidden>Q</kbd>}
          </button>
        )}
        <label class="progress">
          {grouped(counts.submitted)} of {grouped(counts.traces)} submitted
          <progress value={counts.submitted} max={counts.traces || 1} />
        </label>
        <NameField
          name={annotator}
          known={summary?.names ?? []}
          counts={counts}
          outbox={outbox}
          onRename={rename}
        />
        <button onClick={() => setDialog("export")}>Export</button>
        <button onClick={() => setDialog("keys")}>
          Keys <kbd aria-hidden>?</kbd>
        </button>
      </header>
      <main>
        {queue === undefined ? (
          <ListPane
            list={list}
            address={address}
            annotator={annotator}
            cursor={cursor}
            onCursor={setCursor}
          />
        ) : (
          <QueuePane desk={desk} queue={queue} at={address.proposal} />
        )}
        {queue === undefined && address.trace !== undefined && (
          <OpenTrace traceKey={address.trace} view={view} desk={desk} onIndex={setCursor} />
        )}
      </main>
      {dialog === "keys" && <KeysDialog onClose={closeDialog} />}
      {dialog === "export" && (
        <ExportDialog
          project={project}
          drafts={counts.drafted}
          ofOtherTraces={summary?.ofOtherTraces ?? 0}
          onClose={closeDialog}
        />
      )}
    </>
  );
}
