/** A browser that forbids storage throws on the very first look at it. */
export function storage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

/** What follows `prefix` in each stored key that has it. */
export function storedIds(prefix: string): string[] {
  return Object.keys(storage() ?? {})
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length));
}

/** For a convenience, which is not worth an error if the storage is full. */
export function remember(key: string, text: string): void {
  try {
    storage()?.setItem(key, text);
  } catch {
    // It still holds until the page is closed.
  }
}
