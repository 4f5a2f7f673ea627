import type { FromPage, ToPage } from '../protocol';
import { occupancyPage } from './occupancy';
import { profilePage } from './profile';

/** `selected` is the variant chosen on the occupancy page. */
const host = acquireVsCodeApi<{ selected?: string }>();
const post = (message: FromPage): void => host.postMessage(message);
const open = (index: number): void => post({ type: 'open', index });

window.addEventListener('message', ({ data }: MessageEvent<ToPage>) => {
  const page =
    data.type === 'profile'
      ? profilePage(data, open)
      : occupancyPage(data.kernels, host.getState()?.selected, (selected) => host.setState({ selected }));
  document.body.replaceChildren(page);
});
post({ type: 'ready' });
