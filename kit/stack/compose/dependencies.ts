import type { Services } from './model.ts';

/**
 * Removes optional dependencies on services that are not enabled, and marks the one-off jobs. Throws if a required
 * service is missing, or if services wait for each other.
 */
export function checkDependencies(services: Services): Services {
  for (const [name, service] of Object.entries(services)) {
    const host = /^service:(.+)/.exec(String(service.network_mode))?.[1];
    if (host) service.depends_on[host] ??= { condition: 'service_started', required: true };
    for (const [other, { condition, required }] of Object.entries(service.depends_on)) {
      const needed = Object.hasOwn(services, other) ? services[other] : undefined;
      if (!needed && required) {
        throw new Error(
          `services.${name}.depends_on: "${other}" is no enabled service. Check its name, or enable its profile.`,
        );
      }
      if (!needed) delete service.depends_on[other];
      else if (condition === 'service_completed_successfully') {
        needed['x-one-off'] = true;
        needed['x-may-fail'] = (needed['x-may-fail'] ?? true) && !required;
      }
    }
  }

  const cleared = new Set<string>();
  const follow = (name: string, path: string[]): void => {
    if (cleared.has(name)) return;
    if (path.includes(name)) {
      const circle = [...path.slice(path.indexOf(name)), name].join(' → ');
      throw new Error(`services.${name}.depends_on: these wait for each other: ${circle}.`);
    }
    for (const other of Object.keys(services[name]?.depends_on ?? {})) follow(other, [...path, name]);
    cleared.add(name);
  };
  for (const name of Object.keys(services)) follow(name, []);
  return services;
}
