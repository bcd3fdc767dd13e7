/** An option for Node that has it report another version or platform. Its children tell the truth. */
export function posingAs({ node = process.versions.node, platform = process.platform }) {
  const code = `Object.defineProperty(process.versions, 'node', { value: '${node}' });
    Object.defineProperty(process, 'platform', { value: '${platform}' });`;
  return `--import=data:text/javascript,${encodeURIComponent(code)}`;
}
