import { isBatchCommit, type Sending } from '@feedwright/testing/proxy';
import { file, STEPS, useRig } from './rig';

const rig = useRig([]);
const PRICES = { A: 1, B: 2, C: 3 };
const EXIT_STATUS = { SIGINT: 130, SIGTERM: 143 };

const recording =
  (event: string) =>
  ({ text }: Sending) =>
    text.includes('INSERT INTO feedwright.journal') && text.includes(event);

const STAGES = {
  receiving: recording('ImportReceived'),
  parsing: recording('FileParsed'),
  validating: recording('RecordsValidated'),
  planning: ({ text }: Sending) => text.includes('INSERT INTO feedwright.changesets'),
  approving: recording('PlanApproved'),
  writing: recording('BatchCommitted'),
  committing: isBatchCommit,
  reconciling: recording('ImportReconciled'),
};

const cases = Object.keys(STAGES).flatMap((stage) =>
  ['SIGINT', 'SIGTERM'].map((signal) => [signal, stage]),
) as [keyof typeof EXIT_STATUS, keyof typeof STAGES][];

test.each(cases)(
  '%s while %s leaves all of the import or none, and it can be finished',
  async (signal, stage) => {
    const shop = await rig.shop();
    const installation = rig.installation();
    const name = await installation.write('prices.csv', file(PRICES));
    const reached = rig.hold(STAGES[stage]);
    const command = installation.start(
      ['import', name, '--feed', 'acme', '--yes', '--idempotency-key', 'monday'],
      {
        FEEDWRIGHT_DATABASE_URL: rig.proxyUrl(),
        FEEDWRIGHT_TENANT: shop.tenant,
      },
    );
    const held = await reached;
    const ending = command.stop(signal);
    held.forward();
    const { status, stderr } = await ending;

    const [left] = (await shop.api.call('GET /v1/imports', {})).items;
    const wrote = ['applied', 'reconciled'].includes(left?.status ?? '');
    expect([wrote ? [0, 4] : [], EXIT_STATUS[signal]].flat()).toContain(status);
    expect([await shop.prices(), stderr]).toEqual([
      wrote ? PRICES : {},
      expect.not.stringMatching(/\n\s+at /),
    ]);

    await Promise.all(STEPS.map((step) => rig.start(step)));
    const again = await shop.send(
      'acme',
      file(PRICES),
      left?.status === 'cancelled' ? {} : { idempotencyKey: 'monday' },
    );
    expect((again.status === 'planned' ? await shop.approve(again) : again).status).toBe('reconciled');
    expect(await shop.news()).toEqual(['added A', 'added B', 'added C']);
  },
);
