import { engineProblem } from '../docker/engine.ts';
import { abandonedRuns, keptRuns } from '../runs/kept-runs.ts';
import { findRuns } from '../runs/run-record.ts';
import { RUN_DIR_PREFIX } from '../supervisor/run-dir.ts';
import { type CheckResult, ok, warning } from './finding.ts';

export async function checkLeftovers(root: string): Promise<CheckResult[]> {
  const results = [
    ...abandonedRuns().map((run) => warning(`A killed run in ${run.root} left ${run.dir}.`, 'npx soundstage down')),
    ...keptRuns(root).map(({ kept }) => warning(`${kept.name} is still up.`, `npx soundstage down ${kept.name}`)),
    // The engine may be shared, so only a person can decide to remove these.
    ...(await unknownProjects()).map((project) =>
      warning(
        `The Compose project ${project} belongs to no run of this user on this machine.`,
        `Unless it is someone else's: docker compose --project-name ${project} down --volumes`,
      ),
    ),
  ];
  return results.length > 0 ? results : [ok('None.')];
}

async function unknownProjects(): Promise<string[]> {
  if (process.env.E2E_RUNTIME === 'process' || engineProblem()) return [];
  const { projectsStartingWith } = await import('../docker/remove-project.ts');
  const projects = await projectsStartingWith(RUN_DIR_PREFIX);
  const runs = findRuns();
  return projects.filter(
    (project) => /^\w+-[a-z\d]{6}-\d+-/.test(project) && !runs.some(({ id }) => project.startsWith(`${id}-`)),
  );
}
