import './ui/base.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { SessionGate } from './session/session-gate';
import { Shell } from './shell/shell';

createRoot(document.getElementById('root') ?? document.body).render(
  <StrictMode>
    <SessionGate>
      <Shell />
    </SessionGate>
  </StrictMode>,
);
