import type { Panel, Screen } from "../../ui/screen.ts";
import { watchTables } from "../tables/watch.ts";
import { openPanel, type WindowOptions } from "../window.ts";

export const AUDIT_ICON = "fa-solid fa-percent";

/** While the window is open, `onChange` hears of every changed table, and an update follows. */
export async function openAuditWindow(
  panel: Panel,
  options: WindowOptions,
  onChange: (uuids: ReadonlySet<string>) => Promise<void>,
): Promise<void> {
  let unwatch: (() => void) | undefined;
  // A panel is not attached if its window is open already.
  const attach = (screen: Screen) => {
    panel.attach?.(screen);
    unwatch = watchTables(async (uuids) => {
      await onChange(uuids);
      screen.update();
    });
  };
  const onClose = () => {
    unwatch?.();
    options.onClose?.();
  };
  await openPanel(
    { ...panel, attach },
    { ...options, className: "zo-audit", icon: AUDIT_ICON, onClose },
  );
}
