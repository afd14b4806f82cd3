// Draws what everyone at the table can see: the seats, the trick, trump and the score.

/** @import {Play, Seat, Trick, View} from "../api/types.js" */
import { cardName, cardPicture, suitMark } from "../cards.js";
import { byId, element, figures, fill } from "../dom.js";
import { placeOf, SEATS, weAndThey } from "../seats.js";
import { capital, count, nameOf, progressOf, relationOf, trumpName } from "../words.js";

/** @param {View} view */
export function drawFelt(view) {
  byId("progress").textContent = progressOf(view);
  fill(byId("seats"), ...SEATS.map((seat) => seatAtTable(view, seat)));
  drawTrump(view);
  drawScore(view);
  drawTrick(view);
}

/**
 * A trick laid out in the order of play.
 * @param {View} view
 * @param {Trick} trick
 */
export function trickInARow(view, { plays, winning }) {
  const items = plays.map(({ seat, card }) => {
    const won = card === winning?.card;
    const picture = cardPicture(card, cardName(card) + (won ? ", the winner" : ""));
    picture.classList.toggle("winner", won);
    return element("li", {}, picture, element("bdi", {}, nameOf(view, seat)));
  });
  return element("ol", { class: "trick-row" }, ...items);
}

/**
 * @param {View} view
 * @param {Seat} seat
 */
function seatAtTable(view, seat) {
  const { name, controller, difficulty, card_count, away, reseated } = view.seats[seat];
  const mine = seat === view.seat;
  const compass = name !== capital(seat) && capital(seat);
  const about = [!mine && relationOf(view, seat), difficulty ? capital(difficulty) : compass];
  const badges = [seat === view.dealer && "Dealer", away && "Away", reseated && "Reseated"];
  const backs = Array.from({ length: card_count }, () => element("i"));
  return element(
    "div",
    { class: `seat ${placeOf(view, seat)}${seat === view.to_play ? " on-turn" : ""}` },
    !mine &&
      element(
        "div",
        { class: "backs", role: "img", "aria-label": count(card_count, "card") },
        ...backs,
      ),
    element(
      "div",
      { class: "plate" },
      element("bdi", {}, controller === "open" ? "Empty" : nameOf(view, seat)),
      element("small", {}, ...about.map((word) => word && element("span", {}, word))),
    ),
    element("div", { class: "badges" }, ...badges.map((word) => word && element("span", {}, word))),
  );
}

/** @param {View} view */
function drawTrump({ trump, turn_up }) {
  const box = byId("trump");
  box.hidden = !trump;
  if (!trump) return;
  const token = element("span", { class: "token" }, trump === "no_trump" ? "NT" : suitMark(trump));
  fill(
    box,
    turn_up ? cardPicture(turn_up, `Turn-up: ${cardName(turn_up)}`) : token,
    element(
      "p",
      {},
      element("small", {}, "Trump"),
      element("strong", {}, trump === "no_trump" ? "None" : trumpName(trump)),
      turn_up && element("small", {}, "Turn-up"),
    ),
  );
}

/** @param {View} view */
function drawScore({ seat, tricks, score, games, settings }) {
  /** @type {[string, ...number[]][]} */
  const rows = [
    ["Tricks", ...weAndThey(seat, tricks)],
    ["Score", ...weAndThey(seat, score)],
  ];
  if (settings.rubber) rows.push(["Games", ...weAndThey(seat, games)]);
  fill(byId("score"), figures(["We", "They"], rows));
}

/**
 * Cards already down are left alone, so that only a new one slides in.
 * @param {View} view
 */
function drawTrick(view) {
  const pile = byId("trick");
  const plays = view.trick?.plays ?? [];
  const down = new Map([...pile.children].map((card) => [card.getAttribute("data-play"), card]));
  for (const play of plays) {
    const card = down.get(keyOf(play)) ?? pile.appendChild(playedCard(view, play));
    down.delete(keyOf(play));
    const won = Boolean(view.trick?.complete) && play.card === view.trick?.winning?.card;
    const label = `${nameOf(view, play.seat)}: ${cardName(play.card)}${won ? ", the winner" : ""}`;
    card.classList.toggle("winner", won);
    card.setAttribute("aria-label", label);
  }

  // The cards left over were gathered, and are swept to their winner, or else were taken back.
  const winning = view.previous_trick?.winning;
  if (winning && down.has(keyOf(winning))) {
    byId("gathered").className = `trick to-${placeOf(view, winning.seat)}`;
    fill(byId("gathered"), ...down.values());
  } else {
    for (const card of down.values()) card.remove();
  }
}

/**
 * @param {View} view
 * @param {Play} play
 */
function playedCard(view, play) {
  const picture = cardPicture(play.card);
  picture.dataset.play = keyOf(play);
  picture.classList.add(placeOf(view, play.seat));
  return picture;
}

/** @param {Play} play */
function keyOf({ seat, card }) {
  return `${seat} ${card}`;
}
