import './ui/base.css';
import { StrictMode } from 'react';
import { I18nProvider } from 'react-aria-components/I18nProvider';
import { createRoot } from 'react-dom/client';
import { SessionGate } from './session/session-gate';
import { Shell } from './shell/shell';

createRoot(document.getElementById('root') ?? document.body).render(
  <StrictMode>
    <I18nProvider locale="en-US">
      <SessionGate>
        <Shell />
      </SessionGate>
    </I18nProvider>
  </StrictMode>,
);
