import { chromium } from 'playwright-core';
import { findProgram } from './programs';

export const LAPTOP = { width: 1366, height: 800 };
export const PHONE = { width: 390, height: 800 };

/** The machine's own Chromium, which contacts nothing but the pages that it is sent to. */
export const launchBrowser = () =>
  chromium.launch({
    executablePath: findProgram('chromium'),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });
