import type { ReactNode } from 'react';
import type { SampleColumn } from './sample';

export function Examples({ column }: { column: SampleColumn | undefined }): ReactNode {
  return (
    <span className="examples small">
      {column?.examples.map((example) => (
        <bdi key={example} className="clipped" title={example}>
          {example}
        </bdi>
      ))}
    </span>
  );
}
