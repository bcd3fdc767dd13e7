import type { ReactNode } from 'react';
import type { Resource } from '../api/use-resource.ts';
import { Button } from './button.tsx';
import { Loading, Problem } from './states.tsx';

/** Shows a resource, or that it is loading, or why it is not there. */
export function Loaded<T>({
  resource,
  children,
}: {
  resource: Resource<T>;
  children: (data: T) => ReactNode;
}): ReactNode {
  if (resource.data) return children(resource.data);
  if (!resource.error) return <Loading />;
  return (
    <div className="stack">
      <Problem>{resource.error.message}</Problem>
      <Button onClick={() => resource.reload()}>Try again</Button>
    </div>
  );
}
