import { randomId } from "../../../tables/design/ids.ts";
import type { Range } from "../../../tables/design/schema.ts";
import type { Leg } from "../../../tables/programmes/journey/journey.ts";
import { row } from "../../builder/examples.ts";
import { number } from "../../numbers.ts";
import { render } from "../../templates.ts";
import { say, sayCount } from "../../words.ts";
import type { ProgrammeView } from "../programme-view.ts";
import { journeyTab } from "./tab.ts";

declare module "../../templates.ts" {
  interface Views {
    "programmes/journey/card": ReturnType<typeof cardView>;
    "programmes/journey/road": Pick<ReturnType<typeof cardView>, "track">;
  }
}

/** Past this, a track's notches would run together. */
const MOST_NOTCHES = 30;

export const journeyView: ProgrammeView<"journey"> = {
  title: "Programmes.Journey.Title",
  tab: journeyTab,
  example() {
    const day = (key: string, steps: number, ...ranges: Range[]) =>
      row({ text: say(`Programmes.Example.Voyage.${key}`), steps }, ...ranges);
    const zones = [
      day("gale", -2, [2, 2]),
      day("current", -1, [3, 3]),
      day("calm", 0, [4, 4], [10, 10]),
      day("steady", 1, [5, 9]),
      day("following", 2, [11, 11]),
      day("flying", 3, [12, 12]),
    ];
    const name = say("Programmes.Example.Voyage.Name");
    return { id: randomId(), name, formula: "2d6", zones, journey: { distance: 6 } };
  },
  card(leg) {
    const view = cardView(leg);
    return { foot: render("programmes/journey/card", view), state: view.arrival || view.progress };
  },
  status: ({ distance }, { progress = 0, rolls = 0 }) =>
    distance !== null && progress >= distance
      ? sayCount("Card.Arrived", rolls)
      : progressInWords(progress, distance),
  picture: ({ distance }, { progress: to = 0, rolls = 0 }) =>
    render("programmes/journey/road", cardView({ from: to, to, steps: 0, distance, rolls })),
  print: ({ distance }) => ({
    lines: distance === null ? [] : [sayCount("Programmes.Journey.Print", distance)],
  }),
  printOutcome: ({ steps = 0 }) => stepsInWords(steps),
};

function cardView({ from, to, steps, distance, rolls }: Leg) {
  const arrived = distance !== null && to >= distance;
  const share = (progress: number) =>
    Math.round(Math.min(1, progress / (distance ?? 1)) * 1e3) / 10;
  const stuck = arrived ? "Card.AlreadyThere" : steps < 0 ? "Card.StillAtStart" : "Card.NoHeadway";
  return {
    move: stepsInWords(to - from) ?? say(stuck),
    progress: progressInWords(to, distance),
    arrival: arrived && from !== to && sayCount("Card.Arrived", rolls),
    track: distance !== null && {
      held: share(Math.min(from, to)),
      moved: share(Math.abs(to - from)),
      back: to < from,
      notches: Array.from({ length: distance <= MOST_NOTCHES ? distance : 0 }, (_, i) => i),
    },
  };
}

function stepsInWords(steps: number): string | undefined {
  if (steps === 0) return undefined;
  return steps > 0 ? sayCount("Card.Forward", steps) : sayCount("Card.Back", -steps);
}

function progressInWords(progress: number, distance: number | null): string {
  if (distance === null) return sayCount("Card.FromStart", progress);
  return say("Card.Progress", { progress: number(Math.min(progress, distance)), distance });
}
