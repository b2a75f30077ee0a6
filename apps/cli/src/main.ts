#!/usr/bin/env node
import { messageOf } from '@feedwright/runtime';
import { Cli } from './cli';
import { EXIT } from './exit-status';
import { asFailure, reportFailure } from './failure';
import { runProgram, wantsJson } from './program';
import { interruption } from './terminal/interruption';
import { openTerminal } from './terminal/terminal';
import { toned } from './terminal/text';

const args = process.argv.slice(2);
const terminal = openTerminal(wantsJson(args));
const cli = new Cli(terminal, interruption(), process.env);

try {
  await runProgram(cli, args);
} catch (error) {
  cli.exitStatus = reportFailure(terminal, asFailure(cli.signal.aborted ? cli.signal.reason : error));
}

// The outcome stands and has been reported, whatever happens from here on.
await cli.close().catch((error) => terminal.note([toned('warning', `While closing: ${messageOf(error)}`)]));
await terminal.flush();
if (terminal.stdout.failure) {
  terminal.note([toned('bad', `Could not write to standard output: ${terminal.stdout.failure.message}`)]);
  cli.exitStatus ||= EXIT.failed;
  await terminal.flush();
}
process.exit(cli.exitStatus);
