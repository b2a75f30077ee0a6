import { existsSync } from 'node:fs';
import { win32 } from 'node:path';
import type { Command } from 'commander';
import type { Cli } from '../cli';
import { Failure } from '../failure';
import { saveFile } from '../files';
import { shellWord } from '../terminal/text';
import { importCommand } from './arguments';
import { examples } from './help';

export function addOriginalCommand(program: Command, cli: Cli): void {
  importCommand(program, 'original', "save an import's file as it arrived")
    .option('--out <FILE>', 'where to write it (default: its own name, in this folder)')
    .addHelpText('after', examples('original ID', 'original ID --out monday.csv'))
    .action(async (id: string, { out }: { out?: string }) => {
      const { fileName, body } = await (
        await cli.connect('reads')
      ).download('GET /v1/imports/{id}/file', { id });
      // The supplier chose the name, so it must lead to no other folder and no hidden file.
      const file = out ?? (win32.basename(fileName).replace(/^\.+/, '') || id);
      if (out === undefined && existsSync(file))
        throw new Failure('file.exists', `${file} exists. To replace it, add --out ${shellWord(file)}.`);
      await saveFile(file, body);
      cli.terminal.result({ file }, [`Wrote ${file}.`]);
    });
}
