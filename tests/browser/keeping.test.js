// Nothing that a user gives or types is lost, and what happens to it is said.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { test } from "node:test";
import { budget, drop, enter, link, look, minutes, open } from "./app.js";

const button = (within, name) => within.getByRole("button", { name, exact: true });
const amount = (page, text) => page.locator("tr", { has: page.getByText(text, { exact: true }) }).first();

/** Drops files that all have one name, and adds them. */
async function upload(page, ...texts) {
  await page.goto("/");
  for (const text of texts) await drop(page, "h1", "download.txt", text);
  await button(page, "追加する").click();
  await page.waitForSelector("#outcome > *");
}

async function withExample(context) {
  const page = await open(context, 1280);
  await upload(page, minutes, budget);
  return page;
}

async function correctRole(page, text, role) {
  await page.goto("/meetings/1/amounts");
  await enter(link(amount(page, text), "修正"));
  await page.getByLabel(role).check();
  await enter(button(page, "保存").first());
}

test("a correction whose words changed is shown as such, and can be re-attached", async (context) => {
  const page = await withExample(context);
  await correctRole(page, "9,350万円", "その他の主張");
  await upload(page, minutes.replace("9,350万円", "9,530万円"));
  await page.goto("/meetings/1/amounts");
  assert.equal(await page.locator(".edited").count(), 0);
  assert.match(await page.textContent("div.notice"), /修正のうち1件/);

  await enter(link(page.locator("nav"), "修正"));
  assert.match(await page.textContent("tbody tr"), /9,350万円[^]*反映されていません[^]*文が変わりました/);
  await look(page, "misfit");
  await enter(link(page, /付け直す/));
  await look(page, "re-attach");
  await enter(link(page, "ここに付け直す"));
  assert.ok(await page.getByLabel("その他の主張").isChecked());
  await enter(button(page, "保存").first());
  await page.goto("/meetings/1/amounts");
  assert.deepEqual(await amount(page, "9,530万円").locator(".edited").allTextContents(), ["利用者が役割を修正"]);
  assert.equal(await page.locator("div.notice").count(), 0);
});

test("a double click undoes one correction, and the undo can be undone", async (context) => {
  const page = await withExample(context);
  await correctRole(page, "9,350万円", "その他の主張");
  await correctRole(page, "8,640万円", "例示・参考");
  await page.goto("/corrections");
  const { x, y, width, height } = await button(page, "修正を取り消す").first().boundingBox();
  const click = () => page.mouse.click(x + width / 2, y + height / 2);
  // The second click lands on the page that the first one brings.
  await Promise.all([page.waitForEvent("load"), click()]);
  await click();
  await page.reload();
  assert.deepEqual([await page.getByText("反映中").count(), await page.getByText("取り消し済み").count()], [1, 1]);
  await look(page, "undone");
  await enter(button(page, "やり直す"));
  assert.equal(await page.getByText("反映中").count(), 2);
});

test("an upload says in Japanese what each file became, with warnings in view", async (context) => {
  const page = await withExample(context);
  const revised = minutes.replace("9,350万円", "9,530万円");
  const excerpt = revised.slice(0, revised.indexOf("○議長（乙川花子君）　教育長"));
  const wrongSum = (year) => `令和${year}年度 みどり野町 一般会計予算,\n事業名,予算額（千円）\n敬老事業,7000\n成人式事業,4000\n合計,12000\n`;
  await upload(page, budget, revised, excerpt, ...[1, 2, 3, 4].map(wrongSum), "");
  const states = await page.locator(".done li > .chip, .refused .chip").allTextContents();
  assert.deepEqual(states.map((state) => state.slice(0, 5)), ["追加しませ", "重複：追加", "改訂版とし", "抜粋：全文", ...Array(4).fill("追加しまし")]);
  const warnings = page.locator("#outcome div.notice:not(.refused) p");
  assert.ok((await warnings.count()) >= 4 && (await warnings.last().isVisible()));
  assert.doesNotMatch((await page.textContent("#outcome")).replaceAll("download.txt", ""), /--|[a-z]{4}/);
  await look(page, "states");

  await enter(link(page, "元に戻す"));
  await look(page, "bin");
  await enter(button(page, "今の版と入れ替える"));
  await page.goto("/meetings/1/amounts");
  assert.equal(await amount(page, "9,350万円").count(), 1);
  await enter(link(page.locator("nav"), "予算書"));
  assert.ok(await page.locator("div.notice p").first().isVisible());
  await look(page, "budgets-in-doubt");
});

