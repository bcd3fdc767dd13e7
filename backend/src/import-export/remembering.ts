/** Remembers what `compute` gave for each key. A large file names the same few places over and over. */
export function remembering<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    const value = known.get(key);
    if (value !== undefined || known.has(key)) return value as Value;
    return known.set(key, compute(key)).get(key) as Value;
  };
}
