// @ts-check
// Dropping files, uploading with progress, counting characters, and care for what has been typed. Every form also works without this script.

/** @type {(form: HTMLFormElement) => void} */
function enhanceUpload(form) {
  const inputs = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("input[type=file]")]);
  const button = /** @type {HTMLButtonElement} */ (form.querySelector("button"));
  const progress = /** @type {HTMLProgressElement} */ (form.querySelector("progress"));
  const status = /** @type {HTMLOutputElement} */ (form.querySelector("output"));
  const outcome = /** @type {HTMLElement} */ (form.querySelector("#outcome"));
  const files = () => inputs.flatMap((input) => [...(input.files ?? [])]);

  /** @type {(message: string | undefined, isBusy?: boolean) => void} */
  const tell = (message, isBusy = false) => {
    status.value = message ?? "";
    progress.hidden = !isBusy;
    button.disabled = isBusy;
  };

  // Answers go by a file's place in the upload, so they end with the choice of files.
  for (const input of inputs) input.addEventListener("change", () => (outcome.replaceChildren(), tell("")));

  /** The zone under the pointer. Elsewhere it is that of minutes, among which a budget is recognised. @type {(event: DragEvent) => HTMLInputElement} */
  const inputAt = (event) => inputs.find((input) => input.parentElement?.contains(/** @type {Node} */ (event.target))) ?? inputs[0];
  /** @type {(target?: HTMLInputElement) => void} */
  const light = (target) => inputs.forEach((input) => input.parentElement?.classList.toggle("over", input === target));
  addEventListener("dragleave", () => light());
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    light(inputAt(event));
  });
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    light();
    const [input, all] = [inputAt(event), new DataTransfer()];
    // Two files may share a name, and the server tells a duplicate by its content.
    [...(input.files ?? []), ...event.dataTransfer.files].forEach((file) => all.items.add(file));
    input.files = all.files;
    input.dispatchEvent(new Event("change"));
    button.focus();
  });

  /** @type {(request: XMLHttpRequest) => void} */
  const show = (request) => {
    const page = new DOMParser().parseFromString(request.responseText, "text/html");
    const told = page.querySelector("#outcome");
    if (!told) return tell((page.querySelector("[role=alert]") ?? page.body).textContent ?? "");
    tell("");
    outcome.replaceChildren(...told.childNodes);
    /** @type {HTMLElement} */ (outcome.querySelector(".question :is(input, select)") ?? outcome).focus();
    if (outcome.querySelector(".done")) {
      inputs.forEach((input) => (input.value = ""));
      refreshBelow(form);
    }
  };

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!files().length) return tell(form.dataset.none);
    if (files().reduce((sum, file) => sum + file.size, 0) > Number(form.dataset.limit) * 1e6) return tell(form.dataset.tooLarge);
    const request = new XMLHttpRequest();
    request.upload.onprogress = ({ loaded, total }) => (progress.value = loaded / total);
    request.upload.onload = () => (progress.removeAttribute("value"), tell(form.dataset.working, true));
    request.onerror = () => tell(form.dataset.failed);
    request.onloadend = watchWaiting();
    request.onload = () => show(request);
    request.open("POST", form.action);
    request.send(new FormData(form));
    tell(form.dataset.sending, true);
  });
}

/** Brings what follows `form` on the home page up to date. @type {(form: HTMLFormElement) => Promise<void>} */
async function refreshBelow(form) {
  const page = new DOMParser().parseFromString(await (await fetch("/")).text(), "text/html");
  document.querySelectorAll(".upload ~ *").forEach((old) => old.remove());
  form.after(...page.querySelectorAll(".upload ~ *"));
}

/** A reader who comes back from a correction form returns to the same place on a long page. @type {(link: HTMLAnchorElement) => void} */
function rememberPlace(link) {
  link.addEventListener("click", () => sessionStorage.setItem("place", JSON.stringify([location.pathname + location.search, scrollY])));
}

/** Says so while the server waits for another program, until the result is called. @type {() => () => void} */
function watchWaiting() {
  const notice = /** @type {HTMLElement} */ (document.querySelector("#waiting"));
  const ask = () => fetch("/status").then((reply) => reply.json()).then(({ waiting }) => (notice.hidden = !waiting), () => {});
  const timer = setInterval(ask, 700);
  return () => (clearInterval(timer), (notice.hidden = true));
}

/** Asks before typed corrections are left behind, and offers to choose a whole speech. @type {(form: HTMLFormElement) => void} */
function enhanceCorrections(form) {
  let isChanged = false;
  form.addEventListener("input", (event) => (isChanged ||= /** @type {HTMLInputElement} */ (event.target).name !== "q"));
  form.addEventListener("submit", () => (isChanged = false));
  addEventListener("beforeunload", (event) => isChanged && event.preventDefault());
  for (const button of /** @type {NodeListOf<HTMLButtonElement>} */ (form.querySelectorAll("button.all"))) {
    const boxes = [.../** @type {HTMLElement} */ (button.parentElement).querySelectorAll("input")];
    button.hidden = false;
    button.addEventListener("click", () => {
      const areAll = boxes.every((box) => box.checked);
      boxes.forEach((box) => (box.checked = !areAll));
      isChanged = true;
    });
  }
}

/** Counts the characters that the page would print, as the server does. @type {(form: HTMLFormElement) => void} */
function enhanceNewsletter(form) {
  const output = /** @type {HTMLOutputElement} */ (form.querySelector("output"));
  const count = () => {
    for (const entry of form.querySelectorAll(".entry")) entry.className = `card correction entry ${entry.querySelector("select")?.value}`;
    const boxes = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll(".counted:not(.dropped *, .merged input)")]);
    const length = boxes.reduce((sum, box) => sum + [...box.value.trim()].length, 0);
    output.value = String(length);
    output.classList.toggle("over", length > Number(form.dataset.room));
  };
  form.addEventListener("input", count);
  count();
}

// A form is sent once, however often its button is pressed meanwhile.
let isSending = false;
addEventListener("submit", (event) => {
  if (event.defaultPrevented || /** @type {HTMLFormElement} */ (event.target).method !== "post") return;
  if (isSending) return event.preventDefault();
  isSending = true;
  setTimeout(() => (isSending = false), 1000);
  watchWaiting();
});
// A browser may bring a page back from its memory as it was before a correction.
addEventListener("pageshow", (event) => event.persisted && location.reload());

document.querySelectorAll("form.corrections").forEach((form) => enhanceCorrections(/** @type {HTMLFormElement} */ (form)));
document.querySelectorAll("form.newsletter").forEach((form) => enhanceNewsletter(/** @type {HTMLFormElement} */ (form)));
document.querySelectorAll("form.upload").forEach((form) => enhanceUpload(/** @type {HTMLFormElement} */ (form)));
document.querySelectorAll("a.correct").forEach((link) => rememberPlace(/** @type {HTMLAnchorElement} */ (link)));
const [url, top] = JSON.parse(sessionStorage.getItem("place") ?? "[]");
if (url === location.pathname + location.search) {
  scrollTo(0, top);
  sessionStorage.removeItem("place");
}
