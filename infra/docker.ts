import { spawnSync } from 'node:child_process';

const ANSWER_MS_MAX = 10_000;

export const dockerAnswers = (): boolean =>
  spawnSync('docker', ['version'], { stdio: 'ignore', timeout: ANSWER_MS_MAX }).status === 0;
