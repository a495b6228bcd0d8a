import type { Reference } from "../../tables/draw/find-tables.ts";
import { applyControl } from "../../tables/play/controls.ts";
import { reachOf, settle, type PlayHost, type Reach } from "../../tables/play/play-host.ts";
import { setSwitch, switchesOf } from "../../tables/play/switches.ts";
import { dataKey } from "../../tables/same-data.ts";
import { Pages } from "../pages.ts";
import { focusedIn } from "../patch.ts";
import type { Panel, Screen } from "../screen.ts";
import { Loader } from "../slow/loader.ts";
import { SWITCHES, watch } from "./changes.ts";
import { playView, type OnCard } from "./play-view.ts";

declare module "../templates.ts" {
  interface Views {
    "table-card/play": { controls: ReturnType<typeof playView>; isFocused: boolean };
  }
}

const OUTCOMES_A_PAGE = 15;

/** The GM's controls for a table in play. They load the table and follow its changes themselves. */
export function playControls(host: PlayHost, table: () => Reference, onCard?: () => OnCard): Panel {
  const loader = new Loader<Reach>();
  const list = { open: !onCard, pages: new Pages(OUTCOMES_A_PAGE) };

  const load = (screen: Screen): Loader<Reach> =>
    loader.load(screen, [dataKey(table()), screen], async () => {
      const reach = await reachOf(host, table());
      // A failure before a reload may have left a step without its card.
      if (!loader.result) settle(host, reach).catch(() => undefined);
      watch(screen.root, [SWITCHES, ...reach.tables.map(({ uuid = "" }) => uuid)], () => {
        // A card that is no longer the newest has dropped these controls.
        if (!screen.root.parentElement) return;
        loader.stop();
        load(screen);
      });
      return reach;
    });
  const writing =
    (write: (reach: Reach, button: HTMLElement) => Promise<unknown>) => (button: HTMLElement) => {
      const reach = loader.value;
      if (!reach || button.ariaDisabled === "true") return undefined;
      // Also after a refusal, which may mean that the table had moved on.
      return write(reach, button).finally(() => {
        loader.stop();
      });
    };

  return {
    template: "table-card/play",
    view(screen) {
      const reach = load(screen).value;
      const controls = reach && playView(reach, host, list, onCard?.());
      return { controls, isFocused: focusedIn(screen.root) !== undefined };
    },
    actions: {
      control: writing(({ root }, button) => {
        const { table, outcome } = button.dataset;
        const name = button.getAttribute("value") ?? "";
        return applyControl(host, root.uuid ?? "", {
          name,
          table,
          outcomes: outcome ? [outcome] : undefined,
        });
      }),
      undo: writing(({ root }) =>
        host.send({ kind: "undo", table: root.uuid ?? "", seen: root.play.changes }),
      ),
      switch: writing(({ tables }, { dataset: { index, value = "" } }) =>
        setSwitch(host, switchesOf(tables)[Number(index)] ?? [], value),
      ),
      outcomes: () => (list.open = !list.open),
      page: list.pages.turn,
    },
  };
}
