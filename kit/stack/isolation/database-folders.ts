import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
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

/** Where the usual images keep their data. */
const DATA_TARGET = new RegExp(
  `^/(data/(config)?db|meili_data|(var/lib|var/opt|bitnami)/(${SERVERS}|db|database)(/.*)?|(usr/share/|opt/)?(${SERVERS})/(data|storage|cockroach-data))$`,
);
const SERVER_IMAGE = new RegExp(`(^|/)(${SERVERS})([-:@/]|$)`);
/** Files that only a database server makes. */
const MARKERS = [
  'PG_VERSION',
  'ibdata1',
  'aria_log_control',
  'WiredTiger',
  'dump.rdb',
  'appendonlydir',
  'data.mdb',
  '.minio.sys',
];

/** Whether a mount is where a database server keeps its data. A copy of it could be corrupt, and would not be the seed. */
export function holdsDatabase(
  { source = '', target: written }: Mount,
  { image = '', environment }: ComposeService,
): boolean {
  const target = posix.join(written, '.');
  const named = environment.PGDATA && posix.join(environment.PGDATA, '.');
  if (named && (named === target || posix.dirname(named) === target)) return true;
  if (DATA_TARGET.test(target) || (target === '/data' && SERVER_IMAGE.test(image))) return true;
  return (
    MARKERS.some((marker) => existsSync(join(source, marker))) &&
    !existsSync(join(source, '.git')) &&
    !existsSync(join(source, 'package.json'))
  );
}
