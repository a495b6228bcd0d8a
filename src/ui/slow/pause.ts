/** Half a frame. */
const SLICE_MS = 8;

let pausedAt = 0;

/** For each round of a long loop: after a slice of work, it gives the page a turn. */
export async function pauseIfBusy(): Promise<void> {
  if (performance.now() - pausedAt < SLICE_MS) return;
  // A timer would wait a second or more in a tab that is in the background.
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  await new Promise((resolve) => (port1.onmessage = resolve));
  port1.close();
  pausedAt = performance.now();
}
