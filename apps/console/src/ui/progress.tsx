import './progress.css';
import type { ReactNode } from 'react';
import { Label } from 'react-aria-components/Label';
import { ProgressBar } from 'react-aria-components/ProgressBar';

/** Without a fraction, it shows only that work goes on. */
export function Progress({ label, fraction }: { label: string; fraction: number | null }): ReactNode {
  return (
    <ProgressBar
      className="stack tight"
      value={fraction ?? 0}
      maxValue={1}
      isIndeterminate={fraction === null}
    >
      {({ percentage, valueText }) => (
        <>
          <div className="row apart">
            <Label className="field-label">{label}</Label>
            <span className="muted figures">{valueText}</span>
          </div>
          <div className="progress-track">
            <div
              className={fraction === null ? 'roaming' : undefined}
              style={{ width: `${percentage ?? 30}%` }}
            />
          </div>
        </>
      )}
    </ProgressBar>
  );
}
