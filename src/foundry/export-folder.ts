import { setPanel } from "../ui/export/set-panel.ts";
import { say, sayCount } from "../ui/words.ts";
import { addFolderMenuEntry } from "./controls.ts";
import { worldPlay } from "./play/host.ts";
import { ownerIdOf } from "./tables/family.ts";
import { openPanel } from "./window.ts";

export function registerFolderExport(): void {
  const icon = "fa-solid fa-file-export";
  addFolderMenuEntry({
    icon,
    label: () => say("Export.Folder"),
    // `worldPlay` loads every table, whoever may observe it.
    visible: () => game.user.isGM,
    run(folder) {
      // A sub-table is made again from its owner's design.
      const uuids = () =>
        [folder, ...folder.getSubfolders(true)]
          .flatMap(({ contents }) => contents)
          .flatMap((table) => (ownerIdOf(table) === undefined ? table.uuid : []));
      const panel = setPanel(worldPlay, () => folder.name, uuids);
      const title = sayCount("Export.FolderTitle", uuids().length, { name: folder.name });
      return openPanel(panel, { title, icon, width: 480, key: folder.uuid });
    },
  });
}
