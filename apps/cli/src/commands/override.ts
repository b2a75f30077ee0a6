import type { Override } from '@feedwright/client';
import type { Command } from 'commander';
import type { Cli } from '../cli';
import { wrongUsage } from '../failure';
import { followImport } from '../flow/follow';
import { hostingFor, withFollowOptions, type FollowOptions } from '../flow/options';
import { SAMPLE_CHARACTERS_MAX, showKey, showValue } from '../render/values';
import { PAGE_ITEMS, printList } from '../terminal/lists';
import { table, type Line } from '../terminal/text';
import { KEY_HELP } from './arguments';
import { examples } from './help';

interface SetOptions extends FollowOptions {
  supplier: string;
}

interface Filters {
  field?: string;
  supplierChanged?: boolean;
}

const SUPPLIER_CHANGED = "only those whose supplier's value has changed since";

export function addOverrideCommands(program: Command, cli: Cli): void {
  const override = program
    .command('override')
    .description("set, clear, keep and list people's edits, which survive imports")
    .addHelpText(
      'after',
      examples('override set products A-100 title "Oak desk" --supplier acme', 'override list products'),
    );

  const itemCommand = (name: string, description: string): Command =>
    withFollowOptions(
      override
        .command(name)
        .description(description)
        .argument('<CATALOG>')
        .requiredOption('--supplier <NAME>', 'whose item it is'),
    );

  itemCommand('set', 'set a field by hand')
    .usage('[options] <CATALOG> <KEY...> <FIELD> <VALUE>')
    .argument('<KEY...>', `${KEY_HELP}; then the field; then the value, or "" for none`)
    .addHelpText(
      'after',
      examples(
        'override set products A-100 title "Oak desk" --supplier acme',
        'override set sizes A-100 XL note "" --supplier acme --yes',
        'override set --supplier acme -- products -A7 title "-20% off"',
      ),
    )
    .action(async (catalog: string, words: string[], options: SetOptions) => {
      const key = words.slice(0, -2);
      const [field, value] = words.slice(-2);
      if (key.length === 0 || !field)
        throw wrongUsage('After the catalog, give the key, the field and the value.');
      const api = await cli.connect(hostingFor(options));
      const { id } = await api.call('POST /v1/catalogs/{catalog}/overrides', {
        catalog,
        supplier: options.supplier,
        key,
        field,
        value: value || null,
      });
      await followImport(cli, api, id, options);
    });

  itemCommand('clear', "go back to the supplier's value")
    .usage('[options] <CATALOG> [KEY... FIELD]')
    .argument('[KEY...]', `${KEY_HELP}; then the field`)
    .option('--all', "instead of one: all of the supplier's overrides")
    .option('--field <NAME>', 'instead of one: those of this field')
    .option('--supplier-changed', `instead of one: ${SUPPLIER_CHANGED}`)
    .addHelpText(
      'after',
      examples(
        'override clear products A-100 title --supplier acme',
        'override clear products --field title --supplier-changed --supplier acme',
        'override clear products --all --supplier acme',
      ),
    )
    .action(async (catalog: string, words: string[], options: SetOptions & Filters & { all?: boolean }) => {
      const { supplier, all, field, supplierChanged } = options;
      const inBulk = Boolean(all || field || supplierChanged);
      if (inBulk ? words.length > 0 : words.length < 2) {
        throw wrongUsage('Give either a key and a field, or one of --all, --field and --supplier-changed.');
      }
      const which = inBulk
        ? { field, onlySupplierChanged: supplierChanged }
        : { key: words.slice(0, -1), field: words.at(-1) };
      const api = await cli.connect(hostingFor(options));
      const { id } = await api.call('POST /v1/catalogs/{catalog}/overrides/clear', {
        catalog,
        supplier,
        ...which,
      });
      await followImport(cli, api, id, options);
    });

  itemCommand('keep', "keep every override whose supplier's value has changed since")
    .option('--field <NAME>', 'only those of this field')
    .addHelpText('after', examples('override keep products --field title --supplier acme'))
    .action(async (catalog: string, options: SetOptions & Filters) => {
      const { supplier, field } = options;
      const api = await cli.connect(hostingFor(options));
      const { id } = await api.call('POST /v1/catalogs/{catalog}/overrides/keep', {
        catalog,
        supplier,
        field,
      });
      await followImport(cli, api, id, options);
    });

  override
    .command('list')
    .description("list overrides beside the suppliers' latest values")
    .argument('<CATALOG>')
    .option('--supplier <NAME>', 'of this supplier')
    .option('--field <NAME>', 'of this field')
    .option('--supplier-changed', SUPPLIER_CHANGED)
    .addHelpText('after', examples('override list products', 'override list products --supplier-changed'))
    .action(async (catalog: string, filters: Filters & { supplier?: string }) => {
      const pages = (await cli.connect('reads')).pages('GET /v1/catalogs/{catalog}/overrides', {
        catalog,
        ...filters,
        limit: PAGE_ITEMS,
      });
      await printList(cli.terminal, pages, { render: renderOverrides, whenEmpty: 'No overrides.' });
    });
}

const renderOverrides = (overrides: Override[]): Line[] =>
  table(
    ['SUPPLIER', 'KEY', 'FIELD', 'VALUE', "SUPPLIER'S VALUE"],
    overrides.map(({ supplier, key, field, value, supplierValue, supplierChanged }) => [
      supplier,
      showKey(key),
      field,
      showValue(value, SAMPLE_CHARACTERS_MAX),
      showValue(supplierValue, SAMPLE_CHARACTERS_MAX) + (supplierChanged ? ' (changed since)' : ''),
    ]),
  );
