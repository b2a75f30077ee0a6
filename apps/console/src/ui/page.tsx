import './page.css';
import { ChevronLeft } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { Link } from 'wouter';

interface Props {
  title: string;
  back?: { label: string; href: string };
  badge?: ReactNode;
  about?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, back, badge, about, actions, children }: Props): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  // As after a real page load, reading and tabbing start again at the top.
  useEffect(() => {
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <div className="page">
      <title>{`${title} · Feedwright`}</title>
      <div className="page-head">
        <div>
          {back && (
            <Link href={back.href} className="page-back">
              <ChevronLeft />
              {back.label}
            </Link>
          )}
          <div className="row">
            <h1 ref={heading} tabIndex={-1}>
              {title}
            </h1>
            {badge}
          </div>
          {about && <p className="muted">{about}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </div>
  );
}

export function Section({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section className="stack tight">
      <div className="row apart">
        <h2>{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}
