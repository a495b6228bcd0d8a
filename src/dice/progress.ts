/**
 * How far a long count has come. Only the worker listens, so the counting code need not pass a
 * callback down through every call.
 */
let listener: ((done: number) => void) | undefined;
let start = 0;
let length = 1;

export function onProgress(listen: typeof listener): void {
  listener = listen;
}

/** `done` runs from 0 to 1, within the innermost `stage`. */
export function progress(done: number): void {
  listener?.(start + length * done);
}

/** Runs the part of the work that lies between the shares `from` and `to` of it. */
export function stage<Result>(from: number, to: number, work: () => Result): Result {
  if (!listener) return work();
  const outer = { start, length };
  progress(from);
  start += length * from;
  length *= to - from;
  try {
    return work();
  } finally {
    start = outer.start;
    length = outer.length;
  }
}
