import { realpathSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { dockerAnswers } from '../docker';
import { findProgram, jarsFolderName, locateJars, pomOf, TOOLS, type JavaServer } from '../programs';
import { JAVA, MAVEN, POSTGRESQL, TEST_PROGRAMS, type Need } from './needs';
import { packageManagers, run } from './package-managers';

const COPY_JARS = 'org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies';

const managers = packageManagers();
const unmet = new Set<string>();

async function provide(need: Need): Promise<boolean> {
  if (await need.isMet()) return true;
  for (const manager of managers) {
    const packageName = need.packages[manager.name];
    if (!packageName) continue;
    console.log(`Installing ${need.name} with ${manager.name}.`);
    manager.install(packageName, need);
    if (await need.isMet()) return true;
  }
  const ways = Object.entries(need.packages).map(([manager, name]) => `${name} from ${manager}`);
  unmet.add(`${need.name}: install ${ways.join(', or ')}`);
  return false;
}

async function provideJars(server: JavaServer, name: string): Promise<void> {
  if (locateJars(server) || !(await provide(MAVEN))) return;
  const folder = join(TOOLS, jarsFolderName(server));
  console.log(`Installing ${name}'s jars into ${folder}.`);
  // Renamed when whole, so that an interrupted download is not taken for an installation.
  const draft = `${folder}.${process.pid}`;
  const options = ['-DincludeScope=runtime', `-DoutputDirectory=${draft}`];
  const JAVA_HOME = dirname(dirname(realpathSync(findProgram('java'))));
  const maven = [
    findProgram('mvn'),
    '--batch-mode',
    '--quiet',
    '--file',
    pomOf(server),
    COPY_JARS,
    ...options,
  ];
  if (run(maven, { ...process.env, JAVA_HOME })) renameSync(draft, folder);
  else unmet.add(`${name}'s jars: Maven could not fetch them`);
  rmSync(draft, { recursive: true, force: true });
}

const [purpose, ...rest] = process.argv.slice(2);
if (rest.length > 0 || (purpose !== undefined && purpose !== 'tests')) {
  console.error('Usage: infra/setup [tests]');
  process.exit(2);
}

await provide(POSTGRESQL);
if (purpose === 'tests') {
  if (await provide(JAVA)) {
    await provideJars('s3', 'S3Proxy');
    if (!dockerAnswers()) await provideJars('kafka', 'Apache Kafka');
  }
  for (const need of TEST_PROGRAMS) await provide(need);
}
if (unmet.size > 0) {
  console.error(`Set-up could not install:\n${[...unmet].map((line) => `  ${line}`).join('\n')}`);
  process.exitCode = 1;
}
