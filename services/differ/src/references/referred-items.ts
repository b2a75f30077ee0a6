import {
  childCatalogs,
  childrenOf,
  deletionFault,
  foreignKeysTo,
  openTable,
  readScope,
  referredItems,
  type Change,
} from '@feedwright/catalog';
import { Refusal } from '@feedwright/contracts';
import { keyInWords } from '@feedwright/words';
import { rejection, type PlanContext } from '../proposal';

interface Referrer {
  words: string;
  /** Those of the items that it refers to. */
  among(identities: string[]): Promise<string[]>;
}

/** Gives a function that turns the deletion of an item that something still refers to into a rejection. */
export function referredRejecter(context: PlanContext): (changes: Change[]) => Promise<Change[]> {
  const { model } = context.scope.table;
  let referrers: Referrer[] | undefined;
  return async (changes) => {
    const identities = changes.flatMap(({ deleted, key }) => (deleted ? model.identityOf(key) : []));
    if (identities.length === 0) return changes;
    const referred = new Map<string, string>();
    for (const { words, among } of (referrers ??= await referrersOf(context)))
      for (const identity of await among(identities)) referred.set(identity, words);
    return changes.map((change) => {
      const by = change.deleted && referred.get(model.identityOf(change.key));
      if (!by) return change;
      return rejection(change, 'item.referred_to', `${keyInWords(change.key)} cannot be deleted: ${by}.`, {
        hint: 'Put it back into the file, or remove what refers to it. With "onInvalid: skip" it stays, and the rest is applied.',
      });
    });
  };
}

/** What this role cannot read refuses the deletion when the plan is applied. */
async function referrersOf({ tx, scope, deletesChildrenIn = [] }: PlanContext): Promise<Referrer[]> {
  const { table, supplier } = scope;
  const fault = await deletionFault(tx, table.shape);
  if (fault) throw new Refusal('definition.invalid', `No row of ${table.name} can be deleted. ${fault}`);

  const referrers: Referrer[] = [];
  let foreignKeys = (await foreignKeysTo(tx, table.shape)).filter(({ readable }) => readable);
  for (const catalog of await childCatalogs(tx, table.catalog)) {
    const child = await readScope(tx, await openTable(tx, catalog), supplier);
    const { name: column } = child.table.column(catalog.definition.belongsTo ?? '').shape;
    const tie = foreignKeys.find((key) => key.table === child.table.name && key.columns.includes(column));
    if (deletesChildrenIn.includes(catalog.name)) foreignKeys = foreignKeys.filter((key) => key !== tie);
    else if (!tie) {
      referrers.push({
        words: `items of ${catalog.name} belong to it`,
        among: async (identities) =>
          (await childrenOf(tx, child, identities)).map(([, key]) => table.model.identityOf([key])),
      });
    }
  }
  for (const foreignKey of foreignKeys) {
    referrers.push({
      words: `a row of ${foreignKey.table} refers to it (${foreignKey.name})`,
      among: (identities) => referredItems(tx, scope, foreignKey, identities),
    });
  }
  return referrers;
}
