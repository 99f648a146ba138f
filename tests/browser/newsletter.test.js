import assert from "node:assert/strict";
import { test } from "node:test";
import { download, drop, enter, link, look, minutes, open } from "./app.js";

test("a clerk drops, merges, retitles and edits exchanges, and exports the page", async (context) => {
  const page = await open(context, 1280);
  await drop(page, "h1", "minutes.txt", minutes);
  await page.keyboard.press("Enter");
  await page.waitForSelector("table.list");
  await page.goto("/meetings/1/newsletter");
  await look(page, "newsletter");
  await enter(link(page, "丙田桜"));
  const count = async () => Number(await page.textContent(".count output"));
  const entry = (at) => page.locator(".entry").nth(at);
  const before = await count();
  await entry(1).locator("select").selectOption("dropped");
  assert.ok((await count()) < before);
  await entry(2).locator("select").selectOption("merged");
  await page.getByLabel("見出し", { exact: true }).fill("子育ての負担を<b>軽く");
  await entry(0).getByLabel("小見出し").fill("学校の環境");
  await entry(0).locator("textarea").first().fill("給食を無料に。");
  const counted = await count();
  await look(page, "newsletter-editor");
  await enter(page.getByRole("button", { name: "保存" }));
  assert.equal(await count(), counted);

  const draft = await download(link(page, /テキスト/));
  assert.match(draft, /■ 子育ての負担を<b>軽く[^]*【学校の環境】\s+問　給食を無料に。体育館の空調/);
  assert.doesNotMatch(draft, /スマートフォン|己島/);
  await page.goto("/meetings/1/newsletter");
  assert.match(await download(link(page, /テキスト/)), /学校の環境[^]*己島/);

  await page.goto("/promises");
  await look(page, "promises");
  assert.match(await page.textContent("table.list"), /小学校体育館の空調/);
  assert.doesNotMatch(await page.textContent("table.list"), /検討してまいります/);
  await page.goto("/meetings/1/questions?q=給食を無料に");
  assert.equal(await page.locator(".exchange").count(), 1);
});
