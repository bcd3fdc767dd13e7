import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import PQueue from 'p-queue';
import { z } from 'zod';
import {
  deferred,
  ignoreError,
  messageOf,
  needPeers,
  needPlaywright,
  readManifest,
  shortPath,
} from '../common/index.ts';
import type { RestrictedBrowser } from './browser/restricted-browser.ts';
import { NewFlow, type NewFlowOptions } from './drafts/new-flow.ts';
import { textOf } from './loop/history.ts';
import { type AuthoringOptions, newFlowOptions, withRestrictedBrowser } from './options.ts';
import { AUTHOR, describeApp } from './prompts.ts';
import { describeProject } from './sources/project.ts';
import { ToolContext, type ToolResult } from './tool-context.ts';
import { callTool, TOOLS, type Tool, tool } from './tools.ts';

const PROGRESS_MS = 5000;

/** Offers the agent's tools on standard input and output, until the input ends. One flow is written at a time. */
export async function serveMcp(options: AuthoringOptions): Promise<void> {
  needPlaywright('The MCP server', 'ariaSnapshotJSON');
  needPeers('The MCP server', ['@modelcontextprotocol/sdk']);
  const flow = newFlowOptions(options);
  const notes = describeProject(process.cwd(), flow.folder);
  await withRestrictedBrowser(options, { followsEdits: true }, (browser) =>
    serveTools(browser, { ...flow, workflow: browser.app.stack?.workflow }, notes),
  );
}

async function serveTools(browser: RestrictedBrowser, options: NewFlowOptions, notes: string): Promise<void> {
  let context = new ToolContext(new NewFlow(browser, options));
  let introducedUrl: string | undefined;
  const introduction = (): string => context.conceal(`${describeApp(context.draft)}\n\n${notes}`);

  const save = tool({
    ...TOOLS.save,
    async run(own, input) {
      const { text } = await TOOLS.save.run(own, input);
      return { text: `${text} The file is ${shortPath(own.draft.saved?.file ?? '')}.` };
    },
  });
  const finish = tool({
    description: 'Ends this flow, and closes the browser. The next call begins a new flow.',
    input: z.object({}),
    async run({ draft }) {
      context = new ToolContext(new NewFlow(browser, options));
      await draft.recorder.close();
      return { text: draft.saved ? 'Finished.' : 'Finished, with no flow saved.' };
    },
  });

  async function answer(one: Tool, input: unknown): Promise<CallToolResult> {
    const result = await callTool(context, one, input).catch(
      (error): ToolResult => ({ text: context.conceal(messageOf(error)), isError: true }),
    );
    // The app is described in the first result, since not every client shows its model a server's instructions.
    // It is described again when a rebuild has given it another address.
    const texts = introducedUrl === browser.baseUrl ? [textOf(result)] : [textOf(result), introduction()];
    introducedUrl = browser.baseUrl;
    const images = result.image
      ? [{ type: 'image', data: result.image.toString('base64'), mimeType: 'image/jpeg' } as const]
      : [];
    return { content: [...texts.map((text) => ({ type: 'text', text }) as const), ...images], isError: result.isError };
  }

  const { McpServer } = await import('@modelcontextprotocol/sdk/server/mcp.js');
  const { StdioServerTransport } = await import('@modelcontextprotocol/sdk/server/stdio.js');
  const server = new McpServer({ name: 'soundstage', version: readManifest().version }, { instructions: AUTHOR });
  // Clients send calls side by side, and there is one browser.
  const calls = new PQueue({ concurrency: 1 });
  for (const [name, one] of Object.entries({ ...TOOLS, save, finish })) {
    const definition = { description: one.description, inputSchema: one.input };
    server.registerTool(name, definition, async (input, { _meta, sendNotification }) => {
      // A save replays the flow several times, which can take longer than a client waits for a silent call.
      const progressToken = _meta?.progressToken;
      let progress = 0;
      const report = (): void => {
        if (progressToken === undefined) return;
        sendNotification({ method: 'notifications/progress', params: { progressToken, progress: ++progress } }).catch(
          ignoreError('reporting progress'),
        );
      };
      report();
      const timer = setInterval(report, PROGRESS_MS);
      return calls.add(() => answer(one, input)).finally(() => clearInterval(timer));
    });
  }

  const ended = deferred();
  process.stdin.once('end', ended.resolve);
  await server.connect(new StdioServerTransport());
  await ended.promise;
  await calls.onIdle();
  await context.draft.recorder.close();
}
