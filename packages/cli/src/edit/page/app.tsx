import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type ListedTrace, type Project, summaryOf } from "../protocol.js";
import { fetchList, search } from "./api.js";
import { Drafts } from "./drafts.js";
import { ExportDialog } from "./export-dialog.js";
import { openTrace, type SaveState } from "./open-trace.js";
import { SaveNotice, saveWords } from "./save-notice.js";
import { linkTo, STATUSES, statusOf, TraceList } from "./trace-list.js";

const openKey = (): string => new URLSearchParams(location.hash.slice(1)).get("trace") ?? "";

export function App({ project }: { project: Project }): JSX.Element {
  const nameKey = `tracemend-annotator:${project.storeId}:${project.annotator}`;
  const [annotator, setAnnotator] = useState(localStorage.getItem(nameKey) ?? project.annotator);
  const [traces, setTraces] = useState<readonly ListedTrace[]>([]);
  const [key, setKey] = useState(openKey);
  const [state, setState] = useState<SaveState>({ kind: "untouched" });
  const [words, setWords] = useState("");
  const [found, setFound] = useState<ReadonlySet<string>>();
  const [status, setStatus] = useState("");
  const [exporting, setExporting] = useState(false);
  const stage = useRef<HTMLDivElement>(null);
  const fail = (error: Error): void => setState({ kind: "failed", message: error.message });

  const drafts = useMemo(() => new Drafts(project.storeId, annotator), [annotator]);
  const drafted = useMemo(() => drafts.keys(), [drafts, traces, state]);
  const current = traces.find((trace) => trace.key === key);
  const matches = (trace: ListedTrace): boolean =>
    (!found || found.has(trace.key)) && (!status || statusOf(trace, drafted) === status);
  const position = traces.indexOf(current!);
  const previous = traces.findLast((trace, index) => index < position && matches(trace));
  const next = traces.find((trace, index) => index > position && matches(trace));
  const done = traces.filter(({ edits }) => edits !== undefined).length;
  const go = (trace: ListedTrace | undefined): void => void (trace && (location.hash = linkTo(trace)));
  const goOn = useRef(() => {});
  goOn.current = () => go(next);

  useLayoutEffect(() => addEventListener("hashchange", () => setKey(openKey())), []);
  useEffect(() => {
    const closed = new AbortController();
    const show = (list: ListedTrace[]): void => {
      if (closed.signal.aborted) return;
      setTraces(list);
      if (list.some((trace) => trace.key === openKey())) return;
      location.replace(linkTo(list.find(({ edits }) => edits === undefined) ?? list[0]!));
    };
    fetchList(annotator).then(show, fail);
    // Another tab may have saved meanwhile. If the server is away, the next save says so.
    addEventListener("focus", () => void fetchList(annotator).then(show, () => {}), closed);
    return () => closed.abort();
  }, [annotator]);
  useEffect(() => {
    if (words.trim() === "") return setFound(undefined);
    let wanted = true;
    const timer = setTimeout(
      () => void search(words).then((keys) => wanted && setFound(new Set(keys)), fail),
      150,
    );
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [words]);
  useLayoutEffect(() => {
    if (!current) return;
    const closed = new AbortController();
    setState({ kind: "untouched" });
    openTrace(stage.current!, {
      key,
      annotator,
      options: project.options,
      drafts,
      signal: closed.signal,
      // The same state again is no reason to draw the list at every keystroke.
      onState: (to) =>
        setState((from) => (from.kind === to.kind && Object.keys(to).length === 1 ? from : to)),
      onSaved({ value }, finished) {
        setTraces((list) =>
          list.map((trace) => (trace.key === key ? { ...trace, ...summaryOf(value) } : trace)),
        );
        if (finished) goOn.current();
      },
    }).catch(fail);
    return () => closed.abort();
  }, [current?.key, drafts]);

  const rename = ({ currentTarget: input }: JSX.TargetedEvent<HTMLInputElement>): void => {
    input.value = input.value.trim() || annotator;
    localStorage.setItem(nameKey, input.value);
    setAnnotator(input.value);
  };
  return (
    <>
      <aside aria-label="Project">
        <div class="brand">
          <h1>tracemend</h1>
          <span class="quiet">{project.title}</span>
        </div>
        <label class="progress">
          {done} of {traces.length} submitted
          <progress value={done} max={traces.length || 1} />
        </label>
        <div class="row filters">
          <input
            type="search"
            aria-label="Search"
            placeholder="Search"
            onInput={(event) => setWords(event.currentTarget.value)}
          />
          <select aria-label="Status" onChange={(event) => setStatus(event.currentTarget.value)}>
            <option value="">All</option>
            {Object.entries(STATUSES).map(([value, name]) => (
              <option value={value}>{name}</option>
            ))}
          </select>
        </div>
        <TraceList traces={traces.filter(matches)} drafted={drafted} current={current} />
        <div class="row foot">
          <label>
            Annotator
            <input defaultValue={annotator} maxLength={100} onChange={rename} />
          </label>
          <button onClick={() => setExporting(true)}>Export</button>
        </div>
      </aside>
      <main>
        <header class="row">
          <h2>{current?.id ?? "Loading…"}</h2>
          <span class="quiet" role="status">
            {saveWords(state)}
          </span>
          <span class="quiet end">{current && `${position + 1} of ${traces.length}`}</span>
          <button disabled={!previous} onClick={() => go(previous)}>
            Previous
          </button>
          <button disabled={!next} onClick={() => go(next)}>
            Next
          </button>
        </header>
        <SaveNotice state={state} />
        <div class="stage" ref={stage} />
      </main>
      {exporting && (
        <ExportDialog formats={project.formats} drafts={drafted.size} onClose={() => setExporting(false)} />
      )}
    </>
  );
}
