import { cached, lastValue } from "../../tables/cached.ts";
import type { Card } from "../../tables/play/card.ts";
import { applyControl } from "../../tables/play/controls.ts";
import { reachOf, settle, type PlayHost } from "../../tables/play/play-host.ts";
import { setSwitch, switchesOf, valueOn, type Switch } from "../../tables/play/switches.ts";
import { closest } from "../events.ts";
import { Pages } from "../pages.ts";
import { focusedIn } from "../patch.ts";
import type { Panel, PanelOf, Screen } from "../screen.ts";
import { Loader } from "../slow/loader.ts";
import type { Offer } from "../table-card/card-panel.ts";
import { changed, watchAll } from "../table-card/changes.ts";
import { locale, say } from "../words.ts";
import { detailsView, lastRollView } from "./details.ts";
import { search, sorted, type Searchable } from "./search.ts";
import { rowState, type RowState } from "./state.ts";
import { newestStep, undoLabel } from "./undo.ts";

declare module "../templates.ts" {
  interface Views {
    "play-screen/screen": ReturnType<PlayScreen["view"]>;
  }
}

export interface ListedTable {
  readonly uuid: string;
  readonly name: string;
  /** The label of its compendium. */
  readonly pack?: string;
  /** It is open in the builder beside the screen. */
  readonly isCurrent?: boolean;
  /** Its play state as stored, if it can be changed. Undo looks through these. */
  readonly play?: unknown;
}

/** What the play screen needs of Foundry or of the page, beside a `PlayHost`. */
export interface TableList {
  /** Those that this user may roll, in any order. It is read again after each `changed`. */
  tables(): readonly ListedTable[];
  pins(): readonly string[];
  setPins(uuids: readonly string[]): unknown;
  roll(uuid: string): unknown;
  /** With this, every row has a button for it. */
  readonly edit?: (uuid: string) => unknown;
  /** With this, a row can be dragged by its name. */
  readonly drag?: (uuid: string, data: DataTransfer) => void;
  /** Further buttons for an open row. */
  buttons(uuid: string): Offer["buttons"];
  /** For an open row: its last roll that this user may read and that was not undone. */
  lastCard?(uuid: string): Card | undefined;
}

const TABLES_A_PAGE = 20;
const OUTCOMES_A_PAGE = 15;

export function playScreen(host: PlayHost, list: TableList): PlayScreen {
  return new PlayScreen(host, list);
}

/** The tables to roll, and where play stands. Only pinned tables and the open one are loaded. */
class PlayScreen implements PanelOf<"play-screen/screen"> {
  readonly template = "play-screen/screen";
  readonly #pages = new Pages(TABLES_A_PAGE, "tables");
  readonly #loaders = new Map<string, Loader<RowState>>();
  // Both are read again after a change, and not at each keystroke.
  #listed = lastValue<Searchable[]>();
  #lastRoll = lastValue<ReturnType<typeof lastRollView>>();
  #typed = "";
  #found: readonly ListedTable[] = [];
  /** The place in `#found` of the table that Enter rolls, or -1 for none. */
  #chosen = -1;
  #open?: string;
  /** While the open row lists its outcomes. */
  #outcomes?: Pages;
  // As the last view showed them, since a button must do what it says.
  #switches: readonly Switch[] = [];
  #newest?: ReturnType<typeof newestStep>;
  #hadFocus = false;
  /** From `show` until the open row is on the page. */
  #isShowing = false;

  constructor(
    private readonly host: PlayHost,
    private readonly list: TableList,
  ) {}

  /** Opens this table's row, and gives it the focus at the next update on the page. */
  show(uuid: string): void {
    this.#type("");
    this.#open = uuid;
    this.#isShowing = true;
    this.#outcomes = undefined;
  }