test("a budget must be told whose it is, and shows its total, unit and rows alike everywhere", async (context) => {
  const page = await open(context, 1280);
  await upload(page, minutes, "款,項,目,事業名,予算額（千円）\n土木費,道路費,維持費,除雪対策事業,64000\n土木費,道路費,維持費,舗装事業,9000\n");
  await page.getByLabel(/何年度/).fill("令和7年度");
  await page.getByLabel(/どの自治体/).fill("あおば市");
  await button(page, "追加する").click();
  const [, rows] = (await page.textContent(".done")).match(/7,300万円（単位：千円） \/ (\d+)項目/);
  await enter(link(page.locator("nav"), "予算書"));
  assert.deepEqual(await page.locator("tbody td").allTextContents(), ["download.txt", "あおば市", "令和7年度", "7,300万円", "千円", rows]);
  await enter(link(page, rows));
  assert.deepEqual([await page.textContent("h1"), await page.locator("tbody tr").count()], [`予算項目（全${rows}件）`, Number(rows)]);

  await page.goto("/budgets/1");
  await page.getByLabel("自治体").fill("みどり野町");
  await enter(button(page, "変更する"));
  await page.goto("/meetings/1");
  assert.ok(await link(page, "除雪対策事業").isVisible());
  await page.getByLabel("開催日").fill("令和7年3月5日");
  await enter(button(page, "変更する"));
  assert.match(await page.textContent("h1"), /^2025年3月5日/);
  await page.getByText("この会議を削除…").click();
  await enter(button(page, "この会議を削除"));
  assert.match(await page.textContent("p.done"), /2025-03-05.*ごみ箱に移しました/);
  await enter(button(page, "元に戻す"));
  assert.match(await page.textContent("h1"), /^2025年3月5日/);
});

test("one Save keeps every box, line breaks and chosen sentences, and Back shows them", async (context) => {
  const page = await withExample(context);
  await page.goto("/meetings/1/questions");
  await enter(link(page.locator(".exchange"), "修正"));
  await page.getByRole("textbox", { name: /質問の要約/ }).fill("給食費を\n無料に。");
  await page.getByRole("textbox", { name: /答弁の要約/ }).fill("無償化は考えていない。");
  await page.getByLabel("学校給食費についてのお尋ねであります。").uncheck();
  await page.locator(".reply summary", { hasText: "再質問にお答えいたします" }).click();
  await page.getByLabel(/^第3子以降の児童生徒は約140人で.*試算しております。/).check();
  await look(page, "sentences");
  await enter(button(page, "保存").first());
  await page.goBack();
  await page.goBack();
  assert.match(page.url(), /questions$/);
  const first = page.locator(".exchange").first();
  assert.deepEqual((await first.locator(".part").allInnerTexts()).slice(0, 2), ["給食費を\n無料に。", "無償化は考えていない。"]);
  const { rows } = await (await page.request.get("/meetings/1/questions?format=json")).json();
  assert.match(rows[0].answer_text, /^給食費を全額補助するには[^]*検討してまいります。$/);
  assert.match(rows[1].answer_text, /^第3子以降の児童生徒は[^。]*。$/);
  assert.deepEqual(rows.slice(0, 2).map((row) => row.edited), [["pairing", "question", "answer"], ["pairing", "question"]]);
});

test("looking for a row keeps the chosen role, and what was left alone is not saved", async (context) => {
  const page = await withExample(context);
  await page.goto("/meetings/1/amounts");
  await enter(link(amount(page, "4,800円"), "修正"));
  await page.getByLabel("その他の主張").check();
  await page.getByLabel(/名前で探す/).fill("除雪");
  await enter(page.getByLabel(/名前で探す/));
  assert.ok((await page.getByLabel("その他の主張").isChecked()) && (await page.getByLabel(/除雪対策事業/).isVisible()));
  await enter(button(page, "保存").last());
  const { rows } = await (await page.request.get("/corrections?format=json")).json();
  assert.deepEqual(rows.map((row) => [row.kind, row.value]), [["role", "claim"]]);
});

test("a summary that can no longer be saved is handed back", async (context) => {
  const page = await withExample(context);
  await page.goto("/meetings/1/questions");
  await enter(link(page.locator(".exchange"), "修正"));
  await page.getByRole("textbox", { name: /質問の要約/ }).fill("苦心の要約。");
  await page.request.post("/meetings/1/remove", { form: { next: "/" } });
  await enter(button(page, "保存").first());
  assert.equal(await page.getByLabel("入力した文").inputValue(), "苦心の要約。");
});

test("an upload says when it waits for another program", async (context) => {
  const page = await open(context, 1280);
  const hold = "import sqlite3, sys; db = sqlite3.connect(sys.argv[1]); db.execute('BEGIN IMMEDIATE'); print(flush=True); sys.stdin.read()";
  const other = spawn("python3", ["-c", hold, join(page.folder, "archive.sqlite")]);
  context.after(() => other.kill());
  await once(other.stdout, "data");
  await drop(page, "h1", "minutes.txt", minutes);
  await button(page, "追加する").click();
  await page.getByText(/順番を待っています/).waitFor();
  other.stdin.end();
  assert.match(await page.textContent(".done"), /追加しました/);
});
