import { plainError, shortPath } from '../../common/index.ts';
import { readConfigCode } from './config-code.ts';
import { changedFiles, type FileStamps, stampFiles, withHashes } from './file-stamps.ts';
import type { StackUse } from './stack-use.ts';

/**
 * For a command that goes on while the user edits. The function that this returns gives the stack that the command wants
 * now. It throws once the config's code has changed, because Node cannot load an ES module a second time.
 */
export async function followEdits(use: StackUse, describe: () => StackUse['description']): Promise<() => StackUse> {
  const { files } = await readConfigCode(use.configs);
  const stamp = (): FileStamps => stampFiles([...files], () => false) ?? new Map();
  const loaded = withHashes(stamp(), undefined);
  for (const [file, { changedAt }] of loaded) if (changedAt > use.loadedAt) loaded.delete(file);
  return () => {
    const loadedAt = Date.now();
    const [file] = changedFiles(loaded, stamp());
    if (file)
      throw plainError(
        `${shortPath(file)} has changed since this command loaded the config, so the stack may be stale. Restart the command.`,
      );
    return { ...use, description: describe(), loadedAt, isRecheck: true };
  };
}
