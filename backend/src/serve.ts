import { existsSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildApp } from './app.ts';
import { FirstAdmin } from './auth/first-admin.ts';
import { dropCopyOfInterruptedRestore, keepCopyBeforeUpgrade } from './backups/safety-copies.ts';
import { claimDataDir, databaseIn } from './db/data-dir.ts';
import { Db } from './db/db.ts';
import type { Certificates } from './https/certificates.ts';
import { ownFiles } from './https/own-files.ts';
import type { Options } from './options.ts';
import { addDemoData } from './seed/demo.ts';
import { readOrMakeKey } from './settings/secret-box.ts';

const EVERY_ADDRESS = ['0.0.0.0', '::'];

/** Runs the server until it is told to stop. What a person needs goes to standard output, apart from the log. */
export async function serve(options: Options, env: NodeJS.ProcessEnv): Promise<void> {
  const { port, host, dataDir, demo, logLevel, trustProxy } = options;
  // The handlers stay on: npm and a terminal can each pass on the same Ctrl-C.
  const toldToStop = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
  const claim = claimDataDir(dataDir);
  const certificates = await certificatesOf(options);
  await dropCopyOfInterruptedRestore(databaseIn(dataDir));
  const copy = await keepCopyBeforeUpgrade(databaseIn(dataDir));
  const db = new Db(databaseIn(dataDir));
  if (demo && !addDemoData(db)) console.log('The database has items already, so no samples were added.');

  const origin = (scheme: string = certificates ? 'https' : 'http'): string => {
    const name = EVERY_ADDRESS.includes(host) ? (certificates?.name ?? '127.0.0.1') : host;
    return `${scheme}://${name.includes(':') ? `[${name}]` : name}:${(app.server.address() as AddressInfo).port}`;
  };
  const firstAdmin = new FirstAdmin(db, (token) =>
    console.log(`There is no admin yet. Make the first one with this one-time link:\n\n  ${origin()}/setup#${token}\n`),
  );
  const app = await buildApp({
    db,
    firstAdmin,
    secretKey: env.AINVENTORY_SECRET_KEY || readOrMakeKey(join(dataDir, 'secret.key')),
    adminToken: env.AINVENTORY_ADMIN_TOKEN,
    trustProxy,
    logLevel,
    certificates,
    webRoot: built('../../frontend/dist'),
    apiPageFiles: built('swagger-ui'),
  });

  await app.listen({ port, host });
  console.log(`aInventory is running at ${origin()}, with its data in ${dataDir}`);
  if (copy) console.log(`The database was upgraded. A copy from before is kept as ${copy}`);
  if (certificates?.root) {
    console.log(`On a new device, open ${origin('http')} to trust this server's CA. Its SHA-256 fingerprint is`);
    console.log(`  ${certificates.root.fingerprint256}`);
  }
  firstAdmin.offer();

  await toldToStop;
  await app.close().catch((error: Error) => {
    app.log.error(error, `The server did not stop cleanly: ${error.message}`);
    process.exitCode = 1;
  });
  db.close();
  claim.close();
}

async function certificatesOf({ https, host, dataDir }: Options): Promise<Certificates | undefined> {
  if (!https) return undefined;
  if (https.files) return ownFiles(https.files.cert, https.files.key);
  // Only loaded here, because its library slows the start.
  const { localCa } = await import('./https/local-ca.ts');
  const names = EVERY_ADDRESS.includes(host) ? https.names : [...https.names, host.toLowerCase()];
  return localCa(join(dataDir, 'local-ca.json'), names);
}

/** A folder that the build makes, from this file's place in the bundle. */
function built(path: string): string | undefined {
  const folder = fileURLToPath(new URL(path, import.meta.url));
  return existsSync(folder) ? folder : undefined;
}
