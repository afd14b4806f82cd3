// The start screen: continue, begin, or take up an invite.

/** @import {ListedMatch, Preset, Profile, Seat} from "../api/types.js" */
import { addressOf } from "../address.js";
import { Problem, request } from "../api/http.js";
import { createMatch, join, profile, save, seatAt, unfinishedMatches } from "../api/player.js";
import { cardPicture } from "../cards.js";
import { attempt, openDialog } from "../dialogs.js";
import { byId, element, figures, fill, showScreen } from "../dom.js";
import { weAndThey } from "../seats.js";
import { capital, goalOf } from "../words.js";
import { editSettings, rulesName } from "./settings.js";

const MATCHES_LISTED = 4;
const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
const nameField = byId("name", HTMLInputElement);

fill(byId("fan"), ...["TC", "JD", "QS", "KH", "AS"].map((card) => cardPicture(card)));

/** @param {AbortSignal} left Aborted once the player has gone elsewhere. */
export async function showHome(left) {
  /** @type {[{items: Preset[]}, Profile | null]} */
  const [{ items: presets }, me] = await Promise.all([request("GET", "presets"), profile()]);
  const matches = me ? await unfinishedMatches() : [];
  if (left.aborted) return;
  const settings = me?.settings ?? presets[0].settings;

  /** @param {"computer" | "open"} others */
  const begin = (others) =>
    submit(async () => {
      await save({ name: typedName() });
      location.assign(addressOf(await createMatch(settings, others), "south"));
    });
  byId("new-match").onclick = () => begin("computer");
  byId("invite-friends").onclick = () => begin("open");
  byId("edit-settings").onclick = () =>
    editSettings(settings, presets, (edited) =>
      submit(async () => {
        await save({ name: typedName(), settings: edited });
        await showHome(left);
      }),
    );

  const rules = [rulesName(settings, presets), goalOf(settings), capital(settings.difficulty)];
  byId("rules").textContent = rules.join(" · ");
  byId("new-match").classList.toggle("primary", matches.length === 0);
  fill(byId("unfinished"), ...matches.slice(0, MATCHES_LISTED).map(continueLink));
  drawRecord(me);
  show("choices", me);
}

/**
 * @param {{match: string, seat: Seat, invite: string}} invitation
 * @param {AbortSignal} left
 */
export async function showInvitation({ match, seat, invite }, left) {
  const me = await profile();
  const mine = me && (await seatAt(match));
  if (left.aborted) return;
  // Replacing the address keeps the invite out of the browser's history.
  const sitDown = () => location.replace(addressOf(match, seat));
  if (mine === seat) return sitDown();
  if (mine) {
    history.replaceState(null, "", "#start");
    await showHome(left);
    const text = "You already sit at this table. The link is for a friend’s own browser.";
    openDialog("Already seated", [element("p", {}, text)]);
    return;
  }

  byId("join").onclick = () =>
    submit(async () => {
      await save({ name: typedName() });
      // An earlier try may have taken the seat and lost its answer.
      if (!(await seatAt(match))) await join(match, seat, invite).catch(explainDeadInvite);
      sitDown();
    });
  show("invitation", me);
}

/** @param {unknown} error */
function explainDeadInvite(error) {
  if (error instanceof Problem && [401, 404].includes(error.status)) {
    error.message = "This link no longer works. Ask your friend for a new one.";
  }
  throw error;
}

/**
 * @param {"choices" | "invitation"} part
 * @param {Profile | null} me
 */
function show(part, me) {
  byId("welcome").hidden = part !== "invitation";
  for (const id of ["choices", "invitation"]) byId(id).hidden = id !== part;
  nameField.value ||= me?.name ?? "";
  showScreen("home");
}

/**
 * Run a button's task with the form switched off, so that a double tap makes only one match.
 * @param {() => Promise<void>} task
 */
function submit(task) {
  const form = byId("home-form", HTMLFieldSetElement);
  attempt(async () => {
    const pressed = document.activeElement;
    form.disabled = true;
    await task().finally(() => {
      form.disabled = false;
      if (pressed instanceof HTMLElement) pressed.focus();
    });
  });
}

function typedName() {
  return nameField.value.trim() || null;
}

/**
 * @param {ListedMatch} match
 * @param {number} place
 */
function continueLink({ id, seat, phase, score, your_turn, updated_at }, place) {
  const [we, they] = weAndThey(seat, score);
  const standing = phase === "waiting" ? "Waiting for players" : `We ${we}, they ${they}`;
  const when = your_turn ? "Your turn" : WHEN.format(new Date(updated_at));
  return element(
    "a",
    { class: `button wide${place === 0 ? " primary" : ""}`, href: addressOf(id, seat) },
    "Continue ",
    element("small", {}, `${standing} · ${when}`),
  );
}

/** @param {Profile | null} me */
function drawRecord(me) {
  byId("record").hidden = !me?.record.played;
  if (!me) return;
  const levels = Object.entries(me.record.by_difficulty).filter(([, { played }]) => played);
  /** @type {[string, ...number[]][]} */
  const rows = [...levels, /** @type {const} */ (["all", me.record])].map(
    ([level, { played, won, lost, drawn }]) => [capital(level), played, won, lost, drawn],
  );
  fill(byId("record-figures"), figures(["Played", "Won", "Lost", "Drawn"], rows));
}
