/** Corrects which files a stack from `soundstage up` is rebuilt for. Paths are relative to the Playwright config. */
export interface ReuseSettings {
  /** Files and folders outside the repository that the app or the seed reads. */
  watch?: string[];
  /** Globs of the files and folders that neither reads, such as page objects or the app's own cache. */
  ignore?: string[];
}

export function checkReuseSettings(settings: ReuseSettings): void {
  const isValid = ([key, list]: [string, unknown]): boolean =>
    ['watch', 'ignore'].includes(key) && Array.isArray(list) && list.every((one) => typeof one === 'string' && one);
  if (typeof settings !== 'object' || !settings || !Object.entries(settings).every(isValid))
    throw new Error("reuse takes the lists watch and ignore, as in reuse: { ignore: ['e2e/pages'] }.");
}
