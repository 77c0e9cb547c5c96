import {
  editOptions,
  type EditOptionsInput,
  hidesOutcome,
  type JsonInput,
  type Problem,
  questionsOf,
  readTools,
  toJson,
  type Trace,
  type UnusedEdit,
} from "@tracemend/core";
import type { FormatName } from "@tracemend/rows";
import { render } from "preact";
import { checkMountArguments, checkValueArgument } from "./check-arguments.js";
import { isEdit } from "./state/check-entry.js";
import { diagnose } from "./state/diagnosis.js";
import type { EditorValue } from "./state/draft.js";
import { Runner } from "./state/runner.js";
import { type ContinueRun, isFailedRepair, type RunCalls } from "./state/runs.js";
import { Session } from "./state/session.js";
import { announcedCalls } from "./state/announced.js";
import { unfoundedCalls } from "./state/unfounded.js";
import { styles } from "./styles/styles.js";
import type { BarProps } from "./view/bar.js";
import { RunContext, type EditorScope, EditorContext } from "./view/context.js";
import { Editor } from "./view/editor.js";
import { focusKey, revealResult } from "./view/focus.js";
import { listenToKeys } from "./view/keyboard.js";
import { openFocused } from "./view/navigation.js";
import { editName, sentence } from "./view/wording.js";

export interface MountOptions {
  /** The result of `parseTrace`. */
  trace: Trace;
  options?: EditOptionsInput | undefined;
  /** The tool list that calls are checked against if the trace has none, as `exportDataset` takes it. */
  tools?: JsonInput | undefined;
  /** Runs of the same task that passed, as results of `parseTrace`. The closest one can be read alongside. */
  passingRuns?: readonly Trace[] | undefined;
  value?: Partial<EditorValue> | undefined;
  /** The format whose rows the preview and the question before Submit are about. A person can pick another. */
  format?: FormatName | undefined;
  readOnly?: boolean | undefined;
  /** By default, `auto`: the system's choice. */
  theme?: "light" | "dark" | "auto" | undefined;
  /** Called at once after every change that the person makes. */
  onChange?: ((value: EditorValue, problems: Problem[]) => void) | undefined;
  /** Called when the person picks another format, so that the next editor can start with it. */
  onFormat?: ((format: FormatName) => void) | undefined;
  /** Adds a Submit button, which calls this only with a value that has no problems. */
  onSubmit?: ((value: EditorValue) => void) | undefined;
  /** Adds Run, which calls this for the real results of the value's calls. If it throws, its message is shown. */
  onRun?: RunCalls | undefined;
  /** With `onRun`, adds Verify, whose request has `verify: true`. */
  canVerify?: boolean | undefined;
  /** Adds Continue, which calls this to let a model write on from the last edit. */
  onContinue?: ContinueRun | undefined;
  /** With `onContinue`: the environment can answer as the user, so the person is asked who should. */
  hasSimulatedUser?: boolean | undefined;
}

export interface EditorHandle {
  value(): EditorValue;
  /** What must stop a submit: an invalid edit or call, or a missing reason that is required. */
  problems(): Problem[];
  /** Edits that are valid but reach no training row in the chosen format. */
  unusedEdits(): UnusedEdit[];
  /** Lists the problems and moves the focus to the first. */
  showProblems(): void;
  /** Moves the focus to the first edit. With `open`, into its box. */
  showFirstEdit(how?: { open?: boolean | undefined }): void;
  /** Does what the Submit button does, if there is one. With `asks: false`, it raises no question first. */
  submit(how?: { asks?: boolean | undefined }): void;
  /** Takes the focus, so that the editor's keys work at once. */
  focus(): void;
  /** Starts again from this value and its intent, with no undo history. It does not call `onChange`. */
  setValue(value: Partial<EditorValue>): void;
  /** Supplies `passingRuns` later, for a host that has to fetch them. Open boxes stay as they are. */
  setPassingRuns(runs: readonly Trace[]): void;
  setTheme(theme: "light" | "dark" | "auto"): void;
  destroy(): void;
}

