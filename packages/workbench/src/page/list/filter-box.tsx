import { conditionText, FACT_TYPES, type FactKey, FilterError, grouped } from "@tracemend/core";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { go } from "../address.js";
import { fetchValues } from "../api.js";
import { useAnswer } from "../use-answer.js";
import { FACTS } from "./fact-names.js";
import { tryFilter, type Typed, typedAt } from "./filter-text.js";

interface FilterBoxProps {
  /** The filter in the address. */
  filter: string;
  annotator: string;
  /** The facts that some trace has. */
  keys: readonly FactKey[];
  /** Called when the person is done with the box. */
  onLeave: () => void;
}

interface Suggestion {
  /** What takes the place of the word at the caret. */
  text: string;
  hint: string;
}

const PAUSE_MS = 150;

/** The list follows the text whenever that is a whole filter. Enter applies it at once, or says what is wrong. */
export function FilterBox({ filter, annotator, keys, onLeave }: FilterBoxProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const [text, setText] = useState(filter);
  /** Undefined while the menu is closed. */
  const [typed, setTyped] = useState<Typed>();
  const [active, setActive] = useState(-1);
  const suggestions = useSuggestions(typed, keys, annotator);
  const parsed = tryFilter(text);
  const isMidWord = suggestions.length > 0 && (typed!.prefix !== "" || typed!.key !== undefined);
  const error = parsed instanceof FilterError && !isMidWord ? parsed : undefined;

  /** What this visit to the box last put in the address. Back undoes a whole visit, not each letter. */
  const applied = useRef<string>();
  const apply = (): void => {
    if (parsed instanceof FilterError || text.trim() === filter) return;
    const replace = applied.current === filter;
    applied.current = text.trim();
    go({ filter: applied.current }, { replace });
  };
  useLayoutEffect(() => {
    if (filter === applied.current) return;
    applied.current = undefined;
    setText(filter);
  }, [filter]);
  useLayoutEffect(() => {
    const timer = isMidWord ? undefined : setTimeout(apply, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text, isMidWord]);
  useEffect(
    () => document.getElementById(`suggestion-${active}`)?.scrollIntoView({ block: "nearest" }),
    [active],
  );

  const readBox = (): void => {
    const { value, selectionStart } = input.current!;
    setText(value);
    setTyped(typedAt(value, selectionStart!));
    setActive(-1);
  };
  const take = (suggestion: Suggestion): void => {
    const box = input.current!;
    const end = box.selectionStart! + /^[^\s(),]*/.exec(text.slice(box.selectionStart!))![0].length;
    const space = typed!.key !== undefined && end === text.length ? " " : "";
    box.setRangeText(suggestion.text + space, typed!.start, end, "end");
    readBox();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, shiftKey, isComposing } = event;
    if (isComposing) return;
    const chosen = suggestions[key === "Tab" && isMidWord ? Math.max(active, 0) : active];
    if (chosen && (key === "Enter" || (key === "Tab" && !shiftKey))) take(chosen);
    else if (key === "ArrowDown") setActive(Math.min(active + 1, suggestions.length - 1));
    else if (key === "ArrowUp") setActive(Math.max(active - 1, -1));
    else if (key === "Enter" && parsed instanceof FilterError) {
      setTyped(undefined);
      input.current!.setSelectionRange(parsed.position, text.length);
    } else if (key === "Enter" || key === "Escape") {
      apply();
      onLeave();
    } else return;
    event.preventDefault();
  };
  const onBlur = (): void => {
    setTyped(undefined);
    applied.current = undefined;
  };
  const isOpen = suggestions.length > 0 && !error;
  return (
    <div class="filter" role="search">
      <input
        ref={input}
        id="filter"
        role="combobox"
        aria-label="Filter"
        aria-autocomplete="list"
        aria-expanded={isOpen}
        aria-controls={isOpen ? "suggestions" : undefined}
        aria-activedescendant={isOpen && active >= 0 ? `suggestion-${active}` : undefined}
        aria-invalid={error !== undefined}
        aria-describedby="filter-error"
        placeholder={`Filter: ${keys.includes("outcome") ? "outcome=failure" : "status=todo"} steps>10 any words`}
        autocomplete="off"
        spellcheck={false}
        value={text}
        onInput={readBox}
        onFocus={readBox}
        onClick={readBox}
        onKeyDown={onKeyDown}
        onKeyUp={({ key }) => /^(Arrow(Left|Right)|Home|End)$/.test(key) && readBox()}
        onBlur={onBlur}
      />
      {text === "" ? (
        <kbd aria-hidden>/</kbd>
      ) : (
        <button class="link" onClick={() => (setText(""), go({ filter: undefined }))}>
          Clear
        </button>
      )}
      <div id="filter-error" role="alert">
        {error && <p class="menu note fault">{error.message}</p>}
      </div>
      {isOpen && (
        // The box keeps the focus through a click.
        <div class="menu" onMouseDown={(event) => event.preventDefault()}>
          <ul id="suggestions" role="listbox" aria-label="Suggestions" tabIndex={-1}>
            {suggestions.map((suggestion, index) => (
              <li
                id={`suggestion-${index}`}
                role="option"
                aria-selected={index === active}
                onClick={() => take(suggestion)}
              >
                <code>{suggestion.text}</code>
                <span class="quiet">{suggestion.hint}</span>
              </li>
            ))}
          </ul>
          <p class="quiet">
            <code>a,b</code> either value · <code>-</code> not · <code>~</code> contains ·{" "}
            <code>(… or …)</code> · <code>"a phrase"</code> in the text
          </p>
        </div>
      )}
    </div>
  );
}

/** The keys that start with what is typed, or the values of its key that hold it. */
function useSuggestions(typed: Typed | undefined, keys: readonly FactKey[], annotator: string): Suggestion[] {
  const key = keys.find((known) => known === typed?.key && FACT_TYPES[known] !== "number");
  const prefix = typed?.prefix.toLowerCase() ?? "";
  const { answer = [], question } = useAnswer(fetchValues, key && { annotator, key, containing: prefix });
  if (typed && typed.key === undefined) {
    return keys
      .filter((known) => known.startsWith(prefix))
      .map((known) => ({
        text: FACT_TYPES[known] === "number" ? known : `${known}=`,
        hint: FACTS[known].hint,
      }))
      .filter(({ text }) => text !== prefix);
  }
  if (!key || question?.key !== key) return [];
  const values = answer.map(({ value, count }) => ({ value, count, lower: String(value).toLowerCase() }));
  // A value that is typed in full needs no menu over its traces.
  if (values.some(({ lower }) => lower === prefix)) return [];
  return values
    .filter(({ lower }) => lower.includes(prefix))
    .map(({ value, count }) => ({
      text: conditionText(key, value).slice(key.length + 1),
      hint: grouped(count),
    }));
}
