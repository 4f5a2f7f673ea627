import path from 'node:path';
import type { Page } from 'playwright-core';
import { repository } from '../../scripts/run';

/** How long any one wait may take. Waits end as soon as their condition holds, so only a failure pays this. */
export const patience = 60_000;

/** VS Code renders spaces as no-break spaces. */
const plain = (text) => text.replaceAll('\u00a0', ' ').trim();
const texts = async (locator) => (await locator.allInnerTexts()).map(plain);

/** What a user does and sees in the window. Readers give the state at this moment: use them with `expect.poll`. */
export function workbench(page: Page, folder = '') {
  const quickInput = page.locator('.quick-input-widget');
  const input = quickInput.locator('.quick-input-box input');
  const rows = quickInput.locator('.quick-input-list .monaco-list-row:visible');
  const labelled = (label) => rows.filter({ has: page.locator('.label-name', { hasText: label }) });

  async function openQuickAccess(text) {
    await page.keyboard.press('F1');
    await input.fill(text);
  }

  /** Chooses from the open quick pick: the row labelled exactly `label`, or else the first that contains it. */
  async function pick(label: string | RegExp) {
    await labelled(label).first().waitFor();
    const exact = rows.filter({ has: page.getByText(label, { exact: true }) });
    await ((await exact.count()) > 0 ? exact : labelled(label)).first().locator('.label-name').first().click();
  }

  /** Runs a command by its title in the palette, such as "CUDA: Build Sample". */
  async function command(title: string) {
    const deadline = Date.now() + patience;
    // The palette lists the commands that were enabled when it opened, and an extension may still be activating.
    for (;;) {
      try {
        await page.keyboard.press('F1');
        await input.fill(`>${title}`, { timeout: 5000 });
        await labelled(title).first().waitFor({ timeout: 5000 });
        return await pick(title);
      } catch (cause) {
        if (Date.now() > deadline) throw new Error(`The palette does not offer "${title}".`, { cause });
        await page.keyboard.press('Escape');
      }
    }
  }

  return {
    page,
    command,
    pick,
    /** The rows of the open quick pick. */
    picks: () => texts(rows),

    /** Answers the open input box. */
    async answer(text: string) {
      await input.fill(text);
      await input.press('Enter');
      // The extension validates first. The box stays if it refuses, or if another question follows.
      await quickInput.waitFor({ state: 'hidden', timeout: 2000 }).catch(() => undefined);
    },

    /** Opens a file, absolute or relative to the first folder, in its default editor. */
    async openFile(file: string, line?: number, column = 1) {
      const name = path.basename(file);
      await openQuickAccess(path.resolve(folder, file) + (line ? `:${line}:${column}` : ''));
      await pick(name);
      await page.locator('.editor-group-container.active .tab.active', { hasText: name }).waitFor();
      if (!line) return;
      // The tab shows before the editor takes the keyboard.
      await page.locator('.editor-group-container.active .monaco-editor.focused').first().waitFor();
      await page.locator('.statusbar-item', { hasText: `Ln ${line},` }).waitFor();
    },

    /** The lines in view in the active text editor. */
    editorText: () =>
      page
        .locator('.editor-group-container.active .editor-instance .view-line')
        .evaluateAll((lines) => lines.sort((a, b) => a.offsetTop - b.offsetTop).map((line) => line.textContent))
        .then((lines) => plain(lines.join('\n'))),

    /** The rows in view in the active terminal. */
    terminalText: async () => (await texts(page.locator('.terminal-wrapper.active .xterm-rows'))).join('\n'),

    /** Shows the Problems view and gives its rows in view, as `{file, severity, message, code, line, column}`. */
    async problems() {
      const view = page.locator('.markers-panel');
      if (!(await view.isVisible())) await command('Problems: Focus on Problems View');
      return view.locator('.monaco-list-row').evaluateAll((elements) => {
        let file;
        return elements
          .sort((a, b) => a.dataset.index - b.dataset.index)
          .flatMap((row) => {
            if (row.ariaLevel === '1') file = row.querySelector('.label-name')?.textContent;
            if (row.ariaLevel !== '2') return [];
            const [line, column] = row.querySelector('.marker-line').textContent.match(/\d+/g).map(Number);
            const severity = /codicon-(error|warning|info)/.exec(row.innerHTML)?.[1];
            const message = [...row.querySelectorAll('.marker-message')].map((part) => part.textContent).join('\n');
            const code = row.querySelector('.marker-code, .code-link')?.textContent.replace(/^\(|\)$/g, '');
            return [{ file, severity, message, code, line, column }];
          });
      });
    },

    /** The messages of the notifications on screen. */
    notifications: () => texts(page.locator('.notification-list-item-message:visible')),
    statusBar: async () => (await texts(page.locator('.statusbar-item:visible'))).filter(Boolean),
    clickStatusBar: (text: string | RegExp) => page.locator('.statusbar-item', { hasText: text }).first().click(),
    /** Presses a button of a notification, a dialog or a view. */
    clickButton: (name: string | RegExp) => page.getByRole('button', { name, exact: true }).first().click(),

    /** The page inside a webview that is in view, as a Playwright FrameLocator. */
    webview: (index = 0) =>
      page.locator('iframe.webview.ready:visible').nth(index).contentFrame().frameLocator('#active-frame'),

    async trustWorkspace() {
      await command('Workspaces: Manage Workspace Trust');
      await page
        .locator('.workspace-trust-editor .monaco-button', { hasText: /^Trust(?! Parent)/ })
        .first()
        .click();
      await page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).waitFor({ state: 'hidden' });
      await command('View: Close Editor');
    },

    /** Saves out/screenshots/<name>.png and gives its path. */
    async screenshot(name: string) {
      const file = path.join(repository, 'out/screenshots', `${name.replace(/[^\w.-]+/g, '-')}.png`);
      await page.screenshot({ path: file });
      return file;
    },
  };
}
