/* Which versions of Node work. Node 12 must be able to parse this file, so it has no `?.` or `??`. */

/**
 * Whether `version` lies between two releases, both included. Only the major and the minor count.
 * @param {string} version
 * @param {string} first
 * @param {string} [last]
 */
function isWithin(version, first, last = '999.0') {
  /** @param {string} text */
  const rank = (text) => text.split('.', 2).reduce((sum, part) => sum * 1000 + Number(part), 0);
  return rank(first) <= rank(version) && rank(version) <= rank(last);
}

/**
 * Says why this Node cannot build, or returns undefined if it can. The project's range is that of Rolldown and Vitest,
 * and the kit's is `engines` in package.json.
 * @param {string} version
 * @param {'project' | 'kit'} what
 */
export function buildProblemOf(version, what) {
  const canBuild =
    what === 'kit'
      ? isWithin(version, '20.19')
      : isWithin(version, '20.19', '20.999') || isWithin(version, '22.12', '22.999') || isWithin(version, '24.0');
  if (canBuild) return undefined;
  return `This is Node ${version}, which cannot build the ${what}. Install Node 24, or Node 22 from 22.12, or Node 20 from 20.19.`;
}

/**
 * An addon that was compiled with the headers of these aborts at random: https://github.com/nodejs/node/issues/65446
 * @param {string} version
 */
export const compilesFaultyAddons = (version) => isWithin(version, '24.19', '24.21');

/**
 * Such an addon also aborts on the earlier releases of Node 24.
 * @param {string} version
 */
export const abortsWithFaultyAddons = (version) => isWithin(version, '24.0', '24.21');
