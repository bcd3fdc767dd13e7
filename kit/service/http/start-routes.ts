import { randomUUID } from 'node:crypto';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { DEFAULT_STEPS } from '../../agent/index.ts';
import { ApiError } from '../api-error.ts';
import { LIMITS } from '../limits.ts';
import { authoringTask } from '../sessions/authoring.ts';
import { replayableOf, replayTask } from '../sessions/replaying.ts';
import { sendEvents } from './event-stream.ts';
import { type Http, originOf, type RouteDependencies, tenantFor } from './route-types.ts';
import { eventStream, id, resumable, tenantId, text } from './shapes.ts';

const start = z.object({
  prompt: text(LIMITS.prompt),
  user_id: z
    .union([z.string().max(200), z.int()])
    .transform(String)
    .nullish(),
  tenant_id: tenantId,
  test_case_id: id.nullish().describe('The test case to save the flow as, new or not. Default: a new one'),
  max_steps: z.int().min(1).max(LIMITS.agentSteps).nullish().describe(`Default: ${DEFAULT_STEPS}`),
});

export function startRoutes(http: Http, dependencies: RouteDependencies): void {
  const { sessions, sessionStore, flows, model, conceal } = dependencies;

  /** A client that repeats its request with Last-Event-ID gets the rest of its stream, and starts nothing. */
  async function resumeInstead(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    const last = Number(resumable.safeParse(request.headers).data?.['last-event-id']);
    if (!last) return;
    const record = sessionStore.ofEvent(tenantFor(request), last);
    await sendEvents(reply, (signal) => sessions.follow(record, last, signal));
  }

  http.post(
    '/agent/start',
    {
      preValidation: resumeInstead,
      schema: {
        summary: 'Has an agent prove a prompt, and save it as a test case',
        description:
          'Streams session_created, initializing, sandbox_ready, step_start, step_complete, then completed or error.',
        headers: resumable,
        body: start,
        response: eventStream,
      },
    },
    async (request, reply) => {
      if (typeof model === 'string') throw new ApiError(503, 'no_model', `This server only replays. ${model}`);
      const { prompt, user_id, test_case_id, max_steps } = request.body;
      if (test_case_id && flows.rules.project.find(test_case_id))
        throw new ApiError(409, 'exists', `"${test_case_id}" is a flow of the project. Choose another test_case_id.`);
      const record = sessions.start(
        {
          kind: 'agent',
          tenant_id: tenantFor(request),
          user_id: user_id ? conceal(user_id) : null,
          test_case_id: test_case_id ?? randomUUID(),
          prompt: conceal(prompt),
          steps_total: max_steps ?? DEFAULT_STEPS,
        },
        authoringTask(dependencies, model, originOf(request)),
      );
      await sendEvents(reply, (signal) => sessions.follow(record, 0, signal));
    },
  );

  http.post(
    '/agent/replay/:tenant/:testCase',
    {
      preValidation: resumeInstead,
      schema: {
        summary: 'Replays a test case or a flow of the project, with no model, up to its first failure',
        description:
          'Streams replay_start, steps_loaded, sandbox_ready, step_start, tool_result, replay_complete, cleanup_complete.',
        headers: resumable,
        params: z.object({ tenant: z.string(), testCase: z.string() }),
        response: eventStream,
      },
    },
    async (request, reply) => {
      const [tenant_id, test_case_id] = [tenantFor(request), request.params.testCase];
      const { name, whyNot } = replayableOf(dependencies, tenant_id, test_case_id);
      if (whyNot) throw whyNot;
      const record = sessions.start(
        { kind: 'replay', tenant_id, test_case_id, name },
        replayTask(dependencies, originOf(request)),
      );
      await sendEvents(reply, (signal) => sessions.follow(record, 0, signal));
    },
  );
}
