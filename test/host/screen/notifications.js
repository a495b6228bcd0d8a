import { cleanHTML, element, escapeHTML } from "../core/html.js";
import { i18n } from "../core/i18n.js";
import { onlyKnown, strict } from "../core/strict.js";

/** Every notification so far, as `{ type, text }`. */
export const notified = [];

/** The message is HTML; only the values of `format` are escaped. (T: client/applications/ui/notifications) */
function notify(message, type = "info", options = {}) {
  onlyKnown("a notification", options, ["format", "localize", "permanent", "console"]);
  let html = options.localize ? i18n.localize(message) : String(message);
  if (options.format) {
    const escaped = Object.entries(options.format).map(([key, value]) => [key, escapeHTML(value)]);
    html = i18n.format(message, Object.fromEntries(escaped));
  }
  const shown = element(`<p class="notification ${type}">${cleanHTML(html)}</p>`);
  document.getElementById("notifications").append(shown);
  notified.push({ type, text: shown.textContent });
  if (!options.permanent) setTimeout(() => shown.remove(), 5000);
}

export const notifications = strict("ui.notifications", {
  info: (message, options) => notify(message, "info", options),
  warn: (message, options) => notify(message, "warning", options),
  error: (message, options) => notify(message, "error", options),
});
