import { counted } from "@tracemend/core";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type ListPage, UNNAMED } from "../protocol.js";
import { moveWork } from "./api.js";
import { Modal } from "./modal.js";
import type { Outbox } from "./outbox.js";

interface NameFieldProps {
  name: string;
  /** The names that have work in the store. */
  known: readonly string[];
  /** The work under `name`. */
  counts: ListPage["counts"];
  outbox: Outbox;
  onRename: (name: string) => void;
}

const differOnlyInCase = (a: string, b: string): boolean =>
  a.localeCompare(b, "en", { sensitivity: "accent" }) === 0;

/** The annotator's name. If there is work under the old one, it asks whose that is. */
export function NameField(props: NameFieldProps): JSX.Element {
  const { name, known, counts, onRename } = props;
  const input = useRef<HTMLInputElement>(null);
  const [asked, setAsked] = useState<string>();
  useLayoutEffect(() => void (input.current!.value = asked ?? name), [name, asked]);

  // Not on `change`, which Firefox leaves out when a name is entered again after Cancel.
  const enter = (): void => {
    const field = input.current!;
    const typed = field.value.trim() || name;
    // Whoever comes back as "ada" is the "Ada" of the store, and not a second annotator.
    const spelt = known.find((other) => other !== name && differOnlyInCase(other, typed));
    const next = typed === name || known.includes(typed) ? typed : (spelt ?? typed);
    field.value = next;
    if (next === name) return;
    if (counts.unsubmitted + counts.submitted > 0) setAsked(next);
    else onRename(next);
  };
  return (
    <>
      <label class="row quiet name">
        Annotator
        <input
          ref={input}
          maxLength={100}
          onBlur={enter}
          onKeyDown={({ key, isComposing }) => key === "Enter" && !isComposing && enter()}
        />
      </label>
      {asked !== undefined && <RenameDialog {...props} to={asked} onClose={() => setAsked(undefined)} />}
    </>
  );
}

function RenameDialog(props: NameFieldProps & { to: string; onClose: () => void }): JSX.Element {
  const { name, to, counts, outbox, onRename, onClose } = props;
  const { unsubmitted: drafts, submitted: submissions } = counts;
  const [isMoving, setMoving] = useState(false);
  const [failure, setFailure] = useState<string>();
  const finish = (): void => {
    onRename(to);
    onClose();
  };
  const move = async (form: FormData): Promise<void> => {
    setMoving(true);
    try {
      await outbox.send();
      await moveWork(name, to, drafts === 0 || form.has("submissions"));
      finish();
    } catch (error) {
      setFailure(`The name is not changed. ${(error as Error).message}`);
      setMoving(false);
    }
  };
  const work = [
    drafts > 0 && counted(drafts, "draft"),
    submissions > 0 && counted(submissions, "submission"),
  ];
  return (
    <Modal title="Whose work is this?" onSubmit={(form) => void move(form)} onClose={onClose}>
      <p>
        The name <strong>{name}</strong> has {work.filter(Boolean).join(" and ")}. If that is your own work,
        move it to <strong>{to}</strong>. Work that you leave is there again when you enter the old name.
      </p>
      {drafts > 0 && submissions > 0 && (
        <label class="tick">
          <input
            type="checkbox"
            name="submissions"
            defaultChecked={name === UNNAMED || differOnlyInCase(name, to)}
          />
          Move the submissions too
        </label>
      )}
      {submissions > 0 && props.known.includes(to) && (
        <p class="note warning">
          A submission stays under the old name if {to} has submitted that trace too.
        </p>
      )}
      <div role="alert">{failure && <p class="note fault">{failure}</p>}</div>
      <div class="row">
        <button type="reset" disabled={isMoving}>
          Cancel
        </button>
        <button type="button" class="end" disabled={isMoving} onClick={finish}>
          Leave it
        </button>
        <button disabled={isMoving}>It is mine: move it</button>
      </div>
    </Modal>
  );
}
