import Sequencer from '@jest/test-sequencer';

const LONG_RUNNING = /\/(chaos|packaging)\.test\.ts$/;

/**
 * Until Jest has timed the tests, it starts the largest files first. These short files run longest, and would start
 * last and leave a core idle.
 */
export default class LongestFirst extends Sequencer {
  async sort(tests) {
    const sorted = await super.sort(tests);
    const isLong = ({ path }) => LONG_RUNNING.test(path);
    return [...sorted.filter(isLong), ...sorted.filter((test) => !isLong(test))];
  }
}
