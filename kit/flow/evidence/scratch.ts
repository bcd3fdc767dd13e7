import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A temporary folder that is removed, at the latest, when the process exits. */
export class ScratchFolder {
  readonly dir = mkdtempSync(join(tmpdir(), 'soundstage-evidence-'));

  constructor() {
    process.once('exit', this.remove);
  }

  path(name: string): string {
    return join(this.dir, name);
  }

  readonly remove = (): void => {
    process.off('exit', this.remove);
    rmSync(this.dir, { recursive: true, force: true });
  };
}
