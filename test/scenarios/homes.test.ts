import { createInstallation } from '@feedwright/testing/cli';
import { csv } from '@feedwright/testing/shop';

test("a server with another home leaves a command's import to that command", async () => {
  const installation = await createInstallation();
  try {
    const definition = {
      catalogs: { products: { key: ['sku'], fields: { sku: { type: 'text' } } } },
      feeds: { acme: { catalog: 'products', mode: 'partial' } },
    };
    await installation.run(['define', await installation.write('feeds.json', JSON.stringify(definition))]);
    const server = await installation.serve([], { FEEDWRIGHT_HOME: `${installation.folder}/elsewhere` });
    const file = await installation.write('file.csv', csv('sku', 'A'));

    expect((await installation.json(['import', file, '--feed', 'acme', '--yes'])).document.status).toBe(
      'reconciled',
    );
    expect(server.stderr).not.toContain('step ended');
  } finally {
    await installation.remove();
  }
});
