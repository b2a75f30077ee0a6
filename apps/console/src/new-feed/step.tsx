import { ArrowRight } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { Button } from '../ui/button';
import { Steps } from '../ui/steps';

const STEPS = ['File', 'Reading', 'Columns', 'Rules', 'Ready'] as const;

interface Props {
  name: (typeof STEPS)[number];
  title: string;
  about?: string;
  children: ReactNode;
}

export function Step({ name, title, about, children }: Props): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <>
      <Steps label="Steps" steps={[...STEPS]} place={STEPS.indexOf(name)} />
      <section className="stack">
        <div>
          <h2 ref={heading} tabIndex={-1}>
            {title}
          </h2>
          <p className="muted">{about}</p>
        </div>
        {children}
      </section>
    </>
  );
}

interface FooterProps {
  next?: string;
  isDisabled?: boolean;
  isPending?: boolean;
  onBack: () => void;
  /** Without it, the button submits its form. */
  onNext?: () => void;
}

export function StepFooter({ next = 'Continue', onBack, onNext, ...state }: FooterProps): ReactNode {
  return (
    <div className="row apart">
      <Button onPress={onBack}>Back</Button>
      <Button variant="primary" type={onNext ? 'button' : 'submit'} onPress={onNext} {...state}>
        {next} <ArrowRight />
      </Button>
    </div>
  );
}
