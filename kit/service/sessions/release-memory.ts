/** V8 would keep the heap that a burst of sessions has grown. The inspector is used in this process, and opens no port. */
export async function releaseMemory(): Promise<void> {
  const inspector = new (await import('node:inspector/promises')).Session();
  inspector.connect();
  await inspector.post('HeapProfiler.collectGarbage');
  // Not from within the inspector's own callback.
  setImmediate(() => inspector.disconnect());
}
