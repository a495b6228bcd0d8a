import { MODULE_ID } from "../../tables/native/flags.ts";
import { host, reporting } from "../../ui/host.ts";
import { onActions, type Panel } from "../../ui/old-panel.ts";
import { say, sayCount } from "../../ui/words.ts";
import { runSelfCheck, type Result } from "./run.ts";

const WORST_FIRST = ["failed", "harmless", "untried", "held"] as const;

/** Runs the check as soon as it is shown, and then shows the report. */
export function selfCheckPanel(onDone: () => void): Panel {
  let view: object = { done: 0, of: 1 };
  let report = "";
  return {
    className: "zo-self-check",
    parts: ["self-check/report"],
    context: () => view,
    attach(root, redraw) {
      onActions(root, {
        async copy() {
          await host().copy(report);
          host().tell(say("SelfCheck.Copied"));
        },
      });
      reporting(async () => {
        const results = await runSelfCheck((done, of) => {
          view = { done, of };
          redraw();
        }).finally(onDone);
        const failed = results.filter(({ verdict }) => verdict === "failed").length;
        const summary = failed ? sayCount("SelfCheck.Failed", failed) : say("SelfCheck.Passed");
        report = [summary, versions(), "", ...lines(results)].join("\n");
        view = { summary, failed, report };
        redraw();
        root.querySelector("button")?.focus();
      });
    },
  };
}

/** Versions only: nothing of the world or its users. */
function versions(): string {
  const named = ({ id, version }: { id: string; version: string }) => `${id} ${version}`;
  const others = game.modules.filter(({ id, active }) => active && id !== MODULE_ID);
  const packages = [game.modules.get(MODULE_ID), game.system, ...others];
  return [`Foundry ${game.version}`, ...packages.map(named)].join(", ");
}

function lines(results: readonly Result[]): string[] {
  return WORST_FIRST.flatMap((wanted) =>
    results
      .filter(({ verdict }) => verdict === wanted)
      .flatMap(({ id, verdict, detail }) => [
        say(`SelfCheck.Line.${verdict}`, { id, belief: say(`SelfCheck.Belief.${id}`) }),
        ...(detail ? [`    ${detail}`] : []),
      ]),
  );
}
