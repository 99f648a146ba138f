import assert from "node:assert/strict";
import { test } from "node:test";
import { budget, download, drop, enter, link, look, minutes, open } from "./app.js";

for (const width of [1280, 375]) {
  test(`${width} wide, by keyboard: upload, search, evidence, correction, export`, async (context) => {
    const page = await open(context, width);
    await look(page, "empty");
    await drop(page, "h1", "minutes.txt", minutes);
    await drop(page, ".zone:last-child", "budget.csv", budget.replaceAll("（千円）", ""));
    await page.keyboard.press("Enter");
    await page.waitForSelector(".question select:focus");
    await look(page, "unit");
    await page.getByLabel(/単位/).selectOption("千円");
    await page.getByRole("button", { name: "追加する" }).press("Enter");
    await page.waitForSelector("table.list");
    assert.match(await page.textContent(".done"), /追加しました[^]*budget.csv[^]*13億8,533万円/);
    await look(page, "added");

    await page.getByLabel(/発言を検索/).fill("給食　４,８００円");
    await enter(page.getByLabel(/発言を検索/));
    assert.deepEqual(await page.locator(".hits b").allTextContents(), ["丙田桜"]);
    await look(page, "search");
    await enter(link(page, "原文"));
    await look(page, "speech");
    const amount = page.locator("tr", { has: page.getByText("4,800円", { exact: true }) }).first();
    await enter(link(amount, "原文"));
    assert.equal((await page.locator(".evidence").allTextContents()).join(""), "食材の値上がりで、小学生の給食費は月額4,800円になりました。");

    await enter(link(amount, "修正"));
    await page.getByLabel("その他の主張").press("Space");
    await enter(page.getByRole("button", { name: "保存" }).first());
    await page.getByLabel(/名前で探す/).fill("除雪");
    await enter(page.getByLabel(/名前で探す/));
    await page.getByLabel(/除雪対策事業/).press("Space");
    await enter(page.getByRole("button", { name: "保存" }).last());
    await look(page, "correct-amount");
    await enter(link(page, /元のページに戻る/));
    assert.deepEqual(await amount.locator(".edited").allTextContents(), ["利用者が役割を修正", "利用者が予算項目を修正"]);

    await enter(link(page.locator(".exchange"), "修正"));
    await page.getByRole("textbox", { name: /質問の要約/ }).fill("給食費を無料に。");
    await enter(page.getByRole("button", { name: "保存" }).first());
    while (await page.getByRole("checkbox", { checked: true }).count()) await page.getByRole("checkbox", { checked: true }).first().press("Space");
    await enter(page.getByRole("button", { name: "保存" }).last());
    assert.match(await page.textContent(".exchange"), /答弁の対応を修正[^]*給食費を無料に。[^]*答弁は見つかりません/);
    await look(page, "correct-exchange");
    await enter(page.getByRole("button", { name: "修正を取り消す" }).last());
    assert.equal(await page.locator(".exchange .answer").count(), 1);

    await page.goto("/meetings/1/amounts?role=claim");
    assert.match(await download(link(page, "CSVをダウンロード")), /"4,800円".*,claim,.*除雪対策事業.*,role \/ link\r\n/);
    assert.match(await download(link(page, /レポートを保存/)), /給食費を無料に。.*\n.*利用者が要約を修正/);
    await enter(link(page.locator("nav"), "修正"));
    await look(page, "corrections");
    assert.match(await download(link(page, "summarize.json")), /"Summary": "給食費を無料に。"/);

    const pages = {
      meetings: "/meetings", meeting: "/meetings/1", amounts: "/meetings/1/amounts", questions: "/meetings/1/questions",
      stances: "/meetings/1/stances", transcript: "/meetings/1/transcript", bills: "/bills", bill: "/meetings/1/bills/議案第3号",
      members: "/members", member: "/members/丙田桜", "member-questions": "/members/丙田桜/questions",
      "member-amounts": "/members/丙田桜/amounts", "member-stances": "/members/丙田桜/stances", budgets: "/budgets", budget: "/budgets/1", bin: "/bin", rows: "/rows",
      row: "/rows/学校給食費補助事業", years: "/rows/学校給食費補助事業/years", ask: "/ask?q=体育館の空調はいつから使えるか",
      verify: "/verify?q=町税は18億円を見込んでいる",
    };
    for (const [name, url] of Object.entries(pages)) {
      assert.equal((await page.goto(url)).status(), 200, url);
      await look(page, name);
    }
  });
}

test("errors and the size limit are told in the page, and markup stays text", async (context) => {
  const page = await open(context, 1280, "--lang", "en", "--max-upload", "1");
  const add = () => page.getByRole("button", { name: "Add" }).click();
  const choose = (name, text) => page.setInputFiles("[name=minutes]", { name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await choose("large.txt", "x".repeat(1_000_001));
  await add();
  assert.match(await page.textContent("output"), /limited to 1 MB/);
  await choose("<img src=x>.txt", "");
  await add();
  assert.match(await page.textContent("[role=alert]"), /<img src=x>.txt Refusedthe file is empty/);
  await look(page, "error");

  const words = `費用は<img src=x onerror="alert(1)">300万円です。`;
  await choose("undated.txt", `○町長（甲野一郎君）　${words}\n`);
  await add();
  await page.getByLabel(/what day/).fill("2025/3/4");
  await add();
  await page.click(".done a");
  await link(page, "Transcript").click();
  assert.equal(await page.textContent(".speech p"), words);
  assert.equal(await page.textContent("h1"), "2025-03-04");
});
