import { explain } from "./words.ts";

/** Every text here is plain; the host escapes it. */
export interface Question<Answer extends string> {
  readonly title: string;
  readonly text: string;
  /** Labels by answer. The last one is the default, so make it the harmless one. */
  readonly answers: Readonly<Record<Answer, string>>;
}

/** What Foundry and the web page each do in their own way. */
export interface Host {
  /** Resolves to `null` when the question is dismissed. */
  ask<Answer extends string>(question: Question<Answer>): Promise<Answer | null>;
  tell(text: string, level?: "info" | "warning" | "error"): void;
  /** Where the web page is published, if that is known. Links to tables lead there. */
  pageAddress(): string | undefined;
  copy(text: string): Promise<void>;
  download(fileName: string, text: string, mediaType: string): void;
  document?(uuid: string): { name?: string; img?: string } | undefined;
}

let current: Host | undefined;

export function setHost(chosen: Host): void {
  current = chosen;
}

export function host(): Host {
  if (!current) throw new Error("setHost must be called first.");
  return current;
}

/** Nothing where there is no such document, or no host that has any. */
export function documentAt(uuid: string) {
  return current?.document?.(uuid);
}

/** Runs what a click or a hook started, and tells the user if it is refused or fails. */
export function reporting(work: () => unknown): void {
  void (async () => {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Error && error.name === "Refusal")) console.error(error);
      host().tell(explain(error), "error");
    }
  })();
}
