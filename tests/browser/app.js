// The web app in a browser. With $SCREENSHOTS set to a folder, a picture of every page is saved there.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { binary, example, launch, scratch } from "./support.js";

const browser = await launch();
after(() => browser.close());

/** Opens the home page of a new archive. A script error, a blocked load or a request elsewhere fails the test. */
export async function open(context, width, ...flags) {
  const folder = mkdtempSync(join(scratch, "archive-"));
  const server = spawn(binary, ["serve", "--archive", folder, "--port", "0", ...flags]);
  context.after(() => server.kill());
  const url = String((await once(server.stdout, "data"))[0]).trim();
  const page = await browser.newPage({ viewport: { width, height: 800 }, baseURL: url, locale: "ja-JP" });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  context.after(() => assert.deepEqual(faults, []));
  await page.goto("/");
  return Object.assign(page, { folder });
}

/** Checks that the page fits the window. */
export async function look(page, name) {
  const { width } = page.viewportSize();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, name);
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${width}-${name}.png`), fullPage: true });
}

export async function drop(page, selector, name, text) {
  const dataTransfer = await page.evaluateHandle(([name, text]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], name));
    return transfer;
  }, [name, text]);
  await page.dispatchEvent(selector, "drop", { dataTransfer });
}

/** Presses Enter on a link or in a form, and waits for the next page. */
export const enter = (locator) => Promise.all([locator.page().waitForEvent("load"), locator.press("Enter")]);
export const link = (within, name) => within.getByRole("link", { name, exact: typeof name === "string" }).first();

export async function download(locator) {
  const [file] = await Promise.all([locator.page().waitForEvent("download"), locator.press("Enter")]);
  return readFileSync(await file.path(), "utf8");
}

export const [minutes, budget] = ["minutes.txt", "budget.csv"].map((name) => readFileSync(example(name), "utf8"));
