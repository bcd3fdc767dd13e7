import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { parse } from 'yaml';
import { type ComposeReader, type ModelRequest, modelSchema } from '../compose/model.ts';
import { naming, type Project, readProject } from '../compose/project.ts';
import { shortPath } from '../compose/text-file.ts';
import { messageOf } from '../errors.ts';
import { runCompose } from './compose-command.ts';

/** Has Compose itself read the files. It needs no engine. */
export const dockerComposeReader: ComposeReader = {
  async readAsWritten(request) {
    try {
      return { services: {}, ...parse(await config(request, '--no-interpolate')) } as Project;
    } catch {
      // Compose cannot do this where the path of an `include` or `extends` has a variable. `resolve` reports real faults.
      return readProject(request.files);
    }
  },

  async resolve(request) {
    // As YAML, because the JSON leaves out the x- keys. Each "$" comes doubled.
    const text = await config(request).catch((error) => unreadable(request, error));
    return naming(request.files, [], () => modelSchema.parse(parse(text.replaceAll('$$', '$'))));
  },
};

function config(request: ModelRequest, ...args: string[]): Promise<string> {
  // Compose names a project after its folder, and refuses a folder whose name has no Latin letter or digit.
  const hasName = /[a-z\d]/i.test(basename(dirname(request.files[0])));
  return runCompose({ projectName: hasName ? undefined : 'project', ...request }, 'config', ...args);
}

function unreadable({ files }: ModelRequest, error: unknown): never {
  const missing = files.find((file) => !existsSync(file));
  if (missing) throw new Error(`Cannot read the Compose file ${shortPath(missing)}: it does not exist.`);
  return naming(files, [], () => {
    throw new Error(messageOf(error).replace(/^.*\n */, ''));
  });
}
