import { useCallback, useEffect, useRef, useState } from 'react';
import { api } from './client.ts';

export interface Resource<Reply> {
  /** This is the last reply, which stays while the next is loading or has failed. */
  data?: Reply;
  error?: Error;
  /** Never rejects. */
  reload(): Promise<void>;
}

/** Reads what lives on the server only, and again when the connection returns. A null path reads nothing. */
export function useResource<Reply>(path: string | null): Resource<Reply> {
  const [state, setState] = useState<{ path?: string; request: number; data?: Reply; error?: Error }>({ request: 0 });
  const requests = useRef(0);

  const reload = useCallback(async () => {
    if (path === null) return;
    const request = ++requests.current;
    const outcome = await api<Reply>('GET', path).then(
      (data) => ({ data, error: undefined }),
      (error: Error) => ({ error }),
    );
    // A slow reply must not replace that of a later request.
    setState((shown) =>
      shown.request > request ? shown : { ...(shown.path === path && shown), ...outcome, path, request },
    );
  }, [path]);

  useEffect(() => {
    void reload();
    addEventListener('online', reload);
    return () => removeEventListener('online', reload);
  }, [reload]);

  return state.path === path ? { data: state.data, error: state.error, reload } : { reload };
}
