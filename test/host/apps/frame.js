import { button, element, escapeHTML } from "../core/html.js";
import { i18n } from "../core/i18n.js";
import { showMenu } from "./menu.js";

/** (API: ApplicationHeaderControlsEntry) */
function controlsMenu(app, opener) {
  const shown = ({ visible = true }) =>
    typeof visible === "function" ? visible.call(app) : visible;
  const items = app
    .headerControls()
    .filter(shown)
    .map(({ label, action, onClick }) => ({
      label: i18n.localize(label),
      choose: (event) => (onClick ?? app.options.actions[action]).call(app, event),
    }));
  showMenu(opener, items);
}

/** A window takes no focus when it opens. (T: client/applications/api/application, `_renderFrame`) */
export function buildFrame(app) {
  const { tag, classes, actions, window: options } = app.options;
  const frame = element(`<${tag} id="${app.id}" class="application ${classes.join(" ")}">
    <div class="window-header"><h1 class="window-title">${escapeHTML(app.title)}</h1></div>
    <section class="window-content"></section></${tag}>`);
  const [header, content] = frame.children;
  content.classList.add(...options.contentClasses);
  const control = (sign, label, action, onClick) => {
    const made = Object.assign(button(sign, onClick), { ariaLabel: label });
    made.className = "header-control";
    made.dataset.action = action;
    header.append(made);
  };
  if (app.headerControls().length > 0) {
    const toggle = (event) => controlsMenu(app, event.currentTarget);
    control("⋮", "Toggle Controls", "toggleControls", toggle);
  }
  control("×", "Close Window", "close", () => app.close());
  frame.addEventListener("pointerdown", () => app.bringToFront());
  frame.addEventListener("click", (event) => {
    const target = event.target.closest("[data-action]");
    actions[target?.dataset.action]?.call(app, event, target);
  });
  return { element: frame, content, title: header.firstElementChild };
}

/** A window is centred once. One that grows runs off the screen until it is placed again. */
export function place(frame, position) {
  const size = (value) => (typeof value === "number" ? `${value}px` : "");
  Object.assign(frame.style, { width: size(position.width), height: size(position.height) });
  const { innerWidth, innerHeight } = frame.ownerDocument.defaultView;
  const within = (room, wanted = room / 2) => Math.max(0, Math.min(wanted, room));
  position.left = within(innerWidth - frame.offsetWidth, position.left);
  position.top = within(innerHeight - frame.offsetHeight, position.top);
  Object.assign(frame.style, { left: size(position.left), top: size(position.top) });
}
