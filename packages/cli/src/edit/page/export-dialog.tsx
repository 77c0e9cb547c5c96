import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { runExport } from "./api.js";

interface ExportDialogProps {
  formats: readonly string[];
  drafts: number;
  onClose: () => void;
}

export function ExportDialog({ formats, drafts, onClose }: ExportDialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current!.showModal(), []);
  const [result, setResult] = useState<JSX.Element | "running">();
  const submit = (event: JSX.TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    setResult("running");
    runExport(form.get("format") as string, form.get("stale") as string).then(
      ({ summary }) => setResult(<pre class="note">{summary}</pre>),
      (error: Error) => setResult(<pre class="note fault">{error.message}</pre>),
    );
  };
  return (
    <dialog ref={dialog} aria-labelledby="export-title" onClose={onClose}>
      <form onSubmit={submit}>
        <h2 id="export-title">Export training files</h2>
        <label>
          Format
          <select name="format">
            {formats.map((format) => (
              <option>{format}</option>
            ))}
          </select>
        </label>
        <label>
          After a stale observation
          <select name="stale">
            <option value="cut">End the row</option>
            <option value="keep">Keep the whole trace</option>
          </select>
        </label>
        {drafts > 0 && (
          <p class="note warning">Drafts are left out until you submit them. You have {drafts}.</p>
        )}
        <div role="status">{result === "running" ? "Exporting…" : result}</div>
        <div class="row">
          <button type="button" class="end" onClick={() => dialog.current!.close()}>
            Close
          </button>
          <button class="primary" disabled={result === "running"}>
            Write files
          </button>
        </div>
      </form>
    </dialog>
  );
}
