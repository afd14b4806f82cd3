// An invite to a friend's table: who is there, what is played, and a way to sit down.

/** @import {Table} from "../api/lobby.js" */
/** @import {Seat} from "../api/types.js" */
import { addressOf } from "../address.js";
import { Problem } from "../api/http.js";
import { invitedTable, join, listMatches } from "../api/lobby.js";
import { profile } from "../api/player.js";
import { openDialog } from "../dialogs.js";
import { element } from "../dom.js";
import { dotted, listed } from "../format.js";
import { _, ngettext, pgettext } from "../i18n.js";
import { backLink, facts, replaceWith, sheet, showPage } from "../screens.js";
import { SEATS, teamOf, weAndThey } from "../seats.js";
import { difficultyName, nameOf, seatName } from "../words.js";
import { showHome } from "./home.js";
import { nameForm } from "./name.js";
import { rulesOf } from "./rules.js";

/**
 * @param {{match: string, seat: Seat, invite: string}} invitation
 * @param {AbortSignal} left
 */
export async function showInvitation({ match, seat, invite }, left) {
  const me = await profile();
  const matches = me ? (await listMatches({ limit: "100" })).items : [];
  /** @param {string} id */
  const seatAt = (id) => matches.find((mine) => mine.id === id)?.seat;
  left.throwIfAborted();
  if (seatAt(match) === seat) return replaceWith(addressOf(match, seat));
  if (seatAt(match)) return showAlreadySeated(left);

  const table = await invitedTable(match, invite).catch(async (error) => {
    // The invite is spent, perhaps by this very player at a rematch of the match in the link.
    const rematch = matches.find((mine) => mine.previous_match_id === match && mine.seat === seat);
    if (!rematch) throw error;
    return rematch;
  });
  left.throwIfAborted();
  if ("seat" in table) return replaceWith(addressOf(table.id, seat));

  if (["finished", "abandoned"].includes(table.phase)) {
    const text = _("If your friend starts another, this same link will lead to it.");
    const over = sheet(element("h2", {}, _("That match is over")), element("p", {}, text));
    return showPage(_("Invitation"), { back: backLink() }, over);
  }

  async function sitDown() {
    const { id } = await join({ id: table.id, seat }, invite).catch(explainDeadInvite);
    if (!left.aborted) replaceWith(addressOf(id, seat));
  }
  showPage(
    _("Invitation"),
    { back: backLink() },
    sheet(
      element("h2", {}, welcome(table, seat)),
      tableFacts(table, seat),
      nameForm(me, _("Join the table"), sitDown),
    ),
  );
}

/** @param {AbortSignal} left */
async function showAlreadySeated(left) {
  history.replaceState(null, "", "#start");
  await showHome(left);
  const text = _("You already sit at this table. The link is for a friend’s own browser.");
  openDialog(_("Already seated"), [element("p", {}, text)]);
}

/**
 * @param {Table} table
 * @param {Seat} seat
 */
function welcome({ seats }, seat) {
  const people = SEATS.filter((other) => seats[other].controller === "client");
  // A person who gave no name has the seat's.
  const named = people
    .map((person) => nameOf({ seat, seats }, person))
    .filter((name) => !SEATS.map(seatName).includes(name));
  if (named.length === 0) return _("A friend has kept a seat for you");
  return ngettext(
    "{names} has kept a seat for you",
    "{names} have kept a seat for you",
    named.length,
    {
      names: listed(named),
    },
  );
}

/**
 * @param {Table} table
 * @param {Seat} seat
 */
function tableFacts({ seats, settings, score, dealer, hand_number, prearranged }, seat) {
  /** @param {boolean} sameTeam */
  const players = (sameTeam) => {
    const others = SEATS.filter(
      (other) => other !== seat && (teamOf(other) === teamOf(seat)) === sameTeam,
    );
    const names = others.map((other) => {
      const { controller, difficulty } = seats[other];
      if (controller === "client") return nameOf({ seat, seats }, other);
      if (!difficulty || controller === "open") return _("Not here yet");
      return _("Computer ({difficulty})", { difficulty: difficultyName(difficulty) });
    });
    return element("ul", {}, ...names.map((name) => element("li", {}, element("bdi", {}, name))));
  };
  const [we, they] = weAndThey(seat, score);
  const rules = dotted(
    rulesOf(settings),
    settings.hints && _("Hints"),
    settings.undo && pgettext("a rule that is on", "Undo"),
  );
  const standing = _("Hand {number}. Your side has {we}, and theirs {they}.", {
    number: hand_number,
    we,
    they,
  });
  return facts([
    [_("Partner"), players(true)],
    [_("Opponents"), players(false)],
    [_("Rules"), rules],
    [_("Cards"), prearranged && _("Prearranged, so the host may know them")],
    // Translators: It labels the score of a match that has begun.
    [_("So far"), dealer && standing],
  ]);
}

/**
 * @param {unknown} error
 * @returns {never}
 */
function explainDeadInvite(error) {
  if (error instanceof Problem && [401, 404].includes(error.status)) {
    error.message = _("This link no longer works. Ask your friend for a new one.");
  }
  throw error;
}
