import { usesProgramme } from "../../tables/programmes/index.ts";
import type { Panel } from "../screen.ts";
import { playControls } from "../table-card/play-controls.ts";
import type { Editor } from "./editor.ts";
import { looksLikeProcedure } from "./procedure.ts";

export function isInPlay({ design, store, called, savedName }: Editor): boolean {
  if (savedName === undefined || !store.play.isGm()) return false;
  const played = Object.keys(called.stored(design)?.state ?? {}).length > 0;
  return played || usesProgramme(design) || looksLikeProcedure(design);
}

/** The GM's controls over a saved table's play state: the same ones as on its card. */
export function playPanel(editor: Editor): Panel {
  return playControls(editor.store.play, () => ({ id: editor.design.id }));
}
