// What the coach says of a card.

/** @import {Review, ReviewedPlay} from "../api/review.js" */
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
  // Translators: Another card looks better, but the coach cannot be sure.
  unclear: (card) => _("{card}: perhaps not the best", { card }),
  mistake: (card) => _("{card}: a mistake", { card }),
};

/** @param {ReviewedPlay} play */
export function isCostly({ tricks_lost }) {
  return tricks_lost > 0;
}

/**
 * @param {ReviewedPlay} play
 * @param {boolean} isWorst
 */
export function trickLabel({ verdict, trick_number: number }, isWorst) {
  if (isWorst) return _("Trick {number}, the costliest card", { number });
  if (verdict === "mistake") return _("Trick {number}, a mistake", { number });
  if (verdict === "inaccuracy") return _("Trick {number}, an inaccuracy", { number });
  if (verdict === "unclear") return _("Trick {number}, perhaps not the best", { number });
  return _("Trick {number}", { number });
}

/** @param {Review} review */
export function summaryOf({ summary }) {
  const method = _(
    "Each card is judged only on what you could know. “The book” is the classic advice on whist.",
  );
  return [
    element("h2", {}, _("Summary")),
    element("p", {}, summary.message),
    element("p", { class: "note" }, method),
  ];
}

/**
 * What matters most comes first, since a phone shows only a few lines.
 * @param {ReviewedPlay} play
 */
export function commentOn(play) {
  const card = cardLabel(play.card);
  const title = TITLES[play.verdict]?.(card) ?? card;
  const [first, second] = paragraphs(play).map((text) => element("p", {}, text));
  return [
    element("h2", { class: play.verdict }, title),
    isCostly(play) && gapLine(play),
    first,
    play.options.length > 1 && optionList(play),
    second,
  ];
}

/** @param {ReviewedPlay} play */
function gapLine({ card, best_card, options, tricks_lost }) {
  const pair = options.filter((option) => [card, best_card].includes(option.card));
  // Translators: It follows two cards' figures, and must be short. {tricks} is such as 0.4.
  const gap = _("{tricks} tricks lost", { tricks: inTenths(tricks_lost) });
  const items = pair.map((option) =>
    optionItem(option, option.card === card ? "costly" : "better"),
  );
  return element("div", { class: "options gap" }, element("ul", {}, ...items), gap);
}

/**
 * The server's `reason` is for the book's card, which is not always the search's best.
 * @param {ReviewedPlay} play
 */
function paragraphs(play) {
  const { card, book_card, reason, explanation, options } = play;
  if (options.length === 1) return [_("You had no choice.")];
  if (!explanation) return [card === book_card ? reason.message : byTheBook(play)];
  const exception = _(
    "Your card is the book’s, but it does worse in deals that fit what you knew.",
  );
  if (card === book_card) return [explanation.message, exception];
  // The book's advice would only confuse if it named a third card.
  return [explanation.message, ...(book_card === play.best_card ? [byTheBook(play)] : [])];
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

/** @param {ReviewedPlay["options"][number]} option */
function optionItem({ card, expected_tricks }, mark = "") {
  return element("li", { class: mark }, shortCard(card), ` ${inTenths(expected_tricks)}`);
}

/** @param {ReviewedPlay} play */
function optionList(play) {
  const items = play.options.map((option) => optionItem(option, marksFor(play)[option.card]));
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
