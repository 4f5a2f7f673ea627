import { element } from '../../platform/webview/dom';
import type { ToPage } from '../protocol';
import { comparisonBar } from './comparisonBar';
import { gallery, showItems, showThumbnail } from './gallery';
import { inspector } from './inspector';
import { handleKey } from './keys';
import { receiveBand, show, watchDifference } from './loading';
import { stage } from './stage';
import { send, update } from './state';
import { notices, statusBar } from './statusBar';
import { toolbar } from './toolbar';

// The host posts without waiting for the page, which saves a round trip. A page that was reloaded has to ask again.
const silence = setTimeout(() => send({ type: 'resend' }), 300);
addEventListener('message', ({ data: message }: MessageEvent<ToPage>) => {
  if (message.type === 'gallery') clearTimeout(silence);
  if (message.type === 'show') void show(message);
  else if (message.type === 'band') receiveBand(message);
  else if (message.type === 'gallery') showItems(message.items);
  else if (message.type === 'thumbnail') showThumbnail(message.item, message.thumbnail);
});
performance.mark('started');

// Parts render in the order they are made, and the stage takes the room that the others leave.
watchDifference();
const above = [toolbar(), comparisonBar(), notices()];
const below = [gallery(), statusBar()];
const side = inspector();
document.body.append(...above, element('main', {}, stage(), side), ...below);
addEventListener('keydown', handleKey);
update();
