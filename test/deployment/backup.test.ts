import { join } from 'node:path';
import { currentEra } from '@feedwright/outbox';
import { backUp, restore } from '@feedwright/testing/backup';
import { createInstallation } from '@feedwright/testing/cli';
import { contentOf, expectToCarryOn, liveIn, withShop } from './lived-in';

test('a backup of a running installation restores elsewhere to that moment, and work goes on', async () => {
  const [original, copy] = await Promise.all([createInstallation(), createInstallation()]);
  const folder = join(copy.folder, 'backup');
  try {
    const content = await withShop(original, async (shop) => {
      await liveIn(shop);
      await backUp(original, folder);
      return contentOf(shop);
    }).finally(() => original.remove());

    await restore(copy, folder);
    await withShop(copy, async (shop) => {
      const { base } = await currentEra(copy.database);
      const items = content.items.map((item) => ({ ...item, _version: base + item._version }));
      expect(await contentOf(shop)).toEqual({ ...content, items });
      await expectToCarryOn(shop, base);
    });
  } finally {
    await copy.remove();
  }
});
