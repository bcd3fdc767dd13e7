import type { EnvironmentSignature, FailureSignature } from '../signature.ts';

/* The same symptom reads the same in every framework. Each pattern's first group names the element or the page. */

export function notFound(pattern: RegExp): FailureSignature {
  return {
    category: 'element-not-found',
    pattern,
    confidence: 'MEDIUM',
    cause: ([what]) => `Nothing on the page matches ${what}: its selector is out of date, or the app did not show it.`,
  };
}

export function covered(pattern: RegExp): FailureSignature {
  return {
    category: 'blocked-interaction',
    pattern,
    confidence: 'HIGH',
    cause: ([cover]) => `Another element lies over the target and takes the click: ${cover}`,
  };
}

export function unusable(pattern: RegExp): FailureSignature {
  return {
    category: 'blocked-interaction',
    pattern,
    confidence: 'MEDIUM',
    cause: ([what], _, at) => `${what || `The element${at}`} is on the page, but is hidden, disabled or was replaced.`,
  };
}

export function pageThrew(pattern: RegExp): FailureSignature {
  return {
    category: 'other',
    pattern,
    confidence: 'HIGH',
    cause: ([error]) => `The app's script threw an error that nothing caught: ${error}`,
  };
}

export function waitedInVain(pattern: RegExp): FailureSignature {
  return {
    category: 'time-out',
    pattern,
    confidence: 'LOW',
    cause: ([what], _, at) => `The test waited in vain${what ? ` for ${what}` : at}.`,
  };
}

export function unloadableConfig(framework: string, headline: RegExp): EnvironmentSignature {
  const fix = 'Correct the error that it printed above, in the config or in what that imports.';
  return { kind: 'set-up', headline, cause: `${framework} cannot load its config.`, fix };
}
