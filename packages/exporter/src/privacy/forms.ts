import { IN_CONTEXT } from "./contexts.js";
import type { CredentialForm } from "./form.js";
import { LABELLED_SECRET } from "./labels.js";
import { TOKENS } from "./tokens.js";

/** Our own rules for credentials. Where several find the same secret, the first gives it its kind. */
export const CREDENTIAL_FORMS: readonly CredentialForm[] = [...TOKENS, ...IN_CONTEXT, LABELLED_SECRET];
