import { asProcedure } from "../../tables/design/as-procedure.ts";
import { textsOf, unescaped } from "../../tables/design/calls.ts";
import { outcomesOf } from "../../tables/design/outcomes.ts";
import type { Design, Outcome } from "../../tables/design/schema.ts";
import { host } from "../host.ts";
import { number } from "../numbers.ts";
import { say } from "../words.ts";
import { withAside } from "./aside.ts";
import { howRead } from "./chips.ts";
import type { Editor } from "./editor.ts";
import { asPlainTable, readTyped } from "./procedure.ts";

const MOST_LISTED = 8;

/** How a plain table's outcome would be read if the table were a procedure, where that differs. */
export function changeIn(outcome: Outcome, design: Design): string | undefined {
  const context = { design: { ...design, procedure: true }, situation: {} };
  const read = { ...outcome, ...readTyped(outcome.text, context.design) };
  const changes = howRead(read, context);
  if (textsOf(read).some((text) => unescaped(text) !== text)) {
    changes.push(say("Builder.Procedure.Backslash"));
  }
  if (changes.length === 0) return undefined;
  return say("Builder.Procedure.Change", { outcome: outcome.text, changes: changes.join(" · ") });
}

/** Switches tags, calls and dice off, and keeps aside what only a procedure has. */
export function endProcedure(design: Design): Design {
  const { switches, always, calls } = design;
  const part = (switches ?? always ?? calls) ? { always } : undefined;
  return asPlainTable(withAside(design, "procedure", part));
}

function withLinesBack(design: Design): Design {
  const { switches, always, calls } = design.aside?.procedure ?? design;
  return withAside({ ...design, switches, always, calls }, "procedure");
}

/** Switches tags, calls and dice on, after a look at what that changes. */
export async function offerProcedure(editor: Editor): Promise<void> {
  const design = withLinesBack(editor.design);
  const changes = outcomesOf(design).flatMap((each) => changeIn(each, design) ?? []);
  const more = changes.length - MOST_LISTED;
  const answer =
    changes.length === 0
      ? "read"
      : await host().ask({
          title: say("Builder.Procedure.Title"),
          text: [
            say("Builder.Procedure.Text"),
            ...changes.slice(0, MOST_LISTED),
            ...(more > 0 ? [say("Builder.More", { count: number(more) })] : []),
          ].join("\n"),
          answers: {
            read: say("Builder.Procedure.Read"),
            keep: say("Builder.Procedure.Keep"),
            cancel: say("Cancel"),
          },
        });
  if (answer !== "read" && answer !== "keep") return;
  editor.change(
    asProcedure(withLinesBack(editor.design), answer === "keep"),
    "Builder.Step.Procedure",
  );
}
