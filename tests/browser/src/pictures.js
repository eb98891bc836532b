// Takes the manual's pictures of a game on a phone and of the site, into the folder that is named.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

import { launch } from './chromium.js';
import { SITE, exportGame } from './command.js';
import { Game } from './game.js';
import { serve } from './server.js';
import { Workbench } from './workbench.js';

const [folder] = process.argv.slice(2);
const browser = await launch();

const phone = { hasTouch: true, isMobile: true, deviceScaleFactor: 2, viewport: { width: 375, height: 620 } };
const game = await Game.open(await browser.newContext(phone), pathToFileURL(exportGame('game.html', 'meadow')).href);
await game.tap('Enter', 'Enter');
await game.hold(['ArrowUp'], 100);
await game.page.keyboard.down('ArrowRight');
await game.run(40);
await game.page.screenshot({ path: join(folder, 'phone.png') });

const workbench = await Workbench.open(await browser.newContext(), await serve(SITE));
await workbench.until(({ tick }) => tick > 450);
await workbench.pauseSoon();
await workbench.append('\n[species.fox]\neats = ["rabit"]\nfears = ["wolf"]\nrnu = 85\n');
await workbench.until((status) => status.error_lines.length === 2);
await workbench.page.waitForTimeout(1000);
await workbench.page.screenshot({ path: join(folder, 'site.png') });
await browser.close();
