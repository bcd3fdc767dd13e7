import { z } from 'zod';
import { ToolError } from './browser/step-recorder.ts';
import { unwrapSteps } from './drafts/read-steps.ts';
import { plan } from './plan.ts';
import type { ToolContext, ToolResult } from './tool-context.ts';

const LONGEST_TEXT = 4000;

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  description: string;
  input: Input;
  run(context: ToolContext, input: z.output<Input>): Promise<ToolResult>;
}

export const tool = <Input extends z.ZodObject>(definition: Tool<Input>): Tool => definition as unknown as Tool;

const STEP_FORMAT = `Runs steps in the browser until one fails, and returns an outline of the page. Each step that passes is recorded.
"steps" is a YAML list of:
- goTo: /path   (also: back, reload)
- click: ELEMENT   (also: doubleClick, hover, check, uncheck)
- { fill: ELEMENT, with: text }
- { select: ELEMENT, option: label }
- { upload: ELEMENT, file: path }
- { press: Enter, on: ELEMENT }
- { waitFor: ELEMENT, state: hidden }
- expectVisible: ELEMENT   (also: expectHidden)
- { expectText: ELEMENT, equals: text }   (or contains, or matches with a regular expression)
- { expectValue: ELEMENT, equals: text }   (also: expectCount, expectChecked)
- expectUrl: /items/:id
- { expectResponse: POST /api/path, status: 200 }   (right after its action)
- { keepText: ELEMENT, as: code, matches: 'No\\. (\\d+)' }   (also: keepValue; keepAttribute with attribute: href; keepUrl: /items/*. matches is optional.) Later steps use '\${code}'.
- { request: POST /api/items, body: { name: Bolt }, keep: { id: { json: item.id } } }   (makes test data, with the page's cookies. Also: form, headers, status. keep takes json, header or matches, or just a name for the whole text. expectResponse takes keep too.)
- { checkpoint: It is stored, call: 'GET /api/items/\${id}', json: { name: Bolt } }   (or contains, status)
- switchTab: new   (or first, or a path. Also: openTab: /path, closeTab)
ELEMENT is a handle from the last outline, as in click: e12 for @e12, which is recorded as a stable locator and works for twins, icons and frames. Or it is a name from the mapping, or one of { role: button, name: Save }, { label: Email }, { placeholder: Search }, { text: Total }, { testId: total }, { css: .total }. It must find exactly one element. Words match whole unless you add partial: true. Narrow it with near: TEXT (in the same row or card), after: TEXT, hasText or within, as in { role: button, name: Edit, near: Ada }. What lies under an iframe needs within: { frame: TITLE }, or { frame: true } for the only one. In an outline, editor, clickable and file are no roles, so use their handles. A line with only quoted words is a text, and look with find gives its handle.
Steps wait 5 s for their element; for a slow page add timeout: 30000. Add dialog: accept to an action that opens the browser's own confirm dialog. Quote text that has punctuation or a placeholder.`;

/** The tools that the agent and the MCP server share. */
export const TOOLS = {
  plan: tool({
    description: 'Sets the plan, as a whole. Update it as you go, with one item in_progress at a time.',
    input: z.object({ items: plan }),
    async run(context, { items }) {
      context.plan = items.map(({ title, status }) => ({ title: context.conceal(title), status }));
      return { text: 'The plan is set.' };
    },
  }),

  browser: tool({
    description: STEP_FORMAT,
    input: z.object({ steps: z.preprocess(unwrapSteps, z.string().max(20_000)) }),
    run: (context, { steps }) => context.perform(steps),
  }),

  look: tool({
    description: 'Returns an outline of the page, with long lists cut short. It records nothing.',
    input: z.object({
      find: z.string().optional().describe('Shows only what has this text, with handles.'),
      part: z.int().min(1).optional().describe('Shows this part of the whole page, with nothing cut short.'),
    }),
    run: async (context, options) => ({ text: 'Looked at the page.', page: await context.look(options) }),
  }),

  screenshot: tool({
    description: 'Returns a picture of the page and its text by OCR, for what an outline lacks, such as a canvas.',
    input: z.object({}),
    run: (context) => context.screenshot(),
  }),

  rewind: tool({
    description: 'Drops a wrong turn: starts the browser over, and runs only the first recorded steps again.',
    input: z.object({ keep: z.int().min(0).describe('The number of the last step to keep.') }),
    async run(context, { keep }) {
      await context.draft.keep(keep);
      await context.draft.recorder.settle();
      return { text: `Recorded steps:\n${context.describeSteps()}`, page: await context.look() };
    },
  }),

  save: tool({
    description: `Replays the recorded steps in a new browser, and saves them as a flow if they pass and can fail: with the last action that changes something left out, an expectation must fail. A flow that only reads must expect something that its first page does not show. The last action must be followed by an expectation.`,
    input: z.object({ name: z.string().trim().min(1).max(200).describe('What the flow shows, as a sentence.') }),
    run: async (context, { name }) => ({ text: await context.draft.save({ name: context.conceal(name) }) }),
  }),
};

export const SAVE_FIX = tool({
  description:
    'Puts your steps into the flow, after its last step that has run, and replays it. It is saved if it passes.',
  input: z.object({
    replaces: z.int().min(0).describe("How many of the flow's next actions yours replace. Often 1 or 0."),
  }),
  run: async (context, request) => ({ text: await context.draft.save(request) }),
});

/** Runs a tool. A mistake of the caller becomes an error result, and any other error is thrown. */
export async function callTool(context: ToolContext, { input: shape, run }: Tool, input: unknown): Promise<ToolResult> {
  const { data, error } = shape.safeParse(input);
  const result = await (error ? Promise.reject(new ToolError(z.prettifyError(error))) : run(context, data)).catch(
    (thrown): ToolResult => {
      if (!(thrown instanceof ToolError)) throw thrown;
      return { text: thrown.message, isError: true };
    },
  );
  const text = context.conceal(result.text);
  return { ...result, text: text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}\n… (cut)` : text };
}
