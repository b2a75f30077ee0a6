import { ArrowRight } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { Button } from '../ui/button';
import { Form } from '../ui/form';
import { Steps } from '../ui/steps';

export const STEPS = ['File', 'Reading', 'Columns', 'Rules', 'Trial', 'Ready'] as const;
type StepName = (typeof STEPS)[number];

/** Each step has an address, so that the browser's Back goes one step back. */
export const goTo = (step: StepName | undefined): void => navigate(`/new-feed?step=${step}`);

interface Props {
  name: StepName;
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

interface FormProps extends Props {
  next?: string;
  isDisabled?: boolean;
  isPending?: boolean;
  /** Default: go to the next step. */
  onSubmit?: () => void;
  /** More buttons. */
  actions?: ReactNode;
}

export function FormStep({
  next = 'Continue',
  isDisabled,
  isPending,
  onSubmit,
  actions,
  children,
  ...step
}: FormProps): ReactNode {
  const place = STEPS.indexOf(step.name);
  return (
    <Step {...step}>
      <Form onSubmit={onSubmit ?? (() => goTo(STEPS[place + 1]))} isPending={isPending}>
        {children}
        <div className="row apart">
          <Button onPress={() => goTo(STEPS[place - 1])}>Back</Button>
          <div className="row">
            {actions}
            <Button variant="primary" type="submit" isDisabled={isDisabled} isPending={isPending}>
              {next} <ArrowRight />
            </Button>
          </div>
        </div>
      </Form>
    </Step>
  );
}
