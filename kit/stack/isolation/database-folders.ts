import { readdirSync } from 'node:fs';
import { posix } from 'node:path';
import { attempt } from '../../common/index.ts';
import type { ComposeService, Mount } from '../compose/service.ts';

const SERVERS = [
  ...[
    'postgres\\w*',
    'pgsql',
    'postgis',
    'timescale\\w*',
    'mysql',
    'mariadb',
    'percona',
    'mssql',
    'cockroach\\w*',
    'mongo\\w*',
  ],
  ...[
    'redis',
    'valkey',
    'keydb',
    'cassandra',
    'scylla',
    'clickhouse',
    'couchdb',
    'influxdb\\d?',
    'neo4j',
    'etcd',
    'minio',
  ],
  ...[
    'elasticsearch',
    'opensearch',
    'meilisearch',
    'typesense',
    'qdrant',
    'rabbitmq',
    'kafka',
    'zookeeper',
    '(open)?ldap',
  ],
].join('|');

/** The folders in which the usual database images keep their data. */
const DATA_TARGET = new RegExp(
  `^/(data/(config)?db|meili_data|(var/lib|var/opt|bitnami)/(${SERVERS}|db|database)(/.*)?|(usr/share/|opt/)?(${SERVERS})/(data|storage|cockroach-data))$`,
);
const SERVER_IMAGE = new RegExp(`(^|/)(${SERVERS})([-:@/]|$)`);
/** Files that only a database server's own folder has. */
const MARKERS = ['PG_VERSION', 'ibdata1', 'aria_log_control', 'WiredTiger', '.minio.sys'];
/**
 * Redis and LMDB leave these files in any folder that they start in, so they count only if the folder has no others.
 */
const STRAY_FILES = /^(dump\.rdb|appendonly(dir|\.aof)|(data|lock)\.mdb)$/;

/**
 * Whether a database server keeps its data in this mount. A copy of such a folder could be corrupt, and would hold the
 * developer's data in place of the seed.
 */
export function holdsDatabase(
  { source = '', target: written }: Mount,
  { image = '', environment }: ComposeService,
): boolean {
  const target = posix.join(written, '.');
  const named = environment.PGDATA && posix.join(environment.PGDATA, '.');
  if (named && (named === target || posix.dirname(named) === target)) return true;
  if (DATA_TARGET.test(target) || (target === '/data' && SERVER_IMAGE.test(image))) return true;
  // The folder may not exist, or this user may not read it.
  const all = attempt(`listing ${source}`, () => readdirSync(source)) ?? [];
  const names = all.filter((name) => !name.startsWith('.git'));
  return (
    names.some((name) => MARKERS.includes(name)) || (names.length > 0 && names.every((name) => STRAY_FILES.test(name)))
  );
}
