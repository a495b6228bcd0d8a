import { usesProgramme } from "../../tables/programmes/index.ts";
import { reporting } from "../host.ts";
import type { Panel } from "../screen.ts";
import { mountPlayControls } from "../table-card/play-controls.ts";
import type { Editor } from "./editor.ts";
import { looksLikeProcedure } from "./procedure.ts";

declare module "../templates.ts" {
  interface Views {
    "builder/play": Record<string, never>;
  }
}

export function isInPlay({ design, store, called, savedName }: Editor): boolean {
  if (savedName === undefined || !store.play.isGm()) return false;
  const played = Object.keys(called.stored(design)?.state ?? {}).length > 0;
  return played || usesProgramme(design) || looksLikeProcedure(design);
}

/** The GM's controls over a saved table's play state: the same ones as on its card. */
export function playPanel(editor: Editor): Panel {
  const saved = () => (editor.savedName === undefined ? undefined : { id: editor.design.id });
  let refresh: (() => unknown) | undefined;
  let shown: unknown;
  return {
    template: "builder/play",
    view: () => ({}),
    attach() {
      refresh = shown = undefined;
    },
    afterUpdate({ root }) {
      refresh ??= mountPlayControls(
        root.firstElementChild as HTMLElement,
        editor.store.play,
        saved,
      );
      // They show the stored table, which a keystroke does not change.
      const stored = editor.called.stored(editor.design);
      if (stored !== shown) reporting(refresh);
      shown = stored;
    },
  };
}
