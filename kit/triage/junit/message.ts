import { stripVTControlCharacters } from 'node:util';

/** Takes off what frameworks put around an error, so that its first line is in the words of whatever threw it. */
export function bareMessage(text: string): string {
  return stripVTControlCharacters(text)
    .trim()
    .replace(/^failed on (?:setup|teardown) with "([\s\S]*)"$/, '$1')
    .replace(/^(?:Parent suite setup|Suite setup|Setup) failed:\n/, '')
    .replace(/^Error \[(\w+Error)\]:/, '$1:')
    .replace(/^selenium\.common\.exceptions\./, '')
    .replace(/^(\w+Exception): Message: ?/, '$1: ')
    .replace(/\n\s*(?:Stacktrace:|at .+:\d+:\d+\)?$|at .*<anonymous>\)?$)[\s\S]*/m, '')
    .replace(/\n\s*\(Session info: .*/, '')
    .replace(/;? For documentation on this error, please visit: \S+/, '')
    .trim();
}
