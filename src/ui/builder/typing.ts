import { randomId } from "../../tables/design/ids.ts";
import { quoteOutcome } from "../../tables/design/outcome-list.ts";
import { nameKey } from "../../tables/design/tags.ts";
import { reporting } from "../host.ts";
import { onActions } from "../old-panel.ts";
import { closest } from "../events.ts";
import { say } from "../words.ts";
import { offerCompletions } from "./completion-list.ts";
import { completionsAt } from "./completions.ts";
import type { Form } from "./form.ts";
import { withZone, zoneOf } from "./places.ts";
import {
  readTyped,
  splitLines,
  switchLines,
  typedText,
  withAlways,
  withSwitches,
} from "./procedure.ts";
import { offerProcedure } from "./procedure-question.ts";
import type { Editor } from "./section.ts";

/** The form's own fields, and the buttons that rewrite them. */
export function listenToTyping(root: HTMLElement, editor: Editor, form: Form): void {
  const focus = (name: string) => {
    const field = root.querySelector<HTMLTextAreaElement>(`[data-types=${name}]`);
    field?.focus();
    field?.setSelectionRange(field.value.length, field.value.length);
  };

  const typeInZone = (field: HTMLTextAreaElement) => {
    const zone = zoneOf(field);
    const typed = field.value;
    const { design } = editor;
    const before = splitLines(form.fields.textOf(design.zones[zone], design));
    editor.change(form.fields.type(design, zone, typed));
    const { rest, when, always } = splitLines(typed);
    if (
      !design.procedure ||
      when.length + always.length <= before.when.length + before.always.length
    )
      return;
    // These lines have fields of their own. Undo leaves one in the zone, as an outcome.
    const moved = form.fields.type(editor.design, zone, rest);
    const calls = [moved.always ?? [], always].flat().filter(Boolean).join(", ");
    form.showsLines = true;
    const lines = [switchLines(moved), ...when].filter((line, i) => line || i > 0).join("\n");
    editor.replace(withAlways(withSwitches(moved, lines), calls), say("Builder.Step.Line"));
    const next = root.querySelector<HTMLTextAreaElement>("[data-types=when]");
    if (next) next.value = lines;
    focus(when.length > 0 ? "when" : "always");
  };

  root.addEventListener("input", (event) => {
    const field = closest(event, "[data-types]") as HTMLTextAreaElement | null;
    if (!field) return;
    reporting(() => {
      const { design } = editor;
      const { value, dataset } = field;
      if (dataset.types === "name") editor.change({ ...design, name: value.trim() });
      else if (dataset.types === "zone") typeInZone(field);
      else {
        form.showsLines = true;
        editor.change((dataset.types === "when" ? withSwitches : withAlways)(design, value));
      }
    });
  });

  offerCompletions(root, `${form.id}-offers`, ({ value, selectionStart, dataset }) => {
    const { design, store, called } = editor;
    if (!design.procedure) return [];
    return completionsAt(value, selectionStart, {
      tables: () =>
        [...store.tables(design), ...called.unsaved(design), design].flatMap(
          ({ name }) => name || [],
        ),
      values: dataset.types === "zone" ? (design.switches ?? []).flat() : undefined,
    });
  });

  onActions(root, {
    "builder-nothing": retyping(() => say("Table.Nothing")),
    "builder-join": retyping(quoteOutcome),
    "builder-procedure": () => offerProcedure(editor),
    "builder-declare": ({ dataset: { name = "" } }) => {
      const lines = [switchLines(editor.design), name].filter(Boolean).join(", ");
      editor.replace(withSwitches(editor.design, lines), say("Builder.Step.Declare"));
      focus("when");
    },
    "builder-renew": (button) => {
      const { design } = editor;
      const zone = zoneOf(button);
      const outcomes = design.zones[zone]?.outcomes.map((outcome) =>
        outcome.id === button.dataset.name
          ? { id: randomId(), ...readTyped(typedText(outcome, design), design) }
          : outcome,
      );
      editor.replace(withZone(design, zone, { outcomes }), say("Builder.Step.Renew"));
      root.querySelector<HTMLElement>(`#${form.id}-zone-${zone}`)?.focus();
    },
    "builder-unbind": ({ dataset: { name = "" } }) => {
      const calls = editor.design.calls?.filter((call) => nameKey(call.name) !== nameKey(name));
      editor.replace({ ...editor.design, calls }, say("Builder.Step.Unlink"));
    },
  });
}

/** An action that rewrites the field beside its button, as if the user had typed it. */
function retyping(text: (typed: string) => string): (button: HTMLElement) => void {
  return (button) => {
    const field = button.closest(".zo-zone")?.querySelector("textarea");
    if (!field) return;
    field.value = text(field.value.trim());
    field.focus();
    field.dispatchEvent(new Event("input", { bubbles: true }));
  };
}
