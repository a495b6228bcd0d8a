/** The user who looks at a card, and the world as far as a system's rules of secrecy need it. */
export interface Viewer {
  readonly isGM: boolean;
  /** The actor of a UUID, or else the card's speaker. `null` if there is none. */
  actor(uuid?: string): unknown;
  /** The same, but `null` too if the user lacks Observer permission. */
  observedActor(uuid?: string): unknown;
  /** Another message of the log. `null` if it or its author is gone. `content` is all that it says. */
  message(
    id: string,
  ): { readonly content: string; readonly byViewer: boolean; readonly byGM: boolean } | null;
}
