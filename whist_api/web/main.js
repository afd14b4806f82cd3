// Shows the screen that the address names. Start reading here.

import { readAddress } from "./address.js";
import { Problem } from "./api/http.js";
import { closeDialogs, openDialog } from "./dialogs.js";
import { button, byId, element } from "./dom.js";
import { showHome, showInvitation } from "./home/home.js";
import { connectControls } from "./table/controls.js";
import { Table } from "./table/table.js";

let visit = new AbortController();

async function navigate() {
  visit.abort();
  visit = new AbortController();
  const left = visit.signal;
  closeDialogs();
  document.title = "Whist";
  try {
    await show(readAddress(), left);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    if (!left.aborted) showDeadEnd(error);
  }
}

/**
 * @param {ReturnType<typeof readAddress>} address
 * @param {AbortSignal} left
 */
function show(address, left) {
  if (!address) return showHome(left);
  const { match, seat, invite } = address;
  if (invite) return showInvitation({ match, seat, invite }, left);
  const table = new Table(match, seat);
  left.onabort = () => table.close();
  connectControls(table);
  return table.open();
}

/**
 * There is no screen to go back to, so closing this dialog in any way is the way on.
 * @param {Problem} problem
 */
function showDeadEnd({ temporary, status, message }) {
  const lostTable = !temporary && readAddress();
  const noTable =
    status === 404 ? "This match no longer exists." : "You have no seat at this table.";
  const left = visit.signal;
  closeDialogs();
  const dialog = openDialog(
    lostTable ? "The table is closed" : "That did not work",
    [element("p", {}, lostTable ? noTable : message)],
    [button(lostTable ? "Back to the start" : "Try again", () => {}, "primary")],
  );
  dialog.addEventListener("close", () => {
    if (left.aborted) return;
    if (lostTable) history.replaceState(null, "", "#start");
    navigate();
  });
}

byId("show-how-to-play").onclick = () => byId("how-to-play", HTMLDialogElement).showModal();
for (const closer of document.querySelectorAll("dialog .close")) {
  closer.addEventListener("click", () => closer.closest("dialog")?.close());
}
window.onhashchange = navigate;
navigate();
