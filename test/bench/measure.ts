import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

export interface BenchOptions {
  rows: number;
  runs: number;
}

export async function seconds(work: () => Promise<unknown>) {
  const startedAt = performance.now();
  await work();
  return (performance.now() - startedAt) / 1000;
}

export function median(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[sorted.length >> 1]! + sorted[(sorted.length - 1) >> 1]!) / 2;
}

export async function medianSeconds(runs: number, work: (run: number) => Promise<unknown>) {
  const times = [];
  for (let run = 0; run < runs; run++) times.push(await seconds(() => work(run)));
  return median(times);
}

/** Collects figures by job and column over several runs. */
export class Samples {
  private readonly values = new Map<string, number[]>();

  add(job: string, column: string, value: number) {
    this.values.set(`${job}/${column}`, [...(this.values.get(`${job}/${column}`) ?? []), value]);
  }

  median = (job: string, column: string) => median(this.values.get(`${job}/${column}`) ?? []);
  max = (job: string, column: string) => Math.max(...(this.values.get(`${job}/${column}`) ?? []));
}

export const time = (value: number) =>
  value < 0.5 ? `${Math.round(value * 1000)} ms` : `${value.toFixed(2)} s`;
export const ratio = (baseline: number, own: number) => `${(baseline / own).toFixed(2)}x`;
export const whole = (value: number) => Math.round(value).toLocaleString('en');

export function printTable(title: string, headers: string[], rows: string[][]) {
  const widths = headers.map((header, column) =>
    Math.max(header.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  const line = (cells: string[]) =>
    `| ${widths.map((width, column) => (cells[column] ?? '').padEnd(width)).join(' | ')} |`;
  console.log(
    [`\n## ${title}\n`, ...[headers, widths.map((width) => '-'.repeat(width)), ...rows].map(line)].join('\n'),
  );
}

function readProc(path: string) {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

/** The highest resident memory that a process or one of its children has reached, in MB. 0 where there is no /proc. */
export function peakMegabytes(pid: number): number {
  const own = Number(/VmHWM:\s+(\d+)/.exec(readProc(`${pid}/status`))?.[1] ?? 0) / 1024;
  const children = readProc(`${pid}/task/${pid}/children`).split(' ').filter(Boolean);
  return Math.max(own, ...children.map((child) => peakMegabytes(Number(child))));
}

/** What the files under a folder hold, in MB. One with several names counts once. */
export function storedMegabytes(folder: string) {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  const files = names.map((name) => statSync(join(folder, name))).filter((entry) => entry.isFile());
  return (
    [...new Map(files.map(({ ino, size }) => [ino, size])).values()].reduce((sum, size) => sum + size, 0) /
    1e6
  );
}
