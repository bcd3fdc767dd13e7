import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { ApiError } from '../api-error.ts';
import { LIMITS } from '../limits.ts';
import { type TestCaseRecord, testCaseRecord, testCaseWithResult } from '../records.ts';
import { type Http, type RouteDependencies, tenantFor } from './route-types.ts';
import { byId, id, next, pageQuery, tenantId, text } from './shapes.ts';

const content = z.object({
  tenant_id: tenantId,
  name: text(200).nullish().describe("Default: the flow's"),
  prompt: text(LIMITS.prompt).nullish(),
  flow: z.string().min(1).max(LIMITS.flow).nullish().describe('YAML. Without it, an agent can write it later'),
});

export function testCaseRoutes(http: Http, { testCases, sessionStore, flows, conceal }: RouteDependencies): void {
  function save(
    tenant_id: string,
    test_case_id: string,
    { name, prompt, flow }: z.output<typeof content>,
  ): TestCaseRecord {
    if (flow && conceal(flow) !== flow)
      throw new ApiError(400, 'invalid_flow', 'The flow holds the value of a secret. Declare it, and write ${NAME}.');
    const loaded = flow ? flows.load(flow) : undefined;
    const title = name ?? (loaded && (loaded.name || prompt || test_case_id)) ?? prompt;
    if (!title) throw new ApiError(400, 'invalid_request', 'A test case needs a flow, a name or a prompt.');
    const texts = { name: conceal(title).slice(0, 200), prompt: prompt ? conceal(prompt) : null, flow: flow ?? null };
    return testCases.save({ tenant_id, test_case_id, ...texts });
  }

  http.post(
    '/api/test-cases',
    {
      schema: {
        summary: 'Creates a test case',
        body: content.extend({ test_case_id: id.nullish() }),
        response: { 201: testCaseRecord },
      },
    },
    async (request, reply) => {
      const [tenant, wanted] = [tenantFor(request), request.body.test_case_id ?? randomUUID()];
      if (flows.rules.project.find(wanted))
        throw new ApiError(409, 'exists', `"${wanted}" is a flow of the project. Choose another test_case_id.`);
      if (testCases.get(tenant, wanted))
        throw new ApiError(409, 'exists', `The test case "${wanted}" exists. To replace it, use PUT.`);
      return reply.code(201).send(save(tenant, wanted, request.body));
    },
  );

  http.get(
    '/api/test-cases',
    {
      schema: {
        summary: 'Lists test cases with their last results, the newest first',
        querystring: pageQuery,
        response: { 200: z.object({ test_cases: z.array(testCaseWithResult), next }) },
      },
    },
    async (request) => {
      const page = testCases.page(tenantFor(request), request.query);
      return { test_cases: page.rows.map((row) => sessionStore.withLastResult(row)), next: page.next };
    },
  );

  const one = { params: byId, response: { 200: testCaseRecord } };
  http.get('/api/test-cases/:id', { schema: { ...one, summary: 'Reads a test case' } }, async (request) =>
    testCases.need(tenantFor(request), request.params.id),
  );

  http.put(
    '/api/test-cases/:id',
    { schema: { ...one, summary: 'Replaces a test case', body: content } },
    async (request) => {
      const { tenant_id, test_case_id } = testCases.need(tenantFor(request), request.params.id);
      return save(tenant_id, test_case_id, request.body);
    },
  );

  http.delete(
    '/api/test-cases/:id',
    { schema: { summary: 'Removes a test case', params: byId } },
    async (request, reply) => {
      const { tenant_id, test_case_id } = testCases.need(tenantFor(request), request.params.id);
      testCases.remove(tenant_id, test_case_id);
      return reply.code(204).send();
    },
  );
}