/** Adds the editor to the end of `element`, in a shadow root of its own. */
export function mountEditor(element: Element, mount: MountOptions): EditorHandle {
  checkMountArguments(element, mount);
  const { trace, readOnly = false, onChange, onSubmit, onRun, onContinue } = mount;
  let { passingRuns = [] } = mount;
  const fallbackTools = mount.tools === undefined ? undefined : toJson(mount.tools);
  const options = editOptions(mount.options);
  // A value's own intent counts, so that an error that was put in on purpose is never shown as a repair.
  const sessionOf = (value: Partial<EditorValue> | undefined, format?: FormatName): Session =>
    new Session(
      { trace, options: { ...options, intent: value?.intent ?? options.intent }, fallbackTools },
      value,
      format,
    );
  let session = sessionOf(mount.value, mount.format);
  let stoppedBy: BarProps["stoppedBy"];

  const host = element.appendChild(document.createElement("div"));
  host.className = "tracemend-editor";
  const root = host.attachShadow({ mode: "open" });
  // A constructed sheet needs no exception in the page's content security policy.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  root.adoptedStyleSheets = [sheet];

  const changed = (): void => {
    if (stoppedBy === "question" || session.review.faults.length === 0) stoppedBy = undefined;
    draw();
    onChange?.(handle.value(), handle.problems());
  };
  const runner = new Runner(() => session, {
    onValue: changed,
    onState() {
      draw();
      // The cards that read the state are drawn from Preact's queue.
      queueMicrotask(() => revealResult(root));
    },
  });
  /** Nothing is sent while an edit is broken. A missing reason is no obstacle. */
  const ifSound = (send: () => Promise<void>): void => {
    const broken = session.review.entries.find(({ problem }) => problem);
    if (!broken) return void send();
    runner.state = { kind: "failed", message: `${editName(broken.edit)}: ${sentence(broken.problem!)}` };
    draw();
    focusKey(root, broken.key);
  };
  const model: EditorScope["model"] = onContinue && {
    continue: (request) => ifSound(() => runner.continue(onContinue, request)),
    stop() {
      runner.stop();
      draw();
    },
    watch: (onWords) => void (runner.onWords = onWords),
    hasSimulatedUser: mount.hasSimulatedUser === true,
  };
  let scope: EditorScope = {
    ...session.subject,
    tools: [trace.tools, fallbackTools].map(readTools).find((list) => list.length > 0) ?? [],
    questions: questionsOf(session.subject.options),
    diagnosis: diagnose(session.subject, passingRuns),
    readOnly,
    run:
      onRun && !readOnly ? (request, origin) => ifSound(() => runner.run(onRun, request, origin)) : undefined,
    model: readOnly ? undefined : model,
    canVerify: mount.canVerify === true && !hidesOutcome(options),
    change(update, place, typed) {
      const before = session.draft;
      const typing = typed && { at: typed.timeStamp, composing: typed.isComposing };
      session.change(update(session.draft), place, typing);
      runner.notice(before);
      changed();
    },
    // The control may appear only with the drawing that Preact has queued.
    goTo: (key, caret) => queueMicrotask(() => focusKey(root, key, caret)),
    setFormat(format) {
      session.format = format;
      if (stoppedBy === "question") stoppedBy = undefined;
      draw();
      mount.onFormat?.(format);
    },
    travel(direction) {
      const before = session.draft;
      const place = session.travel(direction);
      if (place === undefined) return;
      runner.notice(before);
      changed();
      focusKey(root, place);
    },
  };
  const trySubmit = (): void => {
    const { faults, value } = session.review;
    if (faults.length > 0) return handle.showProblems();
    const hasDoubts =
      session.rows.unused.length > 0 ||
      (isFailedRepair(value) && !hidesOutcome(options)) ||
      [unfoundedCalls, announcedCalls].some((find) =>
        find(session.subject, session.review, scope.diagnosis).some(({ wasOffered }) => wasOffered),
      );
    stoppedBy = hasDoubts && stoppedBy !== "question" ? "question" : undefined;
    draw();
    if (!stoppedBy) onSubmit?.(value);
  };
  const submit = onSubmit && !readOnly ? trySubmit : undefined;
  const draw = (): void => {
    const hadFocus = root.activeElement !== null;
    render(
      <EditorContext.Provider value={scope}>
        <RunContext.Provider value={runner.state}>
          <Editor session={session} stoppedBy={stoppedBy} onSubmit={submit} />
        </RunContext.Provider>
      </EditorContext.Provider>,
      root,
    );
    // If the focused control is gone, the next key would otherwise go to the page.
    if (hadFocus && !root.activeElement) handle.focus();
  };

  const handle: EditorHandle = {
    value: () => session.review.value,
    problems: () => session.review.faults.map(({ problem }) => problem),
    unusedEdits: () => [...session.rows.unused],
    showProblems() {
      stoppedBy = "problems";
      draw();
      const key = session.review.faults[0]?.key;
      if (key) focusKey(root, key);
    },
    showFirstEdit({ open = false } = {}) {
      const first = session.deck.cards.find(({ entries }) => entries.some(isEdit));
      if (!first) return;
      const entry = first.entries.find(isEdit)!;
      // Outside a box, the keys of the host still work.
      focusKey(root, `card:${first.key}`);
      if (!open || entry.edit.op === "delete" || entry.edit.op === "cut") return;
      focusKey(root, entry.key);
      openFocused(root);
    },
    submit({ asks = true } = {}) {
      if (!asks) stoppedBy = "question";
      submit?.();
    },
    focus: () => root.querySelector<HTMLElement>(".editor")?.focus({ preventScroll: true }),
    setValue(value) {
      checkValueArgument(value);
      const before = session.draft;
      if ((value.intent ?? options.intent) === session.subject.options.intent) session.load(value);
      else {
        session = sessionOf(value, session.format);
        Object.assign(scope, session.subject, {
          questions: questionsOf(session.subject.options),
          diagnosis: diagnose(session.subject, passingRuns),
        });
        // The parts that are drawn only once word their hints by the intent.
        render(null, root);
      }
      stoppedBy = undefined;
      runner.notice(before);
      draw();
    },
    setPassingRuns(runs) {
      passingRuns = runs;
      // A new object, so that every part that reads it is drawn again.
      scope = { ...scope, diagnosis: diagnose(session.subject, runs) };
      draw();
    },
    setTheme: (theme) => void (host.dataset.theme = theme),
    destroy() {
      runner.stop();
      render(null, root);
      host.remove();
    },
  };
  listenToKeys(root, { travel: scope.travel, submit, run: scope.run && (() => scope.run!({})) });
  handle.setTheme(mount.theme ?? "auto");
  draw();
  return handle;
}
