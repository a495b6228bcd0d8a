/** What `cache` holds under `key`, made on first use. */
export function cached<Key, Value>(
  cache: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => NoInfer<Value>,
): Value {
  let value = cache.get(key);
  if (value === undefined) cache.set(key, (value = make()));
  return value;
}

export function sameItems(a: readonly unknown[] | undefined, b: readonly unknown[]): boolean {
  return a?.length === b.length && b.every((item, i) => item === a[i]);
}

/** A cache of one value, which is made again when one of its `inputs` is another. */
export function lastValue<Value>(): (inputs: readonly unknown[], make: () => Value) => Value {
  let last: { inputs: readonly unknown[]; value: Value } | undefined;
  return (inputs, make) => {
    if (!last || !sameItems(last.inputs, inputs)) last = { inputs, value: make() };
    return last.value;
  };
}
