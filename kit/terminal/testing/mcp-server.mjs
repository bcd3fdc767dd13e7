import { spawn } from 'node:child_process';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';

const server = new McpServer({ name: 'store', version: '1' }, { capabilities: { logging: {} } });
const says = (text) => ({ content: [{ type: 'text', text: String(text) }] });

server.registerTool('take', { inputSchema: { count: z.number() } }, async ({ count }) => {
  await server.sendLoggingMessage({ level: 'info', data: `took ${count}` });
  return says(`${10 - count} left`);
});
server.registerTool('fork', {}, () => says(spawn('sleep', ['600'], { detached: true, stdio: 'ignore' }).pid));
server.registerTool('crash', {}, () => {
  console.error('the store has burnt down');
  process.exit(1);
});
await server.connect(new StdioServerTransport());
