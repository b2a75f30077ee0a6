import type { ReactNode } from 'react';
import { DownloadButton } from '../api/download-button';

/** The bad rows in their original columns, to pass on to the supplier. */
export function ReportButtons({ id }: { id: string }): ReactNode {
  return (
    <div className="row">
      {(['xlsx', 'csv'] as const).map((format) => (
        <DownloadButton
          key={format}
          from={(api) => api.download('GET /v1/imports/{id}/report', { id, format })}
        >
          {format === 'xlsx' ? 'Excel report' : 'CSV'}
        </DownloadButton>
      ))}
    </div>
  );
}
