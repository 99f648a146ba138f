import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { example, launch, scratch, shingi } from "./support.js";

const browser = await launch();
after(() => browser.close());

async function open(inputs, options = {}) {
  const output = join(scratch, "report.html");
  shingi("report", ...inputs, "--output", output);
  const page = await browser.newPage(options);
  page.on("pageerror", (error) => assert.fail(error));
  await page.goto(pathToFileURL(output).href);
  return page;
}

const town = [example("minutes.txt"), "--budget", example("budget.csv")];
const shownAmounts = (page) => page.locator("#amounts tbody tr:visible td:first-child b").allTextContents();

for (const [name, width] of [["desktop", 1280], ["phone", 375]]) {
  test(`${name}: filters narrow the amounts, and a row jumps to its sentence and back`, async () => {
    const page = await open(town, { viewport: { width, height: 800 } });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    await page.selectOption("#amounts [name=speaker]", "己島健太");
    await page.selectOption("#amounts [name=least]", "100000000");
    await page.selectOption("#amounts [name=order]", "size");
    assert.deepEqual(await shownAmounts(page), ["約12億円", "2億1,000万円", "1億3,500万円"]);
    await page.fill("#amounts [name=words]", "過大　１億３５００万");
    assert.deepEqual(await shownAmounts(page), ["1億3,500万円"]);

    await page.click("#amounts tbody tr:visible a.source");
    await page.waitForSelector("#back:visible");
    const evidence = await page.evaluate(() => {
      const [range] = CSS.highlights.get("evidence");
      return { text: range.toString(), top: range.getBoundingClientRect().top };
    });
    assert.equal(evidence.text, "しかし、増築に1億3,500万円もかけるのは過大ではないでしょうか。");
    assert.ok(evidence.top > 40 && evidence.top < 700, `at ${evidence.top}`);
    await page.click("#back");
    await page.waitForSelector("#back", { state: "hidden" });
    assert.deepEqual(await shownAmounts(page), ["1億3,500万円"]);
  });
}

test("the question filter keeps the matching exchange", async () => {
  const page = await open(town);
  await page.fill("#questions [name=words]", "デマンド交通");
  assert.equal(await page.locator("#questions .exchange:visible").count(), 1);
});

test("long tables are paged on screen and whole in print", async () => {
  const minutes = join(scratch, "many.txt");
  writeFileSync(minutes, `○町長（甲野一郎君）　${"費用は300万円です。".repeat(120)}\n`);
  const page = await open([minutes]);
  assert.equal((await shownAmounts(page)).length, 50);
  await page.emulateMedia({ media: "print" });
  assert.equal((await shownAmounts(page)).length, 120);
  await page.emulateMedia({ media: "screen" });
  await page.click("#amounts .more");
  assert.equal((await shownAmounts(page)).length, 120);
});

test("markup in a speech is shown as text", async () => {
  const minutes = join(scratch, "markup.txt");
  const words = `費用は<img src=x onerror="document.title='run'">300万円です。`;
  writeFileSync(minutes, `○町長（甲野一郎君）　${words}\n`);
  const page = await open([minutes]);
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.textContent(".speech p"), words);
});
