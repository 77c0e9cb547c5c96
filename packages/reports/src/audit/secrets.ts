import type { Json, Reading } from "@tracemend/core";
import { classOf, type Redacted, scanForSecrets } from "@tracemend/exporter";
import type { Finding, Subject } from "./finding.js";
import type { AuditListener } from "./inventory.js";

const CONTACTS: Record<string, string> = { emails: "an e-mail address", phones: "a phone number" };

/** Finds credentials anywhere, and e-mail addresses and phone numbers in trace text. It quotes none of them. */
export class SecretCheck implements AuditListener {
  /** By kind, then by trace. */
  private readonly found = new Map<string, Map<string, Subject>>();

  record(record: Json, reading: Reading, subject: Subject): void {
    this.row(record, subject);
    // The record also names its annotator, by address if that was asked for.
    const texts =
      reading.kind === "comparison"
        ? [reading.a.source, reading.b.source]
        : [record.get("source") ?? record.get("original_trace"), record.get("edits")];
    this.look(texts.map((text) => text?.toString()).join("\n"), ["emails", "phones"], subject);
  }

  row(row: Json, subject: Subject): void {
    this.look(row.bytes, ["credentials"], subject);
  }

  findings(): Finding[] {
    return Array.from(this.found, ([kind, traces]): Finding => {
      const subjects = [...traces.values()];
      if (classOf(kind) === "credentials") {
        const remedy = "Revoke it, and export again without --keep-credentials.";
        return {
          check: "secrets",
          kind,
          cause: `These traces hold a credential (${kind}).`,
          remedy,
          subjects,
        };
      }
      const remedy = `If they are real people's, export again with --redact ${kind}.`;
      return { check: "contacts", kind, cause: `These traces hold ${CONTACTS[kind]}.`, remedy, subjects };
    });
  }

  private look(text: string | Uint8Array, wanted: readonly Redacted[], { rows, ...trace }: Subject): void {
    for (const kind of new Set(scanForSecrets(text, wanted).finds.map((find) => find.kind))) {
      const key = JSON.stringify(trace);
      if (!this.found.has(kind)) this.found.set(kind, new Map());
      const traces = this.found.get(kind)!;
      if (!traces.has(key)) traces.set(key, { ...trace, rows: {} });
      for (const [file, lines] of Object.entries(rows)) (traces.get(key)!.rows[file] ??= []).push(...lines);
    }
  }
}
