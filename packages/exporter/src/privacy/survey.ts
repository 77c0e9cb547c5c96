import type { Redacted } from "../manifest/privacy.js";
import { findContacts } from "./contacts.js";
import type { Find } from "./form.js";
import { type Cues, cuesIn } from "./quick-filter.js";

/** What one search of a text's bytes shows. The rules for credentials, which are slow to load, have not yet seen it. */
export interface Survey {
  bytes: Buffer;
  cues: Cues;
  contacts: Find[];
}

export function surveyOf(text: string | Uint8Array, wanted: readonly Redacted[]): Survey {
  const bytes =
    typeof text === "string" ? Buffer.from(text) : Buffer.from(text.buffer, text.byteOffset, text.length);
  const cues = cuesIn(bytes);
  if (!wanted.includes("credentials")) cues.credentials = [];
  return { bytes, cues, contacts: findContacts(bytes, cues.escapes, wanted) };
}

/** Whether the text may hold something that is to be replaced. */
export const isSuspect = ({ cues, contacts }: Survey): boolean =>
  cues.credentials.length > 0 || contacts.length > 0;

/** Whether the rules could find a credential in this text. */
export const mayHoldCredential = (text: string | Uint8Array): boolean =>
  isSuspect(surveyOf(text, ["credentials"]));
