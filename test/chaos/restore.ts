import { join } from 'node:path';
import { beginEra } from '@feedwright/outbox';
import { restoreDump, writeDump } from '@feedwright/testing/backup';
import { untilDelivered } from './check';
import type { Stage } from './stage';
import { persistently } from './workload';

/** Takes a dump, lets the topic hear of more, and puts the dump in the database's place while the services run. */
export async function restoreBackup({ folder, workload, database, server, urlOf }: Stage) {
  const dump = join(folder, 'database.sql');
  await workload.whileIdle(async () => {
    await writeDump(urlOf('shop'), dump);
    await workload.doWhatWillBeLost();
    await persistently(() => untilDelivered(workload));

    await server.run('CREATE DATABASE restored');
    await restoreDump(urlOf('restored'), dump);
    await server.run('ALTER DATABASE shop ALLOW_CONNECTIONS false');
    await server.run('DROP DATABASE shop WITH (FORCE)');
    await server.run('ALTER DATABASE restored RENAME TO shop');
    await persistently(() => beginEra(database, { isCopy: false }));
  });
}
