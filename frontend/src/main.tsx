import './library-setup.ts';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './app.tsx';
import { applyTheme, storedTheme } from './shell/theme.ts';
import { installServiceWorker } from './shell/update-prompt.tsx';
import './styles/base.css';
import './styles/controls.css';
import './styles/layout.css';
import './styles/screens.css';

applyTheme(storedTheme());
void installServiceWorker();
createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
