import './shell.css';
import type { Permission } from '@feedwright/client';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { ConnectionNotice } from '../api/connection-notice';
import { ExpiryNotice } from '../people/expiry-notice';
import { OfferedSignIn } from '../session/offered-sign-in';
import { useSession } from '../session/session';
import { SignOut } from '../session/sign-out';
import { ROLE_WORDS } from '../words/roles';
import { CrashGuard } from './crash-guard';
import { Routes } from './routes';

const SECTIONS: { label: string; href: string; covers: RegExp; needs: Permission }[] = [
  { label: 'Feeds', href: '/', covers: /^\/($|feeds|new-feed)/, needs: 'read' },
  { label: 'Imports', href: '/imports', covers: /^\/imports/, needs: 'read' },
  { label: 'Catalog', href: '/catalogs', covers: /^\/catalogs/, needs: 'read' },
  { label: 'People', href: '/people', covers: /^\/people/, needs: 'administer' },
];

export function Shell(): ReactNode {
  const { name, role, permissions } = useSession().identity;
  const [path] = useLocation();
  return (
    <>
      <header className="top-bar">
        <div className="top-bar-content">
          <Link href="/" className="brand">
            <img src="/icon.svg" alt="" width={24} height={24} />
            Feedwright
          </Link>
          <nav aria-label="Main">
            {SECTIONS.filter(({ needs }) => permissions.includes(needs)).map(({ label, href, covers }) => (
              <Link key={href} href={href} aria-current={covers.test(path) ? 'page' : undefined}>
                {label}
              </Link>
            ))}
          </nav>
          <span className="who clipped">
            {name} <span className="muted">· {ROLE_WORDS[role].label}</span>
          </span>
          <SignOut />
        </div>
      </header>
      <main className="content stack">
        <OfferedSignIn />
        <ConnectionNotice />
        <ExpiryNotice />
        <CrashGuard key={path}>
          <Routes />
        </CrashGuard>
      </main>
    </>
  );
}
