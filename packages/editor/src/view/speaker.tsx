import type { JSX } from "preact";

interface SpeakerProps {
  name: string;
  /** Set if the field can be opened: the name of its box, and what opens it. */
  opens?: { box: string; open: () => void } | false;
}

/** The margin of a field, which says whose text it is. */
export function Speaker({ name, opens }: SpeakerProps): JSX.Element {
  return (
    <div class="speaker">
      <span class="label">{name}</span>
      {opens && (
        <button
          type="button"
          class="pencil"
          aria-label={`Edit: ${opens.box}`}
          title="Edit (Enter)"
          onClick={opens.open}
        />
      )}
    </div>
  );
}
