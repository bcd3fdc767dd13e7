import { join } from 'node:path';
import { FlowMemory } from '../../flow/index.ts';
import { routesIn } from './routes.ts';

const MOST_REPAIRS = 20;

/** Describes the routes in the project's source, and the earlier repairs of the flows in `folder`. */
export function describeProject(root: string, folder: string): string {
  const routes = routesIn(root);
  const repairs = new FlowMemory(join(folder, 'any.flow.yml')).repairs.slice(-MOST_REPAIRS);
  const lines = repairs.map(({ decision, summary }) => `${decision}: ${summary}`);
  return [
    routes.length > 0 && `Routes in the app's source: ${routes.join(' ')}`,
    lines.length > 0 && `Earlier repairs of locators. Make no change that was rejected.\n${lines.join('\n')}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
