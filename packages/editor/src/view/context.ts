import type { Questions, Tool } from "@tracemend/core";
import type { RunRequest } from "@tracemend/replay";
import type { FormatName } from "@tracemend/rows";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Subject } from "../state/check-entry.js";
import type { Diagnosis } from "../state/diagnosis.js";
import type { Draft } from "../state/draft.js";
import { type ContinueRequest, IDLE, type RunOrigin, type RunState } from "../state/runs.js";

/** What every part of the view can reach. It stays one object, so that a keystroke draws one card. */
export interface EditorScope extends Subject {
  tools: readonly Tool[];
  questions: Questions;
  diagnosis: Diagnosis;
  readOnly: boolean;
  /** `place` is the key of the control to go back to on undo. Pass the event if the change was typed. */
  change: (update: (draft: Draft) => Draft, place: string, typed?: InputEvent) => void;
  /** Moves the focus to the control with this key, or the first whose key starts with it. `caret` is for a box. */
  goTo: (key: string, caret?: number | "all") => void;
  /** Undefined unless the host can run calls. `origin` is the step whose button was pressed. */
  run: ((request: RunRequest, origin?: RunOrigin) => void) | undefined;
  canVerify: boolean;
  /** Undefined unless the host has a model that can go on. */
  model:
    | {
        continue: (request: ContinueRequest) => void;
        stop: () => void;
        /** Sets the one listener for the words of the turn that is being written. */
        watch: (onWords: ((words: string) => void) | undefined) => void;
        hasSimulatedUser: boolean;
      }
    | undefined;
  setFormat: (format: FormatName) => void;
  travel: (direction: "undo" | "redo") => void;
}

export const EditorContext = createContext<EditorScope | undefined>(undefined);

/** It changes only as a run starts or ends, so a keystroke draws none of its readers. */
export const RunContext = createContext<RunState>(IDLE);

export const useRunState = (): RunState => useContext(RunContext);

export function useEditor(): EditorScope {
  return useContext(EditorContext)!;
}
