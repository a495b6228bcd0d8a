import { randomId } from "../../tables/design/ids.ts";
import type { Design, Range } from "../../tables/design/schema.ts";
import { row, tomb } from "../builder/examples.ts";
import { say } from "../words.ts";
import { VIEWS } from "./index.ts";

export function programmeExamples(): Design[] {
  return [mood(), encounters(), ...Object.values(VIEWS).map((view) => view.example())];
}

function mood(): Design {
  const on = (key: string, range: Range) => {
    const moods = say(`Programmes.Example.Mood.${key}.Moods`).split(/\s*,\s*/);
    return row({ text: say(`Programmes.Example.Mood.${key}.Text`), moods }, range);
  };
  const zones = [
    on("hostile", [2, 4]),
    on("wary", [5, 5]),
    on("neutral", [6, 8]),
    on("friendly", [9, 9]),
    on("warm", [10, 12]),
  ];
  return { id: randomId(), name: say("Programmes.Example.Mood.Name"), formula: "2d6", zones };
}

function encounters(): Design {
  const encounter = { text: say("Programmes.Example.Encounters.Encounter"), table: tomb() };
  const zones = [
    { ...row(encounter, [2, 3], [11, 12]), asked: 17 },
    { ...row({ text: say("Table.Nothing") }, [4, 10]), asked: 83 },
  ];
  return { id: randomId(), name: say("Programmes.Example.Encounters.Name"), formula: "2d6", zones };
}
