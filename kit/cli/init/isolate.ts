import { Document, isMap, isScalar, type Node } from 'yaml';
import { asMapping, isMapping, type Mapping, partsOf } from '../../stack/compose/merge.ts';
import type { Project } from '../../stack/compose/project.ts';
import { type LiftedPorts, withMovedPorts } from './lift-ports.ts';

const HEADER = ` Laid over your Compose file, for tests only. It lifts what would keep stacks from running side by side,
 or would let them touch your own data. It needs Docker Compose 2.24.4 or later.`;
const DATA_FOLDER = /^\/(data|bitnami|meili_data|var\/lib|var\/opt|usr\/share\/\w+search\/data)(\/|$)/;
const JOB_NAME = /(^|[-_.])(migrat\w*|seed\w*|init|setup|bootstrap|create-?_?buckets?)($|[-_.])/i;

/** One line of the override file. */
interface Change {
  path: string[];
  value: unknown;
  tag?: '!override' | '!reset';
  why?: string;
}

const remove = (why: string, ...path: string[]): Change => ({ path, value: null, tag: '!reset', why });

/** The override file for a project, and notes on what it could not lift. */
export function isolate(project: Project, ports: LiftedPorts): { text: string; notes: string[] } {
  const notes: string[] = [];
  const changes = [
    ...Object.entries(project.services).flatMap(([name, service]) =>
      [...ownChanges(name, service, project, ports), ...ownData(name, service, notes)].map((change) => ({
        ...change,
        path: ['services', name, ...change.path],
      })),
    ),
    ...shared(project, 'volumes', ['name', 'external', 'driver_opts']),
    ...shared(project, 'networks', ['name', 'external', 'ipam']),
  ];
  for (const [name, { network_mode }] of Object.entries(project.services))
    if (network_mode === 'host') notes.push(`${name} has network_mode: host, so only one stack can run at a time.`);
  if (project.include) notes.push('Services from "include" start, but are not isolated, logged or waited for.');
  return { text: render(changes), notes };
}

function* ownChanges(name: string, service: Mapping, { services }: Project, ports: LiftedPorts): Generator<Change> {
  if (service.container_name) {
    yield remove('A name can exist only once.', 'container_name');
    const networks = service.network_mode ? [] : Object.keys(asMapping(service.networks ?? ['default']));
    for (const network of service.container_name === name ? [] : networks)
      yield { path: ['networks', network, 'aliases'], value: [service.container_name], why: 'Others may call it so.' };
  }
  if (ports.lists[name]) yield { path: ['ports'], value: ports.lists[name], tag: '!override' };
  if (service.restart && service.restart !== 'no')
    yield { path: ['restart'], value: 'no', why: 'A crash should fail the test.' };

  const builder =
    service.image && Object.values(services).find((other) => other.build && other.image === service.image);
  if (builder) {
    yield remove("Built from today's sources for each run, under a name of its own.", 'image');
    if (service.pull_policy) yield { path: ['pull_policy'], value: null, tag: '!reset' };
    if (!service.build) yield { path: ['build'], value: (builder as Mapping).build };
  }
  if (JOB_NAME.test(name) && !service.ports && !service.healthcheck)
    yield { path: ['x-one-off'], value: true, why: 'By its name it is a job that ends. Remove this if it stays up.' };

  for (const [network, settings] of Object.entries(asMapping(service.networks)))
    for (const key of ['ipv4_address', 'ipv6_address'].filter((key) => asMapping(settings)[key]))
      yield remove('Each stack has its own subnet.', 'networks', network, key);
  for (const [path, values] of [
    [['environment'], service.environment],
    [['build', 'args'], asMapping(service.build).args],
  ] as const) {
    for (const [key, was] of Object.entries(asMapping(values))) {
      const value = typeof was === 'string' ? withMovedPorts(was, ports.managed) : was;
      if (value !== was) yield { path: [...path, key], value };
    }
  }
}

/** A folder of the host that a database writes to becomes a volume that goes with the stack. */
function ownData(name: string, service: Mapping, notes: string[]): Change[] {
  const mounts = (Array.isArray(service.volumes) ? service.volumes : []).flatMap(writableBind);
  for (const { source } of mounts.filter(({ target }) => !DATA_FOLDER.test(target)))
    notes.push(`${name} can write to ${source} on this machine, which all stacks share. Make it read-only if you can.`);
  const targets = mounts.map(({ target }) => target).filter((target) => DATA_FOLDER.test(target));
  return targets.length > 0
    ? [{ path: ['volumes'], value: targets, why: 'Empty volumes, in place of your data.' }]
    : [];
}

function writableBind(volume: unknown): { source: string; target: string }[] {
  if (isMapping(volume))
    return volume.type === 'bind' && !volume.read_only
      ? [{ source: String(volume.source), target: String(volume.target) }]
      : [];
  const [source = '', target, mode = ''] = partsOf(String(volume));
  return target && /^[./~$]/.test(source) && !mode.split(',').includes('ro') ? [{ source, target }] : [];
}

function shared(project: Project, kind: 'volumes' | 'networks', keys: string[]): Change[] {
  return Object.entries(asMapping(project[kind]))
    .filter(([, settings]) => keys.some((key) => asMapping(settings)[key]))
    .map(([name]) => ({ path: [kind, name], value: {}, tag: '!override', why: 'Each stack gets a new one.' }));
}

function render(changes: Change[]): string {
  // With YAML 1.1 in mind, "no" keeps its quotes.
  const document = new Document({ services: {} }, { compat: 'yaml-1.1' });
  document.commentBefore = HEADER;
  for (const { path, value, tag, why } of changes) {
    const node: Node = document.createNode(value);
    node.tag = tag;
    document.setIn(path, node);
    const parent = document.getIn(path.slice(0, -1));
    const pair = isMap(parent)
      ? parent.items.find(({ key }) => (isScalar(key) ? key.value : key) === path.at(-1))
      : undefined;
    if (pair && why) pair.key = Object.assign(document.createNode(path.at(-1)), { commentBefore: ` ${why}` });
  }
  return document.toString({ lineWidth: 0 });
}