  view(screen: Screen) {
    const { host, list } = this;
    const isGm = host.isGm();
    const pins = list.pins();
    const tables = this.#listed([locale()], () => sorted(list.tables()));
    const focused = focusedIn(screen.root);
    this.#hadFocus = focused !== undefined;
    this.#found = search(tables, this.#typed, pins);
    this.#newest = isGm ? newestStep(tables, this.#open) : undefined;

    const withState = tables.filter(({ uuid }) => uuid === this.#open || pins.includes(uuid));
    const loaders = new Map(withState.map(({ uuid }) => [uuid, this.#load(screen, uuid)]));
    this.#switches = switchesOf([...loaders.values()].flatMap(({ value }) => value?.known ?? []));
    const when = host.when();

    const openAt = this.#found.findIndex(({ uuid }) => uuid === this.#open);
    if (this.#isShowing && openAt >= 0) this.#pages.show(openAt);
    const { items, pager } = this.#pages.of(this.#found);
    const chosen = this.#found[this.#chosen];
    return {
      isGm,
      typed: this.#typed,
      switches: this.#switches.map((values, index) => ({
        label: say("Card.Switch", { values: values.join(", ") }),
        values: values.map((value) => ({ index, value, on: value === valueOn(values, when) })),
      })),
      undo: isGm && { text: undoLabel(this.#newest, host), works: this.#newest !== undefined },
      rows: items.map(([, table]) => ({
        ...this.#rowView(table, loaders.get(table.uuid)),
        isPinned: pins.includes(table.uuid),
        isChosen: table === chosen,
      })),
      pager,
      empty: items.length === 0 && say(tables[0] ? "Screen.NoMatch" : "Screen.Empty"),
      hasHint: items.length > 0 && pins.length === 0,
      // For a screen reader: what Enter would roll, or what the last button did.
      announcement: focused?.dataset.field
        ? chosen && say("Screen.Chosen", { table: chosen.name })
        : loaders.get(focused?.closest("li")?.dataset.table ?? "")?.value?.line,
    };
  }

  readonly fields = {
    search: ({ value }: HTMLInputElement, { root }: Screen) => {
      this.#type(value);
      root.querySelector("ul")?.scrollTo(0, 0);
    },
  };

  readonly actions = {
    roll: ({ dataset: { table = "" } }) => this.list.roll(table),
    edit: ({ dataset: { table = "" } }) => this.list.edit?.(table),
    pin: ({ dataset: { table = "" } }) => {
      const pins = this.list.pins();
      const others = pins.filter((uuid) => uuid !== table);
      return this.list.setPins(pins.includes(table) ? others : [...pins, table]);
    },
    open: ({ dataset: { table } }) => {
      this.#open = table === this.#open ? undefined : table;
      this.#outcomes = undefined;
    },
    press: ({ dataset }) =>
      this.list
        .buttons(this.#open ?? "")
        .find(({ label }) => label === dataset.label)
        ?.run?.(),
    switch: ({ dataset: { index, value = "" } }) =>
      setSwitch(this.host, this.#switches[Number(index)] ?? [], value),
    undo: () => {
      if (!this.#newest) return undefined;
      const { uuid, play } = this.#newest;
      // A refusal may mean that the table had moved on.
      return this.host.send({ kind: "undo", table: uuid, seen: play.changes }).finally(() => {
        changed(uuid);
      });
    },
    control: (button) => {
      if (button.ariaDisabled === "true") return undefined;
      const { table, outcome } = button.dataset;
      return applyControl(this.host, this.#open ?? "", {
        name: button.getAttribute("value") ?? "",
        table,
        outcomes: outcome ? [outcome] : undefined,
      });
    },
    outcomes: () => (this.#outcomes = this.#outcomes ? undefined : new Pages(OUTCOMES_A_PAGE)),
    page: (button, { root }) => {
      if (!button.dataset.list) {
        this.#outcomes?.turn(button);
        return;
      }
      this.#pages.turn(button);
      this.#chosen = -1;
      root.querySelector("ul")?.scrollTo(0, 0);
    },
  } satisfies Panel["actions"];

  attach(screen: Screen): void {
    const { root } = screen;
    watchAll(root, (hasChanged) => {
      this.#listed = lastValue();
      this.#lastRoll = lastValue();
      for (const loader of this.#loaders.values()) {
        if (loader.isBusy || (loader.value?.uuids.some(hasChanged) ?? true)) loader.stop();
      }
      // A window that was closed lives on until it is collected.
      if (root.isConnected) screen.update();
    });
    root.addEventListener("dragstart", (event) => {
      const uuid = closest(event, ".zo-screen-row")?.dataset.table;
      if (uuid && event.dataTransfer) this.list.drag?.(uuid, event.dataTransfer);
    });
    root.addEventListener("keydown", (event) => {
      const isInSearch = focusedIn(root)?.dataset.field === "search";
      if (!isInSearch || event.isComposing || !this.#press(event, root)) return;
      event.preventDefault();
      // Foundry would close the window at Escape.
      event.stopPropagation();
      screen.update();
      root.querySelector("li[aria-current=true]")?.scrollIntoView({ block: "nearest" });
    });
  }

  afterUpdate({ root }: Screen): void {
    // The focused button may go, as when its table is deleted or moves to another page.
    const hasLostFocus = this.#hadFocus && !focusedIn(root);
    if (!root.isConnected || !(this.#isShowing || hasLostFocus)) return;
    this.#isShowing = false;
    const openRow = root.querySelector<HTMLElement>("[data-do=open][aria-expanded=true]");
    (openRow ?? root.querySelector("input"))?.focus();
  }

  #load(screen: Screen, uuid: string): Loader<RowState> {
    const loader = cached(this.#loaders, uuid, () => new Loader());
    return loader.load(screen, [locale()], async () => {
      const reach = await reachOf(this.host, { uuid });
      // A failure before a reload may have left a step without its card.
      if (!loader.result) settle(this.host, reach).catch(() => undefined);
      return rowState(reach, this.host);
    });
  }

  #rowView({ uuid, name, pack, isCurrent }: ListedTable, loader?: Loader<RowState>) {
    const { host, list } = this;
    const isOpen = uuid === this.#open;
    const state = loader?.value;
    return {
      uuid,
      name,
      pack,
      isOpen,
      isCurrent,
      isDraggable: list.drag !== undefined,
      edit: list.edit && say("Screen.Edit", { table: name }),
      pin: say("Screen.Pin", { table: name }),
      roll: say("Screen.Roll", { table: name }),
      line: state?.line,
      problem: loader?.problem,
      details: isOpen && state && detailsView(state, host.isGm(), this.#outcomes),
      lastRoll:
        isOpen &&
        state?.known[0] &&
        this.#lastRoll([state], () => lastRollView(list.lastCard?.(uuid), host)),
      buttons: isOpen ? list.buttons(uuid).filter(({ run }) => run) : [],
    };
  }

  #type(text: string): void {
    this.#typed = text;
    // With nothing typed, a stray Enter must not roll whichever table comes first.
    this.#choose(text.trim() ? 0 : -1);
  }

  #choose(index: number): void {
    this.#chosen = index;
    this.#pages.show(Math.max(0, index));
  }

  /** Says whether the key was one of ours. */
  #press({ key, repeat }: KeyboardEvent, root: HTMLElement): boolean {
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (step) this.#choose(Math.max(0, Math.min(this.#found.length - 1, this.#chosen + step)));
    else if (key === "Escape" && this.#typed) this.#type("");
    else if (key !== "Enter") return false;
    else if (!repeat) {
      root.querySelector<HTMLElement>("[aria-current=true] [data-do=roll]")?.click();
      // Enter rolls it again, and typing starts another search.
      root.querySelector("input")?.select();
    }
    return true;
  }
}
