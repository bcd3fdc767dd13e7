import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import { sessionRecord } from '../records.ts';
import type { Session } from '../sessions/session.ts';
import { type Http, type RouteDependencies, tenantFor } from './route-types.ts';
import { byId, text } from './shapes.ts';

const CONTROLS = {
  pause: 'Holds a session after the step under way',
  resume: 'Lets a paused session go on',
  cancel: 'Ends a session after the step under way',
  terminate: 'Ends a session at once, and answers when its browser is gone',
} satisfies Partial<Record<keyof Session, string>>;

export function controlRoutes(http: Http, { sessions, conceal }: RouteDependencies): void {
  const schema = { params: byId, response: { 200: sessionRecord } };

  for (const control of Object.keys(CONTROLS) as (keyof typeof CONTROLS)[]) {
    http.post(`/agent/${control}/:id`, { schema: { ...schema, summary: CONTROLS[control] } }, async (request) => {
      const { session, ended } = sessions.active(tenantFor(request), request.params.id);
      const endsNow = control === 'terminate' || (control === 'cancel' && session.isIdle);
      session[control]();
      if (endsNow) await ended;
      return session.record;
    });
  }

  const body = z.object({ message: text(LIMITS.guidance) });
  http.post(
    '/agent/intervene/:id',
    { schema: { ...schema, body, summary: "Adds guidance for the agent's next step, and resumes" } },
    async (request) => {
      const { session } = sessions.active(tenantFor(request), request.params.id);
      session.intervene(conceal(request.body.message));
      return session.record;
    },
  );
}
