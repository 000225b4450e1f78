// The Friends screen: adding results, and showing the standings. They come after the page, as the bot may first have
// to play each day of a long chat.

import { $, ask, upload } from "./common.js";
import { makeStops } from "./moving.js";

async function showGroup() {
  const reply = await ask("/standings", null, $("group-messages"));
  if (!reply.ok) return;
  $("group").innerHTML = reply.html;
  makeStops();
}

for (const field of [$("pasted"), $("owner")]) {
  field.value = sessionStorage.getItem(field.id) ?? "";
  field.addEventListener("input", () => sessionStorage.setItem(field.id, field.value));
}

$("importing").addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = $("pasted").value;
  const files = [...$("export").files, ...(text.trim() ? [new File([text], "Pasted text")] : [])];
  $("imported").replaceChildren();
  const reply = await upload("/import", $("export"), files, { name: $("owner").value }, $("import-messages"));
  if (!reply.ok) return;
  $("imported").innerHTML = reply.html;
  // A text with something left out stays, so that it can be mended and added again.
  if (!reply.notices.length) {
    $("importing").reset();
    for (const id of ["pasted", "owner"]) sessionStorage.removeItem(id);
  }
  await showGroup();
});

$("group").addEventListener("submit", async (event) => {
  event.preventDefault();
  const reply = await ask("/me", Object.fromEntries(new FormData(event.target)), $("group-messages"));
  if (!reply.ok) return;
  await showGroup();
  $("who")?.querySelector("button").focus();
});

showGroup();
