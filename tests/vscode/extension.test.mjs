// The packaged extension in a real VS Code. `code-server` must be on the PATH, and `npm run package` must have run in editors/vscode.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { on, once } from "node:events";
import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { binary, browser, folder, written } from "../browser/support.mjs";

const options = ["--config", join(folder, "config.yaml"), "--user-data-dir", join(folder, "data"), "--extensions-dir", join(folder, "extensions")];
// With no gallery it asks no marketplace anything.
const env = { ...process.env, EXTENSIONS_GALLERY: "{}" };

const settings = {
  "puzzle.path": binary,
  // Its own extensions send telemetry unless this forbids it.
  "telemetry.telemetryLevel": "off",
  "chat.disableAIFeatures": true,
  "security.workspace.trust.startupPrompt": "never",
  // The terminal is then text that can be read.
  "terminal.integrated.gpuAcceleration": "off",
};

async function addressOf(server) {
  for await (const [output] of on(server.stdout, "data")) {
    const address = /http:\/\/127\.0\.0\.1:\d+/.exec(output)?.[0];
    if (address) return address;
  }
}

/** Opens a file and its folder. */
async function editing(file, { isTrusted }, use) {
  for (const scope of ["User", "Machine"]) {
    mkdirSync(join(folder, "data", scope), { recursive: true });
    written(`data/${scope}/settings.json`, JSON.stringify(settings));
  }
  execFileSync("code-server", [...options, "--install-extension", "editors/vscode/puzzle.vsix"], { env });
  const quiet = ["--auth", "none", "--disable-telemetry", "--disable-update-check", ...(isTrusted ? ["--disable-workspace-trust"] : [])];
  const server = spawn("code-server", [...options, ...quiet, "--bind-addr", "127.0.0.1:0"], { env, detached: true });
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  try {
    const address = await addressOf(server);
    await page.route((url) => url.protocol.startsWith("http") && url.origin !== address, (route) => route.abort());
    const payload = JSON.stringify([["openFile", `vscode-remote://${new URL(address).host}${file}`]]);
    await page.goto(`${address}/?${new URLSearchParams({ folder: dirname(file), payload })}`);
    await use(page);
  } finally {
    await page.close();
    process.kill(-server.pid);
    await once(server, "exit");
  }
}

const MISTAKE = "farmr rows\nentities farmer, goat\nboat capacity 2\n";

test("a mistake is shown and fixed, and the file is run", { timeout: 240_000 }, () => {
  mkdirSync(join(folder, "mine"));
  return editing(written("mine/my river.puzzle", MISTAKE), { isTrusted: true }, async (page) => {
    await page.waitForSelector(".squiggly-error");
    await page.click(".view-line");
    await page.keyboard.press("F8");
    assert.match(await page.locator(".marker-widget .message").first().innerText(), /there.is.no.entity.called.`farmr`/);

    // VS Code drops a request for a fix while it is still placing its own light bulb.
    for (let tries = 0; await page.locator(".squiggly-error").count(); tries++) {
      assert.ok(tries < 30, "the fix was not made");
      await page.keyboard.press("Shift+Alt+Period");
      await page.waitForTimeout(1000);
    }
    await page.click('[aria-label^="Run This File"]');
    await page.locator(".xterm-rows").filter({ hasText: /Solved.in.1.crossing/ }).waitFor();
  });
});

test("a file in an untrusted folder is checked but not run, and the folder cannot name the command", { timeout: 240_000 }, () => {
  mkdirSync(join(folder, "theirs", ".vscode"), { recursive: true });
  written("theirs/.vscode/settings.json", JSON.stringify({ "puzzle.path": join(folder, "theirs", "no-such-command") }));
  return editing(written("theirs/river.puzzle", MISTAKE), { isTrusted: false }, async (page) => {
    await page.waitForSelector(".squiggly-error");
    assert.equal(await page.getAttribute('[aria-label^="Run This File"]', "aria-disabled"), "true");
  });
});
