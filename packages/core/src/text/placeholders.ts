/** What an export writes in place of a secret. Each is safe in JSON, a URL and a shell, and tells nothing of it. */
export const PLACEHOLDERS = {
  credentials: "REDACTED_CREDENTIAL",
  emails: "REDACTED_EMAIL",
  phones: "REDACTED_PHONE",
} as const;

export function holdsPlaceholder(text: string): boolean {
  return Object.values(PLACEHOLDERS).some((placeholder) => text.includes(placeholder));
}
