import './steps.css';
import { Check, LoaderCircle, X } from 'lucide-react';
import type { ReactNode } from 'react';

export type StepState = 'done' | 'current' | 'running' | 'stopped' | 'ahead';

const SPOKEN: Record<StepState, string> = {
  done: 'done',
  current: 'now',
  running: 'under way',
  stopped: 'stopped here',
  ahead: 'not begun',
};
const MARKS: Partial<Record<StepState, ReactNode>> = {
  done: <Check />,
  running: <LoaderCircle className="spinning" />,
  stopped: <X />,
};

interface Props {
  label: string;
  steps: string[];
  /** The steps before this place are done. */
  place: number;
  state?: StepState;
}

export function Steps({ label, steps, place, state = 'current' }: Props): ReactNode {
  return (
    <ol className="steps" aria-label={label}>
      {steps.map((step, index) => {
        const own = index < place ? 'done' : index === place ? state : 'ahead';
        return (
          <li key={step} data-state={own} aria-current={index === place ? 'step' : undefined}>
            <span className="step-mark" aria-hidden>
              {MARKS[own] ?? index + 1}
            </span>
            <span className="step-name">{step}</span>
            <span className="unseen">: {SPOKEN[own]}</span>
          </li>
        );
      })}
    </ol>
  );
}
