import { z } from 'zod';
import { projectFlowRecord } from '../records.ts';
import { type Http, type RouteDependencies, tenantFor } from './route-types.ts';

const server = z.object({
  model: z.string().nullable().describe('As provider:name. Null if the server can only replay'),
  why_no_model: z.string().nullable(),
});

export function projectRoutes(http: Http, { model, flows, sessionStore, conceal }: RouteDependencies): void {
  http.get(
    '/api/server',
    { schema: { summary: 'Tells which model the agent uses, or why there is none', response: { 200: server } } },
    async () =>
      typeof model === 'string'
        ? { model: null, why_no_model: model }
        : { model: `${model.settings.provider}:${model.settings.id}`, why_no_model: null },
  );

  http.get(
    '/api/flows',
    {
      schema: {
        summary: "Lists the project's flows, each with its last result",
        description: 'A flow is replayed, or added to a run, by its test_case_id.',
        response: { 200: z.object({ flows: z.array(projectFlowRecord) }) },
      },
    },
    async (request) => {
      const tenant_id = tenantFor(request);
      const listed = flows.rules.project.list().map((one) => {
        const { test_case_id, file, name, updated_at } = one;
        const flow = flows.ofProject(one);
        const problem = typeof flow === 'string' ? conceal(flow) : null;
        return sessionStore.withLastResult({ tenant_id, test_case_id, file, name: conceal(name), updated_at, problem });
      });
      return { flows: listed };
    },
  );
}
