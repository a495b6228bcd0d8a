import { joined } from "../core/connection.js";
import { Hooks } from "../core/hooks.js";
import { button } from "../core/html.js";
import { onlyKnown, strict } from "../core/strict.js";
import { changes } from "../documents/writes.js";

export function renderHotbar() {
  const macros = Object.values(game.user.hotbar).flatMap((id) => game.macros.get(id) ?? []);
  const slots = macros.map((macro) => button(macro.name, () => macro.execute()));
  document.getElementById("hotbar").replaceChildren(...slots);
}

for (const type of ["User", "Macro"]) changes.addEventListener(type, renderHotbar);

/** Controls and their tools are records by name. (T: client/applications/ui/scene-controls) */
export function renderSceneControls() {
  const controls = { tokens: { name: "tokens", tools: {} } };
  ui.controls = strict("ui.controls", { controls });
  Hooks.callAll("getSceneControlButtons", controls);
  for (const tool of Object.values(controls.tokens.tools)) {
    onlyKnown("a scene tool", tool, ["name", "title", "icon", "order", "button", "onChange"]);
    const shown = button("◆", (event) => tool.onChange(event, true));
    shown.ariaLabel = game.i18n.localize(tool.title);
    document.getElementById("scene-controls").append(shown);
  }
}

/** Nothing is drawn. Before a scene is viewed, it has no stage and no layers. (T: client/canvas/board) */
export const canvas = strict("canvas", {
  scene: null,
  stage: undefined,
  tokens: undefined,
  level: undefined,
});

/** Looks at a point of a scene. v14 shows one of its levels. (T14: client/documents/level) */
export function view(sceneId, pivot, { id = "defaultLevel0000", base = 0 } = {}) {
  Object.assign(canvas, {
    scene: game.scenes.get(sceneId),
    stage: strict("canvas.stage", { pivot }),
    tokens: strict("canvas.tokens", { controlled: [] }),
    level: joined.version >= 14 ? strict("canvas.level", { id, elevation: { base } }) : undefined,
  });
  Hooks.callAll("canvasReady", canvas);
}

/** Selects the tokens with these names, and no others. (T: client/hooks, `controlObject`) */
export function select(...names) {
  const released = canvas.tokens.controlled.splice(0);
  for (const token of released) Hooks.callAll("controlToken", token, false);
  for (const name of names) {
    const document = canvas.scene.tokens.getName(name);
    const token = strict("a token on the canvas", {
      get actor() {
        return document.actor;
      },
    });
    canvas.tokens.controlled.push(token);
    Hooks.callAll("controlToken", token, true);
  }
}
