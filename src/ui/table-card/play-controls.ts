import { Refusal } from "../../refusal.ts";
import type { Reference } from "../../tables/draw/find-tables.ts";
import { applyControl } from "../../tables/play/controls.ts";
import { reachOf, settle, type PlayHost, type Reach } from "../../tables/play/play-host.ts";
import { setSwitch, switchesOf } from "../../tables/play/switches.ts";
import { reporting } from "../host.ts";
import { onActions } from "../old-panel.ts";
import { render } from "../templates.ts";
import { addPart, drawButtons } from "./buttons.ts";
import { SWITCHES, watch } from "./changes.ts";
import { playView, type OnCard } from "./play-view.ts";

/**
 * The GM's controls for a table in play, on a card or else in the builder. They keep themselves up
 * to date; the function that is returned draws them first, and again when `table` has a new answer.
 */
export function mountPlayControls(
  element: HTMLElement,
  host: PlayHost,
  table: () => Reference | undefined,
  onCard: () => OnCard | undefined = () => undefined,
): () => Promise<void> {
  const controls = addPart(element, "zo-play", "off");
  const spoken = addPart(element, "zo-unseen", "polite");
  const list = { open: !onCard(), page: 0 };
  let reach: Reach | undefined;
  let latest = 0;

  const draw = () => {
    const view = reach && playView(reach, host, list, onCard());
    const focused = drawButtons(controls, view ? render("table-card/play", view) : "");
    if (focused) spoken.textContent = view?.summary ?? "";
  };
  const refresh = async () => {
    const mine = ++latest;
    const reference = host.isGm() ? table() : undefined;
    const reached = reference && (await reachOf(host, reference).catch(unlessRefused));
    if (mine !== latest) return;
    // A failure before a reload may have left a step without its card. Any change redraws these.
    if (reached && !reach) settle(host, reached).catch(() => undefined);
    reach = reached;
    const keys = reach ? [SWITCHES, ...reach.tables.map(({ uuid = "" }) => uuid)] : [];
    watch(controls, keys, () => {
      reporting(refresh);
    });
    draw();
  };
  const writing =
    (write: (reach: Reach, data: DOMStringMap) => Promise<unknown>) =>
    async (button: HTMLElement) => {
      if (reach && button.ariaDisabled !== "true")
        await write(reach, button.dataset).finally(refresh);
    };

  onActions(controls, {
    control: writing(({ root }, { control: name = "", table: called, outcome }) =>
      applyControl(host, root.uuid ?? "", {
        name,
        table: called,
        outcomes: outcome ? [outcome] : undefined,
      }),
    ),
    undo: writing(({ root }) =>
      host.send({ kind: "undo", table: root.uuid ?? "", seen: root.play.changes }),
    ),
    switch: writing(({ tables }, { index, value = "" }) =>
      setSwitch(host, switchesOf(tables)[Number(index)] ?? [], value),
    ),
    outcomes() {
      list.open = !list.open;
      draw();
    },
    "outcomes-page"({ dataset }) {
      list.page += Number(dataset.value);
      draw();
    },
  });
  return refresh;
}

function unlessRefused(error: unknown): undefined {
  if (!(error instanceof Refusal)) throw error;
}
