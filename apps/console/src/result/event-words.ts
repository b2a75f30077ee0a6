import type { ImportEvent } from '@feedwright/client';
import { counted, figure, HOLD_WORDS, type Tone } from '@feedwright/words';
import { timeWithZone } from '../ui/time';
import { listed } from '../words/figures';
import { changesInWords, nameOf } from '../words/imports';

export function eventInWords(event: ImportEvent): [text: string, tone: Tone] {
  switch (event.type) {
    case 'ImportReceived':
      return [`${event.source.kind === 'file' ? 'Sent' : 'Started'} by ${nameOf(event.actor)}`, 'plain'];
    case 'FileParsed':
      return ['The file was read', 'plain'];
    case 'RecordsValidated':
      return [
        `${figure(event.counts.accepted)} of ${counted(event.counts.records, 'row')} passed the checks`,
        'plain',
      ];
    case 'ImportRejected':
      return ['Not accepted, because of its problems', 'bad'];
    case 'PlanComputed':
      return [
        `Compared with the catalog: ${changesInWords(event) || 'no changes'}`,
        event.holds.length > 0 ? 'warn' : 'plain',
      ];
    case 'SetAsideRequested':
      return [`${nameOf(event.actor)} chose which items to leave out`, 'info'];
    case 'PlanApproved': {
      const consents = listed(event.confirmed.map((hold) => `“${HOLD_WORDS[hold].consent}”`));
      return [`Approved by ${nameOf(event.actor)}${consents && `, who confirmed ${consents}`}`, 'info'];
    }
    case 'EffectiveTimeSet':
      return [`Set to take effect on ${timeWithZone(event.effectiveAt)} by ${nameOf(event.actor)}`, 'info'];
    case 'ImportFellDue':
      return ['Its time came, so the preview was made again', 'plain'];
    case 'PlanWentStale':
      return [
        `The ${event.reason === 'catalog' ? 'catalog' : 'settings'} changed, so the preview was made again`,
        'warn',
      ];
    case 'ApprovalWithdrawn':
      return ['The approval no longer holds', 'warn'];
    case 'ApplyStarted':
      return [`Writing began${event.batches > 1 ? `, in ${counted(event.batches, 'part')}` : ''}`, 'plain'];
    case 'BatchCommitted':
      return [
        event.batch > 1
          ? `Committed up to part ${figure(event.batch)}`
          : `Committed ${counted(event.rows, 'item')}`,
        'plain',
      ];
    case 'ImportApplied':
      return ['All changes are in the catalog', 'good'];
    case 'ImportReconciled':
      return [`Verified: ${counted(event.rowsChecked, 'item')} read back, with no difference`, 'good'];
    case 'DifferenceFound':
      return [`The catalog differs in ${counted(event.items, 'item')}`, 'bad'];
    case 'ImportSuperseded':
      return ['Replaced by a newer import', 'plain'];
    case 'ImportCancelled':
      return [`Cancelled by ${nameOf(event.actor)}`, 'warn'];
    case 'ImportFailed':
      return [`Stopped. ${event.problems[0]?.message ?? ''}`, 'bad'];
    case 'ImportMended':
      return ['A later import makes up for it', 'plain'];
    case 'ImportDismissed':
      return [`Dismissed by ${nameOf(event.actor)}`, 'plain'];
    case 'RetryRequested':
      return [`Tried again by ${nameOf(event.actor)}`, 'info'];
    case 'ReconcileRequested':
      return [`${nameOf(event.actor)} asked to verify it again`, 'info'];
  }
}
