// What every screen shares: asking the server, showing its messages where they arose, and copying a text.

export const $ = (id) => document.getElementById(id);

const POLL_MILLISECONDS = 700;
const UNREACHABLE = "autordle does not answer; start `autordle app` again, and check that you are on its network.";

export function make(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function say(place, sentence, kind = "error") {
  const parts = sentence.split("`").map((part, at) => (at % 2 ? make("code", {}, part) : part));
  place.replaceChildren(make("p", { className: kind, role: kind === "error" ? "alert" : null }, ...parts));
}

export const pause = () => new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));

/** Returns the server's reply, with `ok`. If it has none for the script, the reason is shown in `place`. */
export async function request(path, body, place) {
  const isJson = body && !(body instanceof FormData);
  const sent = body && { method: "POST", body: isJson ? JSON.stringify(body) : body };
  try {
    const response = await fetch(path, sent);
    if (response.headers.get("Content-Type") !== "application/json") {
      say(place, await response.text());
      return { ok: false };
    }
    const reply = await response.json();
    place.innerHTML = reply.messages;
    return { ...reply, ok: response.ok };
  } catch {
    say(place, UNREACHABLE);
    return { ok: false };
  }
}

/** The same, and while the server works, `place` says what it is doing. */
export async function ask(path, body, place) {
  const note = make("p", { className: "busy" }, "Working…");
  place.replaceChildren(note);
  (async () => {
    for (await pause(); note.isConnected; await pause()) {
      const { doing } = await request("/doing", null, make("div", {}));
      note.textContent = `${doing || "Working"}…`;
    }
  })();
  return request(path, body, place);
}

/** Sends files with some fields. Files over the limit of their `input` are refused before any is sent. */
export async function upload(path, input, files, fields, place) {
  const { megabytes } = input.dataset;
  if (files.reduce((sum, file) => sum + file.size, 0) > megabytes * 1e6) {
    const limit = `${Number(megabytes).toLocaleString("en")} MB`;
    const names = files.map((file) => file.name).join(" with ");
    say(place, `${names} is larger than the limit of ${limit}; check that it is the right file, or send less at once.`);
    return { ok: false };
  }
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value) form.set(name, value);
  for (const file of files) form.append("files", file);
  return ask(path, form, place);
}

// The cookie now stands for the token, which should not stay in the address bar or go into a bookmark.
const address = new URL(location);
if (address.searchParams.has("token")) {
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}

// A page that a phone gets over plain HTTP has no `navigator.clipboard`.
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-copy]")) return;
  target.parentElement.querySelector("textarea").select();
  if (document.execCommand("copy")) target.textContent = "Copied";
  target.focus();
});
