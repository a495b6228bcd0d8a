import { MODULE_ID } from "../../tables/native/flags.ts";
import { reporting } from "../../ui/host.ts";
import { say } from "../../ui/words.ts";
import { onCommand } from "../commands.ts";
import { addSidebarButton } from "../controls.ts";
import { postOdds } from "./answer.ts";
import { openCalculator } from "./calculator.ts";
import { registerEnricher } from "./enricher.ts";
import { withExample } from "./example.ts";

const ICON = "fa-solid fa-percent";

export function registerOdds(): void {
  registerEnricher();
  onCommand("odds", (text) =>
    text ? withExample("Odds.Example", () => postOdds(text)) : openCalculator(),
  );
  const label = () => say("Calculator.Title");
  addSidebarButton({ name: "calculator", label, icon: ICON, run: openCalculator });
  addTokenTool();
}

/** Players seldom open the Roll Tables sidebar, but the token tools are always before them. */
function addTokenTool(): void {
  const name = `${MODULE_ID}-calculator`;
  Hooks.on("getSceneControlButtons", ({ tokens }) => {
    if (!tokens) return;
    tokens.tools[name] = {
      name,
      title: "ZONES_AND_ODDS.Calculator.Title",
      icon: ICON,
      order: Object.keys(tokens.tools).length + 1,
      button: true,
      onChange() {
        reporting(openCalculator);
      },
    };
  });
}
