import { parentOf, referredCatalogs } from '@feedwright/contracts';
import { computePlan, type PlanSink } from '../compute-plan';
import { noSetbacks, type PlanContext, type Proposal } from '../proposal';
import { SetAside, type Choice } from '../review/set-aside';
import { Member } from './member';
import type { Part, PlannedPart } from './part';

type OpenSink<Sink> = (context: PlanContext, proposal: Proposal) => Promise<Sink> | Sink;

/**
 * Plans the parts in their order, which has parents first.
 *
 * That a family falls, that a rename is rejected, or that a parent cannot be deleted, may only show in the last part,
 * when the parent is long planned. All parts are then planned again with that knowledge. So they are when items of a
 * file, which comes with a `choice`, are set aside. What fits is planned once.
 */
export async function planParts<Sink extends PlanSink>(
  parts: readonly Part[],
  openSink: OpenSink<Sink>,
  choice?: Choice,
): Promise<PlannedPart<Sink>[]> {
  const members = parts.length > 1 ? membersOf(parts) : [];
  const aside = choice && (await SetAside.open(parts, members, choice));
  const tx = parts[0]?.context.tx;
  const setbacks = parts.map(noSetbacks);
  const skipsRows = parts[0]?.set?.spec.feed.onInvalid === 'skip';
  await tx?.run('SAVEPOINT unplanned');

  for (;;) {
    const planned: PlannedPart<Sink>[] = [];
    for (const [place, part] of parts.entries()) {
      const member = members[place];
      const context: PlanContext = {
        ...(member ? await contextOf(member, members) : part.context),
        renamedEarlier: planned.flatMap(({ proposal }) => proposal.renames?.newKeys ?? []),
        setbacks: setbacks[place],
      };
      const proposal = await part.propose(context);
      const sink = await openSink(context, proposal);
      const own = aside?.parts[place];
      const reduced = own?.reduce(proposal, context) ?? proposal;
      const observed = own?.observe(sink) ?? sink;
      const { record, held } = await computePlan(
        context,
        member?.guard(reduced) ?? reduced,
        member?.observe(observed, context) ?? observed,
      );
      record.wholeHash = aside?.wholeHash;
      const root = member?.parent && parts[members.findIndex(({ catalog }) => catalog === member.tree.root)];
      const settled = own?.settled(root?.set) ?? proposal.settled ?? [];
      planned.push({ context, proposal, sink, record, held, settled, tree: member?.tree });
    }

    const isSpreading = aside?.spreads() ?? false;
    let isVoid = isSpreading;
    for (const { proposal } of isSpreading ? [] : planned)
      isVoid = (!proposal.strict && proposal.renames?.noteSetbacks()) || isVoid;
    for (const member of skipsRows && !isSpreading ? members : [])
      isVoid = (await member.fellFamilies()) || isVoid;
    // A family that falls takes its deletions with it, so only then do they count.
    for (const member of isVoid ? [] : members) isVoid = (await member.keepParentsOfOrphans()) || isVoid;
    if (!isVoid && !(await aside?.decide(planned))) {
      for (const member of members) member.joinPartners();
      return planned;
    }
    await tx?.run('ROLLBACK TO unplanned');
  }
}

function membersOf(parts: readonly Part[]): Member[] {
  const members: Member[] = [];
  for (const { context, set } of parts) {
    const { definition } = context.scope.table;
    for (const earlier of members)
      earlier.isReferredTo ||= referredCatalogs(definition).includes(earlier.catalog);
    members.push(
      new Member(
        context,
        set,
        members.find(({ catalog }) => catalog === parentOf(definition)),
      ),
    );
  }
  return members;
}

async function contextOf(member: Member, members: Member[]): Promise<PlanContext> {
  const { context, parent } = member;
  const place = members.indexOf(member);
  const earlier = new Map(members.slice(0, place).map((one) => [one.catalog, one]));
  return {
    ...context,
    onProgress: (fraction) => context.onProgress((place + fraction) / members.length),
    parents: await parent?.listed(),
    unaddedParents: parent?.unadded,
    adds: (catalog, identity) => earlier.get(catalog)?.adds(identity) ?? false,
    commitTogether: (one, other) => member.commitTogether(one, other),
    deletesChildrenIn: members.flatMap((child) => (child.parent === member ? child.catalog : [])),
  };
}
