import { shownPath } from '../../common/index.ts';
import type { Details } from '../findings.ts';
import type { Artifact } from '../results.ts';

const MOST = 8;

export function artifactsToShow(artifacts: Artifact[], root: string): Details['artifacts'] {
  return artifacts
    .flatMap((artifact) => {
      const kind = kindOf(artifact);
      return kind ? [{ kind, path: shownPath(artifact.path, root) }] : [];
    })
    .slice(0, MOST);
}

function kindOf({ name, contentType }: Artifact): Details['artifacts'][number]['kind'] | undefined {
  if (contentType.startsWith('image/')) return 'screenshot';
  if (contentType.startsWith('video/')) return 'video';
  return name === 'trace' ? 'trace' : undefined;
}
