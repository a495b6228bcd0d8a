import { Refusal } from "../../refusal.ts";
import type { Card } from "../../tables/play/card.ts";
import { host } from "../../ui/host.ts";
import type { Panel } from "../../ui/screen.ts";
import { changed, watch } from "../../ui/table-card/changes.ts";
import { say } from "../../ui/words.ts";
import { findsOn } from "../play/finds.ts";
import { recordOf } from "../play/record.ts";
import {
  actorOrItem,
  add,
  addedBy,
  howMuchIsGone,
  joinCombat,
  takeBack,
  type Added,
} from "./add.ts";

declare module "../../ui/templates.ts" {
  interface Views {
    "finds/lines": { lines: Line[]; give: string; scene?: string };
  }
}

interface Line {
  uuid: string;
  /** Missing if its document has been deleted. */
  name?: string;
  isActor: boolean;
  count: number;
  added?: Added;
  summary?: string;
}

/** A card is made afresh whenever a line is added. The key has the rolled count, so a reroll wins. */
const typedCounts = new Map<string, number>();

export function watchCanvas(): void {
  const tell = () => {
    changed("canvas");
  };
  Hooks.on("controlToken", tell);
  Hooks.on("canvasReady", tell);
}

/** For a GM, a line for each of a card's actors and items, as `cardPanel` takes its panels. */
export async function findsPanel(message: ChatMessage, card?: Card): Promise<Panel["panels"]> {
  if (!game.user.isGM) return undefined;
  const done = addedBy(message);
  const rolled = recordOf(message)?.undone ? [] : findsOn(message, card);
  // What was added keeps its line, though a reroll or an Undo has taken it off the card.
  const counts = new Map([...rolled, ...done].map(({ uuid, count }) => [uuid, count]));
  if (counts.size === 0) return undefined;
  const keyOf = (uuid: string) => [message.id, uuid, counts.get(uuid)].join();
  const lines = await Promise.all(
    [...counts].map(async ([uuid, count]) => {
      const source = await actorOrItem(uuid);
      const added = done.find((each) => each.uuid === uuid);
      return {
        uuid,
        name: source?.name,
        isActor: source instanceof Actor,
        count: typedCounts.get(keyOf(uuid)) ?? count,
        added,
        summary: added && say("Finds.Added", added),
      };
    }),
  );
  const lineOf = ({ dataset }: HTMLElement) => lines[Number(dataset.line)] as Line;
  const finds: Panel = {
    template: "finds/lines",
    view() {
      const name = selectedActor()?.name;
      return {
        lines,
        give: say(name ? "Finds.GiveTo" : "Finds.Give", { name }),
        scene: canvas.scene?.uuid,
      };
    },
    attach(screen) {
      watch(screen.root, ["canvas"], () => {
        screen.update();
      });
    },
    fields: {
      count(field) {
        const line = lineOf(field);
        line.count = Number(field.value);
        typedCounts.set(keyOf(line.uuid), line.count);
      },
    },
    actions: {
      // One action, so that the button keeps the focus, and a double click does not undo itself.
      addOrTakeBack(button) {
        const { uuid, count, isActor, added } = lineOf(button);
        if (added) return askToTakeBack(message, added);
        const holder = isActor ? canvas.scene : selectedActor();
        if (!holder) throw new Refusal(isActor ? "noScene" : "noReceiver");
        return add(message, uuid, count, holder);
      },
      joinCombat: (button) => joinCombat(message, lineOf(button).added as Added),
    },
  };
  return { finds };
}

/** It asks, since the button stands where Place did, and what it deletes may be out of sight. */
async function askToTakeBack(message: ChatMessage, added: Added): Promise<void> {
  const gone = await howMuchIsGone(message, added);
  const notes = { none: [], some: [say("Finds.SomeGone")], all: [say("Finds.AllGone")] };
  const answer = await host().ask({
    title: say("Finds.TakeBack"),
    text: [say("Finds.Remove", added), ...notes[gone]].join("\n"),
    answers: { takeBack: say("Finds.TakeBack"), keep: say("Cancel") },
  });
  if (answer === "takeBack") await takeBack(message, added);
}

function selectedActor() {
  const [token, another] = canvas.tokens?.controlled ?? [];
  return another ? undefined : token?.actor;
}
