import { Console } from 'node:console';
import { describeProject, needPeers } from '../../agent/index.ts';
import { readManifest } from '../../common/index.ts';
import { type FlowFlags, newFlowOptions, withRestrictedBrowser } from './setting.ts';

export async function mcp(flags: FlowFlags): Promise<void> {
  needPeers('The MCP server', ['@modelcontextprotocol/sdk']);
  // A hook's console.log would break the protocol.
  Object.assign(console, new Console(process.stderr));
  const server = await import('../../agent/mcp.ts');
  const options = newFlowOptions(flags);
  const notes = describeProject(process.cwd(), options.folder);
  await withRestrictedBrowser(flags, {}, (browser) =>
    server.serveMcp(browser, {
      ...options,
      workflow: browser.app.stack?.workflow,
      notes,
      version: readManifest().version,
    }),
  );
}
