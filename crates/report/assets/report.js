// @ts-check
// Filtering and jumping to evidence. Without this script the page shows everything, and links still jump.
(() => {
  const PAGE_ROWS = 50;

  /** @type {(selector: string, root?: ParentNode) => HTMLElement[]} */
  const all = (selector, root = document) => Array.from(root.querySelectorAll(selector));
  /** @type {(text: string) => string} */
  const fold = (text) => text.normalize("NFKC").toLowerCase().replace(/[\s,]/g, "");

  /** @type {WeakMap<HTMLElement, string>} */
  const foldedTexts = new WeakMap();
  /** @type {(item: HTMLElement) => string} */
  const textOf = (item) => {
    const text = foldedTexts.get(item) ?? fold(`${item.closest("details")?.firstElementChild?.textContent ?? ""}${item.textContent}`);
    foldedTexts.set(item, text);
    return text;
  };

  /**
   * The test that a form's fields describe: `words` searches the text, `least` bounds the sum,
   * and any other field but `order` must equal the item's data attribute of that name, or a word of it.
   * @type {(form: HTMLFormElement) => (item: HTMLElement) => boolean}
   */
  const matcher = (form) => {
    const { words = "", least = "", order, ...wanted } = Object.fromEntries(new FormData(form));
    const needles = String(words).split(/\s+/).map(fold).filter(Boolean);
    const fields = Object.entries(wanted).filter(([, value]) => value);
    return (item) =>
      fields.every(([name, value]) => item.dataset[name] === value || (name === "kind" && item.dataset.kind?.split(" ").includes(String(value)))) &&
      (!least || Math.abs(Number(item.dataset.yen)) >= Number(least)) &&
      needles.every((needle) => textOf(item).includes(needle));
  };

  /** @type {(form: HTMLFormElement, items: HTMLElement[]) => HTMLElement[]} */
  const filter = (form, items) => {
    const matches = matcher(form);
    const kept = items.filter((item) => {
      const keep = matches(item);
      if (item.hidden === keep) item.hidden = !keep;
      return keep;
    });
    all("output", form)[0].textContent = `${kept.length} / ${items.length}`;
    return kept;
  };

  /** @type {(section: string, start: (form: HTMLFormElement, section: HTMLElement) => void) => void} */
  const withFilters = (section, start) => {
    for (const form of all(`${section} form.filters`)) {
      form.addEventListener("submit", (event) => event.preventDefault());
      start(/** @type {HTMLFormElement} */ (form), all(section)[0]);
    }
  };

  withFilters("#amounts", (form, section) => {
    const [body] = all("tbody", section);
    const [more] = all(".more", section);
    const asSpoken = all("tr", body);
    /** @type {(row: HTMLElement) => number} */
    const size = (row) => Math.abs(Number(row.dataset.yen)) || 0;
    let rows = asSpoken;
    let order = "";
    let limit = PAGE_ROWS;
    const show = () => {
      const chosen = String(new FormData(form).get("order"));
      if (chosen !== order) {
        order = chosen;
        rows = order ? [...asSpoken].sort((a, b) => size(b) - size(a)) : asSpoken;
        body.replaceChildren();
        rows.forEach((row) => body.append(row));
      }
      const kept = filter(form, rows);
      all(".shown", body).forEach((row) => row.classList.remove("shown"));
      kept.slice(0, limit).forEach((row) => row.classList.add("shown"));
      more.hidden = kept.length <= limit;
    };
    form.addEventListener("input", () => ((limit = PAGE_ROWS), show()));
    more.addEventListener("click", () => ((limit += 4 * PAGE_ROWS), show()));
    show();
  });

  withFilters("#questions", (form, section) => {
    const exchanges = all(".exchange", section);
    const members = /** @type {HTMLDetailsElement[]} */ (all("details", section));
    const show = () => {
      const kept = filter(form, exchanges);
      const withMatch = new Set(kept.map((exchange) => exchange.parentElement));
      for (const member of members) {
        member.hidden = !withMatch.has(member);
        member.open = !member.hidden && kept.length <= PAGE_ROWS;
      }
    };
    form.addEventListener("input", show);
    show();
  });

  withFilters("#promises", (form, section) => {
    const rows = all("tbody tr", section);
    form.addEventListener("input", () => filter(form, rows));
    filter(form, rows);
  });

  /** Marks the `data-n` UTF-16 units of text that follow an anchor. @type {(anchor: HTMLElement) => void} */
  const highlight = (anchor) => {
    const range = new Range();
    range.setStartAfter(anchor);
    const walker = document.createTreeWalker(anchor.closest("p") ?? anchor, NodeFilter.SHOW_TEXT);
    walker.currentNode = anchor;
    for (let left = Number(anchor.dataset.n); left > 0 && walker.nextNode(); ) {
      const length = Math.min(left, walker.currentNode.nodeValue?.length ?? 0);
      range.setEnd(walker.currentNode, length);
      left -= length;
    }
    CSS.highlights?.set("evidence", new Highlight(range));
  };

  const [back] = all("#back");
  /** @type {(canGoBack: boolean) => void} */
  const showTarget = (canGoBack) => {
    const target = document.getElementById(location.hash.slice(1));
    back.hidden = !(canGoBack && target?.dataset.n);
    if (!target?.dataset.n) return;
    target.closest("details")?.setAttribute("open", "");
    target.scrollIntoView();
    highlight(target);
  };
  back.addEventListener("click", () => history.back());
  addEventListener("hashchange", () => showTarget(true));
  showTarget(false);

  /** @type {HTMLElement[]} */
  let openedForPrint = [];
  addEventListener("beforeprint", () => (openedForPrint = all("details:not([open])")).forEach((closed) => closed.setAttribute("open", "")));
  addEventListener("afterprint", () => openedForPrint.forEach((opened) => opened.removeAttribute("open")));
})();
