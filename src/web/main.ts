import Handlebars from "handlebars";
import { cached } from "../tables/cached.ts";
import { host, reporting, setHost } from "../ui/host.ts";
import { languageChanged } from "../ui/old-panel.ts";
import { closest } from "../ui/events.ts";
import { patch } from "../ui/old-patch.ts";
import { explain, say } from "../ui/words.ts";
import { fragmentKind } from "./address.ts";
import { calculatorTab } from "./calculator-tab.ts";
import { firstLanguage, languageChoices, rememberLanguage, speak } from "./language.ts";
import { clearErrors, pageHost } from "./page-host.ts";
import { poolTab } from "./pool-tab.ts";
import { tablesTab } from "./tables-tab.ts";
import { compileTemplates, render } from "../ui/templates.ts";

import.meta.glob("../../styles/base.css", { eager: true });
import.meta.glob("./page.css", { eager: true });
import.meta.glob(["../../styles/*.css", "!**/base.css"], { eager: true });

/** Each builds its tab, and gives what brings it in line with the address. */
const TABS: Readonly<Record<string, (root: HTMLElement) => () => unknown>> = {
  tables: tablesTab,
  calculator: calculatorTab,
  pool: poolTab,
};

/** The tab for each kind of fragment that is not a tab's name. */
const LINKS = new Map([
  ["", "tables"],
  ["table", "tables"],
  ["odds", "calculator"],
]);

const started = new Map<string, () => unknown>();

/** A tab is built when it is first shown, and then keeps what was typed into it. */
function showTab(): void {
  clearErrors();
  const asked = LINKS.get(fragmentKind()) ?? fragmentKind();
  const shown = Object.hasOwn(TABS, asked) ? asked : "tables";
  if (shown !== asked) host().tell(say("Page.UnknownAddress"), "error");
  for (const [name, start] of Object.entries(TABS)) {
    const root = document.querySelector<HTMLElement>(`[data-tab-page="${name}"]`);
    if (!root) continue;
    root.hidden = name !== shown;
    if (name === shown) reporting(() => cached(started, name, () => start(root))());
  }
  markTab();
}

function markTab(): void {
  const shown = document.querySelector<HTMLElement>("[data-tab-page]:not([hidden])");
  for (const link of document.querySelectorAll<HTMLAnchorElement>("header nav a")) {
    link.ariaCurrent = link.hash === `#${shown?.dataset.tabPage ?? ""}` ? "page" : null;
  }
}

const masthead = () => ({
  tabs: Object.keys(TABS).map((name) => ({ name, label: say(`Page.Tab.${name}`) })),
  languages: languageChoices(),
});

/** Nothing is built afresh, so whatever was typed stays. */
async function changeLanguage(lang: string): Promise<void> {
  try {
    if (!(await speak(lang))) return;
    rememberLanguage(lang);
    clearErrors();
    languageChanged(document);
  } finally {
    const header = document.querySelector("header");
    if (header) patch(header, render("web/masthead", masthead()), false);
    markTab();
  }
}

setHost(pageHost);
compileTemplates(Handlebars);
const notLoaded = await speak(firstLanguage()).then(
  () => undefined,
  (error: unknown) => error,
);
document.title = say("Title");
document.body.innerHTML = render("web/page", masthead());
addEventListener("change", (event) => {
  const choice = closest(event, "#zo-language") as HTMLSelectElement | null;
  if (choice) reporting(() => changeLanguage(choice.value));
});
// Going back fires no `hashchange` where the query differs too.
addEventListener("popstate", showTab);
addEventListener("click", (event) => {
  // The same question would stand in the history twice, and Back would seem to do nothing.
  if (closest(event, 'nav [href="#calculator"][aria-current]')) event.preventDefault();
});
showTab();
if (notLoaded) host().tell(explain(notLoaded), "error");
