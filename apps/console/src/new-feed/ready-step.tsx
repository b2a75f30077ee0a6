import type { ReactNode } from 'react';
import { DownloadButton } from '../api/download-button';
import { useSendFile } from '../api/upload';
import { feedAddress } from '../shell/addresses';
import { Button, LinkButton } from '../ui/button';
import { Progress } from '../ui/progress';
import { Failure } from '../ui/states';
import { Step } from './step';

export function ReadyStep({ feed, file }: { feed: string; file: File }): ReactNode {
  const { send, sentFraction, error } = useSendFile(feed);
  return (
    <Step
      name="Ready"
      title={`The feed ${feed} is saved`}
      about="Nothing has been imported yet. Its definition is an ordinary text file, which you can keep or hand to a developer."
    >
      <div className="row">
        <Button variant="primary" isPending={sentFraction !== undefined} onPress={() => send(file)}>
          Import this file
        </Button>
        <DownloadButton from={(api) => api.download('GET /v1/definition', { feed })}>
          Download the definition
        </DownloadButton>
        <LinkButton href={feedAddress(feed)}>Go to the feed</LinkButton>
      </div>
      {sentFraction !== undefined && <Progress label="Sending the file" fraction={sentFraction} />}
      <Failure error={error} title="The file was not received" />
    </Step>
  );
}
