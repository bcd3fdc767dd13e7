import { Component, type ReactNode } from 'react';
import { messageOf } from '../api/client.ts';
import { Button } from '../ui/button.tsx';
import { Problem } from '../ui/states.tsx';
import { reloadIfPossible } from './newest-version.ts';

export class ErrorBoundary extends Component<{ children: ReactNode }, { problem?: string }> {
  override state: { problem?: string } = {};

  static getDerivedStateFromError(error: unknown): { problem: string } {
    return { problem: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.problem === undefined) return this.props.children;
    return (
      <div className="card stack">
        <Problem>
          This screen could not be shown. Changes that wait on this device are kept. ({this.state.problem})
        </Problem>
        <Button onClick={reloadIfPossible}>Reload</Button>
      </div>
    );
  }
}
