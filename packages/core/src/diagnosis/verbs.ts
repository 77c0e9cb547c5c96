const words = (list: string): Set<string> => new Set(list.trim().split(/\s+/));

/** Verbs of APIs and command lines that leave the world as it is. */
const READING = words(`
  analyze analyse ask browse calculate cat check compare compute convert count describe diff download estimate
  evaluate explain fetch find generate get glob goto grep has inspect is list load locate look lookup ls parse
  preview query read recommend retrieve scan scroll search select show status summarize think translate
  validate verify view watch
`);

/** Verbs that change it. Those that are as often nouns in a tool's name, such as `order` and `issue`, are left out. */
const WRITING = words(`
  accept activate add adjust alter append apply approve archive assign attach block book buy cancel change charge
  checkout clear click clone close commit configure copy create deactivate decline delete deploy deposit destroy
  disable dismiss drop edit enable enroll erase exchange fill fork grant import init insert install invite kill lock
  make mark merge migrate modify move mv notify patch pause pay place post publish purchase purge push put rebase
  reboot refund register reject remove rename replace reply reschedule reserve reset restart restore resume return
  revert revoke rm save schedule sell send set share start stop store submit subscribe suspend terminate toggle
  transfer trigger truncate turn undo uninstall unlock unsubscribe update upgrade upload upsert withdraw write
`);

/** The words of a name such as `getUser`, `get_user` or `users.get`, in lower case. */
export function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean);
}

/** Whether the first verb among the words changes something. Undefined if there is no verb. */
export function verbChanges(given: readonly string[]): boolean | undefined {
  const verb = given.find((word) => READING.has(word) || WRITING.has(word));
  return verb === undefined ? undefined : WRITING.has(verb);
}

/** The same for a tool's description, which opens with its verb: "Deletes a file", "Use this to send mail". */
export function descriptionChanges(description: string): boolean | undefined {
  const opening = wordsOf(description.slice(0, 200).split(/\.\s|\n/)[0]!).slice(0, 6);
  // "Returns the weather" describes a result, where `return_item` names a deed.
  if (/^returns?$/.test(opening[0] ?? "")) return false;
  return verbChanges(
    opening.flatMap((word) => [word, word.replace(/s$/, ""), word.replace(/ies$/, "y").replace(/es$/, "")]),
  );
}
