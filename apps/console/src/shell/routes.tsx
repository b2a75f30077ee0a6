import type { Permission } from '@feedwright/client';
import { Compass, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { Route, Switch } from 'wouter';
import { CatalogPage } from '../catalog/catalog-page';
import { ItemPage } from '../catalog/item-page';
import { FeedPage } from '../feeds/feed-page';
import { FeedsPage } from '../feeds/feeds-page';
import { ImportPage } from '../import/import-page';
import { ImportsPage } from '../import/imports-page';
import { NewFeedPage } from '../new-feed/new-feed-page';
import { PeoplePage } from '../people/people-page';
import { useSession } from '../session/session';
import { SettingsPage } from '../settings/settings-page';
import { LinkButton } from '../ui/button';
import { Page } from '../ui/page';
import { Empty } from '../ui/states';

const HOME = <LinkButton href="/">Go to the start page</LinkButton>;

export function Routes(): ReactNode {
  const { feed: ownFeed, permissions } = useSession().identity;
  const needing = (permission: Permission, page: ReactNode): ReactNode =>
    permissions.includes(permission) ? page : <NotAllowed />;
  return (
    <Switch>
      <Route path="/">{ownFeed ? <FeedPage name={ownFeed} /> : <FeedsPage />}</Route>
      <Route path="/feeds/:feed">
        {({ feed }) => needing(feed === ownFeed ? 'follow' : 'read', <FeedPage name={feed} />)}
      </Route>
      <Route path="/feeds/:feed/settings">
        {({ feed }) => needing('administer', <SettingsPage name={feed} />)}
      </Route>
      <Route path="/new-feed">{needing('administer', <NewFeedPage />)}</Route>
      <Route path="/imports">{needing('read', <ImportsPage />)}</Route>
      <Route path="/imports/:id">{({ id }) => <ImportPage id={id} />}</Route>
      <Route path="/catalogs/:catalog/item">
        {({ catalog }) => needing('read', <ItemPage catalog={catalog} />)}
      </Route>
      <Route path="/catalogs/:catalog?">
        {({ catalog }) => needing('read', <CatalogPage name={catalog} />)}
      </Route>
      <Route path="/people">{needing('administer', <PeoplePage />)}</Route>
      <Route>
        <Page title="Page not found">
          <Empty icon={Compass} title="There is nothing at this address" action={HOME}>
            The link may be incomplete.
          </Empty>
        </Page>
      </Route>
    </Switch>
  );
}

function NotAllowed(): ReactNode {
  return (
    <Page title="No access">
      <Empty icon={Lock} title="Your role does not include this page" action={HOME}>
        An administrator can give you a sign-in link with another role.
      </Empty>
    </Page>
  );
}
