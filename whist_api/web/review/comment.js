// What the coach says of a card.

/** @import {ReviewedPlay} from "../api/review.js" */
import { cardLabel, cardName } from "../cards.js";
import { element } from "../dom.js";
import { _, formatNumber } from "../i18n.js";
import { sentences } from "../words.js";
import { shortCard } from "./diagram.js";

/** @type {Record<string, ((card: string) => string) | undefined>} */
const TITLES = {
  forced: (card) => _("{card}: your only card", { card }),
  good: (card) => _("{card}: a good card", { card }),
  // Translators: A card that lost a little, and less than a mistake does.
  inaccuracy: (card) => _("{card}: an inaccuracy", { card }),
  mistake: (card) => _("{card}: a mistake", { card }),
};

/** @param {ReviewedPlay} play */
export function isCostly({ tricks_lost }) {
  return tricks_lost > 0;
}

/**
 * @param {ReviewedPlay} play
 * @param {number} number The trick's.
 */
export function trickLabel(play, number) {
  if (!isCostly(play)) return _("Trick {number}", { number });
  if (play.verdict === "mistake") return _("Trick {number}, a mistake", { number });
  return _("Trick {number}, an inaccuracy", { number });
}

/** @param {ReviewedPlay} play */
export function commentOn(play) {
  const card = cardLabel(play.card);
  const title = TITLES[play.verdict]?.(card) ?? card;
  return [
    element("h2", { class: play.verdict }, title),
    ...paragraphs(play).map((text) => element("p", {}, text)),
    play.options.length > 1 && optionList(play),
  ];
}

/**
 * The server's reason is for the book's card, which is not always the search's best.
 * @param {ReviewedPlay} play
 */
function paragraphs(play) {
  const { card, best_card, book_card, reason, options, tricks_lost } = play;
  if (options.length === 1) return [_("You had no choice.")];
  if (!isCostly(play)) return [card === book_card ? reason.message : byTheBook(play)];

  // Translators: {tricks} always has a decimal place, as in 1.0 or 0.4.
  const better = _("The {card} was better, by about {tricks} tricks.", {
    card: cardName(best_card),
    tricks: inTenths(tricks_lost),
  });
  if (book_card === best_card) return [sentences(better, reason.message)];
  const exception = _(
    "Your card is the book’s, but it does worse in deals that fit what you knew.",
  );
  return [better, card === book_card ? exception : byTheBook(play)];
}

/** @param {ReviewedPlay} play */
function byTheBook({ book_card, reason, names_card }) {
  // Translators: The book is the traditional maxims of good play. {advice} is a whole sentence.
  if (names_card) return _("The book’s advice: {advice}", { advice: reason.message });
  return sentences(_("The book plays the {card}.", { card: cardName(book_card) }), reason.message);
}

/** @param {number} tricks */
function inTenths(tricks) {
  return formatNumber(tricks, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
}

/** @param {ReviewedPlay} play */
function optionList(play) {
  const items = play.options.map(({ card, expected_tricks }) =>
    element(
      "li",
      { class: marksFor(play)[card] ?? "" },
      shortCard(card),
      ` ${inTenths(expected_tricks)}`,
    ),
  );
  return element(
    "div",
    { class: "options" },
    element("p", { class: "note" }, _("Tricks to expect, on what you knew:")),
    element("ul", {}, ...items),
  );
}

/**
 * @param {ReviewedPlay} play
 * @returns {Record<string, string>}
 */
export function marksFor(play) {
  return isCostly(play)
    ? { [play.card]: "costly", [play.best_card]: "better" }
    : { [play.card]: "played" };
}
