import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { queueName } from "../../queue-protocol.js";
import { go, THE_LIST } from "../address.js";
import { askModel } from "../api.js";
import { Modal } from "../modal.js";

interface AskModelDialogProps {
  traceKey: string;
  model: string;
  onClose: () => void;
}

/** Asks the model for a fix of one trace, and opens the queue with it. Closing the dialog ends the request. */
export function AskModelDialog({ traceKey: key, model, onClose }: AskModelDialogProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const [closed] = useState(() => new AbortController());
  const [isAsking, setAsking] = useState(false);
  const [failure, setFailure] = useState<string>();
  useLayoutEffect(() => {
    input.current!.focus();
    return () => closed.abort();
  }, []);
  const ask = async (): Promise<void> => {
    if (isAsking) return;
    setAsking(true);
    setFailure(undefined);
    try {
      const { id } = await askModel({ key, note: input.current!.value.trim() || undefined }, closed.signal);
      go({ ...THE_LIST, queue: queueName("trace", key), proposal: id });
    } catch (error) {
      setFailure((error as Error).message);
      setAsking(false);
    }
  };
  return (
    <Modal title={`Ask ${model} for a proposal`} onSubmit={() => void ask()} onClose={onClose}>
      <label class="wide">
        What should it have done? Without a note, the model looks for the fault itself.
        <input ref={input} maxLength={2000} readOnly={isAsking} />
      </label>
      <div role="status">{isAsking ? "Asking…" : failure && <p class="note fault">{failure}</p>}</div>
      <div class="row">
        <button type="reset" class="end">
          Cancel
        </button>
        <button class="primary" disabled={isAsking}>
          Ask
        </button>
      </div>
    </Modal>
  );
}
