import { ApiError } from '../api-error.ts';
import { type Tokens, tenantOf } from '../tokens.ts';
import { type Http, tenantFor } from './route-types.ts';

/** Makes every route of `http` require a token, and refuse a request that names another tenant. */
export function requireToken(http: Http, tokens: Tokens): void {
  http.decorateRequest('tenant', '');

  http.addHook('onRequest', async (request, reply) => {
    const [, given = ''] = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '') ?? [];
    const tenant = tenantOf(tokens, given);
    reply.header('cache-control', 'no-store');
    if (tenant) return request.setDecorator('tenant', tenant);
    reply.header('www-authenticate', 'Bearer');
    throw new ApiError(401, 'unauthorized', 'The token is missing or wrong. Send "Authorization: Bearer TOKEN".');
  });

  http.addHook('preValidation', async (request) => {
    // A request without a body is treated like one with an empty object.
    request.body ??= {};
    const { body, query, params } = request as unknown as Record<string, Record<string, unknown> | undefined>;
    const tenant = tenantFor(request);
    const isOwn = (named: unknown): boolean =>
      (typeof named === 'number' ? String(named) : (named ?? tenant)) === tenant;
    if (![body?.tenant_id, query?.tenant_id, params?.tenant].every(isOwn))
      throw new ApiError(
        403,
        'wrong_tenant',
        `This token is for the tenant "${tenant}". Name that one, or use another token.`,
      );
  });
}
