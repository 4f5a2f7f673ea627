import compareIcon from '@vscode/codicons/src/icons/diff.svg' with { type: 'text' };
import errorIcon from '@vscode/codicons/src/icons/error.svg' with { type: 'text' };
import exportIcon from '@vscode/codicons/src/icons/desktop-download.svg' with { type: 'text' };
import fitIcon from '@vscode/codicons/src/icons/screen-full.svg' with { type: 'text' };
import histogramIcon from '@vscode/codicons/src/icons/graph.svg' with { type: 'text' };
import nextIcon from '@vscode/codicons/src/icons/chevron-right.svg' with { type: 'text' };
import passIcon from '@vscode/codicons/src/icons/pass.svg' with { type: 'text' };
import previousIcon from '@vscode/codicons/src/icons/chevron-left.svg' with { type: 'text' };
import targetIcon from '@vscode/codicons/src/icons/target.svg' with { type: 'text' };
import warningIcon from '@vscode/codicons/src/icons/warning.svg' with { type: 'text' };
import zoomInIcon from '@vscode/codicons/src/icons/zoom-in.svg' with { type: 'text' };
import zoomOutIcon from '@vscode/codicons/src/icons/zoom-out.svg' with { type: 'text' };

const icons = {
  compare: compareIcon,
  error: errorIcon,
  export: exportIcon,
  fit: fitIcon,
  histogram: histogramIcon,
  next: nextIcon,
  pass: passIcon,
  previous: previousIcon,
  target: targetIcon,
  warning: warningIcon,
  zoomIn: zoomInIcon,
  zoomOut: zoomOutIcon,
};

export type IconName = keyof typeof icons;

export function icon(name: IconName): Element {
  const svg = new DOMParser().parseFromString(icons[name], 'image/svg+xml').documentElement;
  svg.setAttribute('aria-hidden', 'true');
  return svg;
}
