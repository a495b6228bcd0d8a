// Foundry throws for a malformed UUID. To us that is one more broken link, since a message or a
// table may hold any text in the place of one.

export function loadDocument(uuid: string): Promise<unknown> {
  return fromUuid(uuid).catch(() => null);
}

/** For a compendium's document that is not loaded, this is its entry in the index. */
export function documentOrEntry(uuid: string): unknown {
  try {
    return fromUuidSync(uuid, { strict: false });
  } catch {
    return null;
  }
}
