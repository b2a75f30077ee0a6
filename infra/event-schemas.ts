// Writes docs/asyncapi.json and docs/schemas/. What is there counts as released, and is only ever extended.
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { format, resolveConfig } from 'prettier';
import {
  asyncApiDocument,
  incompatibilities,
  pipelineSchemas,
  publishedSchemas,
} from '../contracts/src/schemas';

const FOLDER = 'docs/schemas';
const schemas = { ...publishedSchemas(), ...pipelineSchemas() };

async function write(path: string, content: object): Promise<void> {
  await writeFile(
    path,
    await format(JSON.stringify(content), { ...(await resolveConfig(path)), filepath: path }),
  );
}

await mkdir(FOLDER, { recursive: true });
const broken: string[] = [];
for (const file of await readdir(FOLDER)) {
  const released: unknown = JSON.parse(await readFile(`${FOLDER}/${file}`, 'utf8'));
  broken.push(...incompatibilities(released, schemas[file.replace(/\.json$/, '')], `${file}#`));
}
if (broken.length > 0) {
  console.error(`${broken.join('\n')}\nA released event keeps its shape. Add a new version of it instead.`);
  process.exit(1);
}
for (const [name, schema] of Object.entries(schemas)) await write(`${FOLDER}/${name}.json`, schema);
await write('docs/asyncapi.json', asyncApiDocument());
