import { Console } from 'node:console';
import { needPeers } from '../../agent/peers.ts';
import { describeProject } from '../../agent/sources/project.ts';
import { manifest } from '../manifest.ts';
import { type FlowFlags, newFlowOptions, withVenue } from './setting.ts';

export async function mcp(flags: FlowFlags): Promise<void> {
  needPeers('The MCP server', ['@modelcontextprotocol/sdk']);
  // A hook's console.log would break the protocol.
  Object.assign(console, new Console(process.stderr));
  const { serveMcp } = await import('../../agent/mcp.ts');
  const options = newFlowOptions(flags);
  const notes = describeProject(process.cwd(), options.folder);
  await withVenue(flags, {}, (venue) =>
    serveMcp(venue, { ...options, workflow: venue.app.stack?.workflow, notes, version: manifest.version }),
  );
}
