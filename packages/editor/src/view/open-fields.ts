import { useState } from "preact/hooks";

/** Which fields of a card show their box, by name. That is no part of the value, so Undo leaves it alone. */
export interface OpenFields {
  has: (name: string) => boolean;
  set: (name: string, isOpen: boolean) => void;
}

export function useOpenFields(): OpenFields {
  const [names, setNames] = useState<readonly string[]>([]);
  return {
    has: (name) => names.includes(name),
    set: (name, isOpen) =>
      setNames((now) => {
        if (now.includes(name) === isOpen) return now;
        return isOpen ? [...now, name] : now.filter((other) => other !== name);
      }),
  };
}
