import { attempt, Refusal } from "../refusal.ts";
import { isTableLink } from "../tables/link/table-link.ts";
import { Builder } from "../ui/builder/builder.ts";
import { newTable, tomb } from "../ui/builder/examples.ts";
import { DRAGGED_TABLE } from "../ui/builder/paste-and-drop.ts";
import type { Opening, TableStore } from "../ui/builder/table-store.ts";
import { printOnRequest } from "../ui/export/print.ts";
import { host, reporting } from "../ui/host.ts";
import { mountPanel, onActions, onLanguageChange } from "../ui/old-panel.ts";
import { closest } from "../ui/events.ts";
import { fill } from "../ui/old-patch.ts";
import { render } from "../ui/templates.ts";
import { explain, say, sayList } from "../ui/words.ts";
import { countCurves, formulasOf } from "../ui/worker/curves.ts";
import { fragmentKind } from "./address.ts";
import {
  callersOf,
  deleteTable,
  lastTable,
  libraryStore,
  noteLastTable,
  savedTable,
  savedTables,
} from "./library.ts";
import { previewLink } from "./link-preview.ts";
import { pagePlay } from "./page-play.ts";
import { mountTablePlay } from "./table-play.ts";

/** Read at once, since the calculator leaves it out of the address that it writes. */
const ASKED = new URLSearchParams(location.search).get("table");

const isLink = () => fragmentKind() === "table";

const firstId = () => ASKED ?? lastTable() ?? "";
const countDiceOf = (id: string) => countCurves(formulasOf(savedTable(id)?.design));

/** The builder, with the saved tables and the latest rolls beside it. */
export function tablesTab(root: HTMLElement): () => Promise<void> {
  // It is replaced before it is painted, unless the first table's dice are lengthy.
  root.textContent = say("Calculator.Counting");
  const mounted = countDiceOf(firstId()).then(() => mountTables(root));
  return async () => (await mounted)();
}

function mountTables(root: HTMLElement): () => Promise<void> {
  root.innerHTML = render("web/tables");
  const area = (name: string) => root.querySelector(`.zo-${name}`) as HTMLElement;
  const play = mountTablePlay(area("rolls"));
  let builder: Builder;
  let noted: string | undefined;

  const list = () => {
    const openId = builder.savedName === undefined ? undefined : builder.design.id;
    const tables = savedTables().map(({ id, name }) => {
      return { id, name, open: id === openId, deleteLabel: say("Page.Delete.Label", { name }) };
    });
    fill(area("library"), render("web/library", { tables }));
    play.refresh();
    // In the address, so that a reload comes back to the same table.
    const address = new URL(location.href);
    address.search = openId ? `table=${openId}` : "";
    if (!root.hidden && !isLink()) history.replaceState(null, "", address);
    if (openId && openId !== noted) noteLastTable((noted = openId));
  };

  const store: TableStore = {
    ...libraryStore(list),
    play: pagePlay,
    roll: (design, saved, unsaved) => play.roll(saved ? design.id : null, design, unsaved),
  };

  const open = (opening?: Opening) => {
    const next = new Builder(store, opening, list);
    const panel = document.createElement("div");
    mountPanel(panel, next);
    builder = next;
    area("workbench").replaceChildren(panel);
    list();
  };

  const switchTo = async (id = "") => {
    // A table that cannot be opened is refused before the form is given up.
    openingOf(id);
    await countDiceOf(id);
    if (!(await builder.mayClose())) return false;
    open(openingOf(id));
    leaveLink();
    return true;
  };

  /** Back returns to the link. */
  const leaveLink = () => {
    if (isLink()) history.pushState(null, "", "#tables");
    reporting(followAddress);
    area("workbench").querySelector("input")?.focus();
  };

  const followAddress = async () => {
    list();
    // Another table under the preview would be taken for the link's, but unsaved work stays in sight.
    area("workbench").hidden = isLink() && !builder.hasUnsavedWork;
    area("link-place").replaceChildren();
    if (!isLink()) return;
    // With its very start damaged it is still a link, and must not be read as a list of one.
    const link = isTableLink(location.hash) ? location.hash : "#table=";
    await previewLink(area("link-place"), link, {
      design: newTable(),
      store,
      open(...table) {
        reporting(async () => {
          if (await switchTo()) builder.open(...table);
        });
      },
      close: leaveLink,
    });
  };

  onActions(area("library"), {
    new: () => switchTo(),
    open: ({ dataset }) => switchTo(dataset.id),
    delete: async ({ dataset: { id = "", name } }) => {
      const callers = callersOf(id);
      const answer = await host().ask({
        title: say("Page.Delete.Label", { name }),
        text: [
          say("Page.Delete.Text"),
          ...(callers.length > 0 ? [say("Page.Delete.Called", { names: sayList(callers) })] : []),
        ].join("\n"),
        answers: { delete: say("Page.Delete.Yes"), keep: say("Cancel") },
      });
      if (answer !== "delete") return;
      deleteTable(id);
      // The form keeps what it holds, so a slip can be mended by saving again.
      if (id === builder.design.id) open({ design: builder.design });
      else await builder.refresh();
      area("library").querySelector("button")?.focus();
    },
  });
  area("library").addEventListener("dragstart", (event) => {
    event.dataTransfer?.setData(DRAGGED_TABLE, closest(event, "[data-id]")?.dataset.id ?? "");
  });
  addEventListener("storage", () => {
    reporting(() => builder.refresh());
  });
  printOnRequest(document, () => (area("workbench").checkVisibility() ? builder : undefined));
  addEventListener("beforeunload", (event) => {
    if (builder.hasUnsavedWork) event.preventDefault();
  });

  // Until the user has touched it, the first table is only our example.
  let untouched = true;
  for (const type of ["click", "input", "paste", "drop"]) {
    root.addEventListener(type, () => (untouched = false), { capture: true });
  }
  onLanguageChange(root, () => {
    area("rolls-heading").textContent = say("Page.Rolls");
    if (untouched) open(firstOpening());
    return followAddress();
  });

  open(firstOpening());
  return followAddress;
}

function firstOpening(): Opening {
  const first = attempt(() => openingOf(firstId()));
  if (first instanceof Refusal) host().tell(explain(first), "error");
  else if (first) return first;
  else if (ASKED) return { design: newTable(), notices: [say("Page.TableNotHere")] };
  return { design: tomb() };
}

function openingOf(id: string): Opening | undefined {
  const saved = savedTable(id);
  if (saved?.locked) throw saved.locked;
  return saved?.design && { design: saved.design, saved };
}
