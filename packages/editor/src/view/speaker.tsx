import type { ComponentChildren, JSX } from "preact";

interface SpeakerProps {
  name: string;
  children?: ComponentChildren;
}

/** The margin of a field, which says whose text it is. */
export function Speaker({ name, children }: SpeakerProps): JSX.Element {
  return (
    <div class="speaker">
      <span class="label">{name}</span>
      {children}
    </div>
  );
}
