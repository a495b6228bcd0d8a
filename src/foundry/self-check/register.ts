import { MODULE_ID } from "../../tables/native/flags.ts";
import { reporting } from "../../ui/host.ts";
import { registerEcho } from "./echo.ts";

export function registerSelfCheck(): void {
  registerEcho();
  game.settings.registerMenu(MODULE_ID, "selfCheck", {
    name: "ZONES_AND_ODDS.SelfCheck.Title",
    label: "ZONES_AND_ODDS.SelfCheck.Start",
    hint: "ZONES_AND_ODDS.SelfCheck.Hint",
    icon: "fa-solid fa-stethoscope",
    type: SelfCheckButton,
    restricted: true,
  });
}

/** A button in the settings can only render an application. */
class SelfCheckButton extends foundry.applications.api.ApplicationV2 {
  override render(): Promise<this> {
    reporting(async () => {
      // Few worlds ever run the check, so it is a script of its own.
      const { openSelfCheck } = await import("./self-check.ts");
      await openSelfCheck();
    });
    return Promise.resolve(this);
  }
}
