import { Parts } from './parts';

test('parts stop in reverse and once, even if one cannot start and another cannot stop', async () => {
  const stopped: string[] = [];
  const parts = new Parts();
  parts.onStop(async () => stopped.push('database'));
  parts.onStop(() => Promise.reject(new Error('stuck')));
  const parser = Promise.resolve({ stop: async () => void stopped.push('parser') });
  await expect(parts.startAll([Promise.reject(new Error('no broker')), parser])).rejects.toThrow('no broker');

  await expect(parts.stop()).rejects.toThrow('stuck');
  await parts.stop();
  expect(stopped).toEqual(['parser', 'database']);
});
