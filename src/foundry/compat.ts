/** Everything that differs between Foundry v13 and v14. */

import type { RollMode } from "../tables/play/privacy.ts";

function isV13(): boolean {
  return game.release.generation < 14;
}

/** The mode that a caller has `given`, or else the one that this user has chosen beside the chat box. */
export function userRollMode(given?: string): RollMode {
  const own = game.settings.get("core", isV13() ? "rollMode" : "messageMode");
  const chosen = given && given !== "roll" ? given : own;
  const secret = (["gm", "blind", "self"] as const).find(
    (mode) => chosen === mode || chosen === `${mode}roll`,
  );
  // v14's "in character" is public too.
  return secret ?? "public";
}

interface Readers {
  whisper?: string[];
  blind?: boolean;
}

/** For a message's data, since `ChatMessage.create` does not apply a mode by itself. */
export function readersOf(mode: RollMode): Readers {
  const readers = {};
  if (isV13()) ChatMessage.applyRollMode(readers, `${mode}roll`);
  else (ChatMessage as unknown as ChatMessageV14).applyMode(readers, mode);
  return readers;
}

interface ChatMessageV14 {
  applyMode(data: Readers, mode: RollMode): void;
}

/** The browser window that the user is in. v14 can detach windows, and gives each of those an id. */
export function focusedWindow(): Window & { readonly id?: string } {
  if (isV13()) return window;
  return (foundry.applications as unknown as ApplicationsV14).detached.focused ?? window;
}

interface ApplicationsV14 {
  readonly detached: { readonly focused: Window | null };
}

/** For a token's data: the floor of the level that the user is looking at. v13 has no levels. */
export function viewedLevel(): object {
  const { level } = canvas as CanvasV14;
  return level ? { level: level.id, elevation: level.elevation.base } : {};
}

interface CanvasV14 {
  readonly level?: { readonly id: string; readonly elevation: { readonly base: number } };
}

export interface MenuEntry {
  readonly label: string;
  /** Font Awesome's class names. */
  readonly icon: string;
  readonly visible: (row: HTMLElement) => boolean;
  readonly run: (row: HTMLElement) => void;
}

/** v14 warns about v13's names, so an entry has one set or the other. */
export function contextMenuEntry({ label, icon: classes, visible, run }: MenuEntry): object {
  const icon = `<i class="${classes}"></i>`;
  if (isV13()) return { name: label, icon, condition: visible, callback: run };
  const onClick = (_event: Event, row: HTMLElement) => {
    run(row);
  };
  return { label, icon, visible, onClick };
}

/**
 * What was typed in the chat box. v14 sends it as HTML paragraphs; v13 and macros send plain text,
 * in which `3d6<=9` holds no tag.
 */
export function typedText(message: string): string {
  if (!/^\s*<p[\s>]/i.test(message)) return message.trim();
  const lines = message.replace(/<br\b[^>]*>|<\/p>/gi, "\n");
  const { body } = new DOMParser().parseFromString(lines, "text/html");
  return body.textContent.replaceAll("\u00a0", " ").trim();
}
