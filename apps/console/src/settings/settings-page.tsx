import { counted } from '@feedwright/words';
import { useState, type ReactNode } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { DownloadButton } from '../api/download-button';
import { feedAddress, setFilters, useFilters } from '../shell/addresses';
import { Button } from '../ui/button';
import { Form } from '../ui/form';
import { Page } from '../ui/page';
import { Tabs } from '../ui/tabs';
import { placeInWords } from '../words/settings';
import { EditFeed, type FeedEdit } from './edit-feed';
import { useEditor } from './editor';
import { FieldsTables } from './fields-table';
import { RemoveFeed } from './remove-feed';
import { RulesSettings } from './rules-settings';
import { SaveDialog } from './save-dialog';
import { mergesOffers } from './setup';
import { StoredReading } from './stored-reading';
import { EditAsText } from './text-dialog';
import { Versions } from './versions';

export function SettingsPage({ name }: { name: string }): ReactNode {
  const actions = (
    <>
      <DownloadButton from={(api) => api.download('GET /v1/definition', { feed: name })}>
        Definition
      </DownloadButton>
      <RemoveFeed feed={name} />
    </>
  );
  return (
    <Page title={`Settings of ${name}`} back={{ label: name, href: feedAddress(name) }} actions={actions}>
      <EditFeed key={name} name={name} keeps>
        {(edit) => <Settings edit={edit} />}
      </EditFeed>
    </Page>
  );
}

const FORM = 'settings';

function Settings({ edit }: { edit: FeedEdit }): ReactNode {
  const { setup, saved, file, root } = useEditor();
  const [isSaving, setSaving] = useState(false);
  const { tab } = useFilters();
  const { feed, stored, isChanged, overtaken, discard } = edit;
  const [mistake] = root.mistakes;
  const tabs = [
    { id: 'fields', label: 'Fields', content: <FieldsTables /> },
    ...(mergesOffers(setup.feed)
      ? []
      : [{ id: 'reading', label: 'Reading', content: <StoredReading stored={stored} /> }]),
    { id: 'rules', label: 'Rules', content: <RulesSettings /> },
    { id: 'versions', label: 'Versions', content: <Versions saved={{ ...saved, feed }} /> },
  ];
  return (
    <>
      {!isSaving && overtaken}
      <Form id={FORM} onSubmit={() => setSaving(true)}>
        <Tabs label="Settings" tabs={tabs} selected={tab} onSelect={(id) => setFilters({ tab: id })} />
      </Form>
      <div className="save-bar card toolbar row apart">
        <p role="status" className={mistake ? 'field-error' : 'muted'}>
          {mistake
            ? `${counted(root.mistakes.length, 'mistake')}, first at ${placeInWords(mistake.path)}`
            : isChanged
              ? 'Your changes are not saved yet.'
              : `Version ${feed.version}${file ? `, shown with ${file.name}` : ''}`}
        </p>
        <div className="row">
          {isChanged && <Button onPress={discard}>Discard</Button>}
          <EditAsText />
          <Button variant="primary" type="submit" form={FORM}>
            Try and save
          </Button>
        </div>
      </div>
      {isSaving && (
        <SaveDialog
          title="Try and save"
          edit={edit}
          onSaved={() => navigate(feedAddress(setup.name))}
          onClose={() => setSaving(false)}
        />
      )}
    </>
  );
}
