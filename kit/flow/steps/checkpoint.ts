import { type StepOf, timeoutOf } from '../format/flow.ts';
import { splitRequest } from '../format/patterns.ts';
import { mapTexts, partsOf } from '../format/template.ts';
import { commandVariables } from './environment.ts';
import { call, context, type Expression, lazy, path, tagged, text } from './expression.ts';

export type Checkpoint = StepOf<'checkpoint'>;

/** The reason to skip a checkpoint. It is plain undefined if the checkpoint always runs. */
export function skipReasonOf({ skip, needs }: Checkpoint): string | Expression<string | undefined> | undefined {
  return skip ?? (needs && call('unmetNeed', needs, context('readVariable')));
}

/** The call that runs a checkpoint's command or sends its request, and checks the result. */
export function checkpointCall(step: Checkpoint): Expression<Promise<void>> {
  const textOf = (template: string): string | Expression<string> => text(partsOf(template, step.scope));
  const common = {
    contains: step.contains && textOf(step.contains),
    timeout: timeoutOf(step),
    redact: context('redact'),
  };
  if (step.run) {
    const variables = commandVariables(step).map(({ name, parts, isOptional }) => [
      name,
      isOptional ? call('ifSet', lazy(text(parts))) : text(parts),
    ]);
    return call('expectCommand', step.run, {
      cwd: path(partsOf(step.cwd ?? '.', step.scope), step.place.file),
      env: variables.length > 0 ? Object.fromEntries(variables) : undefined,
      exitCode: step.exitCode,
      ...common,
      shell: context('shell'),
    });
  }
  const { method = 'GET', url } = splitRequest(step.call ?? '');
  const headers = Object.entries(step.headers ?? {}).map(([name, value]) => [name, textOf(value)]);
  return call('expectAnswer', context('request'), method, tagged('url', partsOf(url, step.scope)), {
    headers: step.headers && Object.fromEntries(headers),
    body: mapTexts<unknown>(step.body ?? undefined, textOf),
    status: step.status,
    json: mapTexts<unknown>(step.json, textOf),
    ...common,
  });
}
