import { MODULE_ID } from "../../tables/native/flags.ts";
import { host } from "../../ui/host.ts";
import type { Panel, Screen } from "../../ui/screen.ts";
import { say, sayCount } from "../../ui/words.ts";
import { openPanel } from "../window.ts";
import { runSelfCheck, type Result } from "./run.ts";

declare module "../../ui/templates.ts" {
  interface Views {
    "self-check/report": SelfCheckState;
  }
}

interface SelfCheckState {
  progress: number;
  report?: ReturnType<typeof reportOf>;
}

/** Two runs at once would remove each other's documents. */
let isRunning = false;

export async function openSelfCheck(): Promise<void> {
  if (isRunning) return;
  isRunning = true;
  try {
    const title = say("SelfCheck.Title");
    const answers = { start: say("SelfCheck.Start"), cancel: say("Cancel") };
    const answer = await host().ask({ title, text: say("SelfCheck.Question"), answers });
    if (answer === "start") await runInWindow(title);
  } finally {
    isRunning = false;
  }
}

async function runInWindow(title: string): Promise<void> {
  const state: SelfCheckState = { progress: 0 };
  let screen: Screen | undefined;
  const panel: Panel = {
    template: "self-check/report",
    view: () => state,
    actions: {
      async copy() {
        await host().copy(state.report?.text ?? "");
        host().tell(say("SelfCheck.Copied"));
      },
    },
    attach: (shown) => (screen = shown),
  };
  const icon = "fa-solid fa-stethoscope";
  await openPanel(panel, { className: "zo-self-check", title, icon, width: 680 });
  const results = await runSelfCheck((done) => {
    state.progress = done;
    screen?.update();
  });
  state.report = reportOf(results);
  screen?.focus("button");
}

const WORST_FIRST = ["failed", "harmless", "untried", "held"];

function reportOf(results: readonly Result[]) {
  const failed = results.filter(({ verdict }) => verdict === "failed").length;
  const summary = failed ? sayCount("SelfCheck.Failed", failed) : say("SelfCheck.Passed");
  const lines = results
    .toSorted((a, b) => WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict))
    .map(({ id, verdict, detail }) => {
      const line = say(`SelfCheck.Line.${verdict}`, { id, belief: say(`SelfCheck.Belief.${id}`) });
      return detail ? `${line}\n    ${detail}` : line;
    });
  return { failed, summary, text: [summary, versions(), "", ...lines].join("\n") };
}

/** Versions only: nothing of the world or its users. */
function versions(): string {
  const others = game.modules.filter(({ id, active }) => active && id !== MODULE_ID);
  const packages = [game.modules.get(MODULE_ID), game.system, ...others];
  const named = packages.map(({ id, version }) => `${id} ${version}`);
  return [`Foundry ${game.version}`, ...named].join(", ");
}
