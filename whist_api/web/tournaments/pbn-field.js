// A PBN file as the boards of a duplicate. The server reads it.

/** @import {PbnDeals} from "../api/tournaments.js" */
/** @import {Option} from "../fields.js" */
import { Problem } from "../api/http.js";
import { readPbn } from "../api/tournaments.js";
import { button, element, fill } from "../dom.js";
import { ListField, noteFor } from "../fields.js";
import { _, ngettext } from "../i18n.js";
import { sentences } from "../words.js";

export const MOST_BOARDS = 64;
const LARGEST_FILE = 2 ** 20;
const ABOUT = _("Optional. With no file, the boards are shuffled.");

export class PbnField {
  /** @type {Promise<(() => object[]) | null>} Null if no file is chosen. */
  #deals = Promise.resolve(null);
  #input = element("input", { type: "file" });
  #note = noteFor(this.#input);
  #remove = button(_("Remove the file"), () => this.#clear(), "small");
  #part = element("div", { class: "fields" });
  #onChange;

  /** @param {(hasFile: boolean) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#input.onchange = () => this.#read();
    this.#note.setAttribute("role", "status");
    this.#remove.hidden = true;
    fill(this.#note, ABOUT);
    const label = element("label", { class: "field" }, _("Deals from a PBN file"), this.#input);
    this.node = element("div", { class: "both" }, label, this.#note, this.#part, this.#remove);
  }

  /** Throws if the chosen file gave none, so that shuffled boards never stand in for it. */
  async deals() {
    const chosen = await this.#deals.catch(() => this.#read());
    return chosen?.() ?? null;
  }

  #clear() {
    this.#input.value = "";
    this.#input.focus();
    this.#read();
  }

  #read() {
    const file = this.#input.files?.[0];
    const reading = file ? dealsOf(file) : Promise.resolve(null);
    /** @type {Promise<(() => object[]) | null>} */
    const deals = reading.then((found) => {
      if (!found) return null;
      const { nodes, chosen } = partFields(found.items);
      if (this.#deals === deals && found.items.length > 1) fill(this.#part, ...nodes);
      return chosen;
    });
    /** @param {string} text */
    const say = (text) => this.#deals === deals && fill(this.#note, text);
    this.#deals = deals;
    this.#remove.hidden = !file;
    fill(this.#part);
    this.#onChange(Boolean(file));
    say(_("Reading the file…"));
    Promise.all([reading, deals]).then(
      ([found]) => say(found ? report(found) : ABOUT),
      (problem) => say(sentences(_("This file cannot be used."), problem.message)),
    );
    return deals;
  }
}

/**
 * The first and the last board to play, of which each gives way to the other.
 * @param {PbnDeals["items"]} boards
 */
function partFields(boards) {
  /** @type {Option[]} */
  const options = boards.map(({ board }, place) => [String(place), board ?? String(place + 1)]);
  const first = new ListField(_("First board"), options, (place) =>
    keepWithin(last, Number(place), Number(place) + MOST_BOARDS - 1),
  );
  const last = new ListField(_("Last board"), options, (place) =>
    keepWithin(first, Number(place) - MOST_BOARDS + 1, Number(place)),
  );
  last.show(String(Math.min(boards.length, MOST_BOARDS) - 1));
  return {
    nodes: [first.node, last.node],
    chosen: () => boards.slice(Number(first.value), Number(last.value) + 1),
  };
}

/** @type {(field: ListField, least: number, most: number) => void} */
function keepWithin(field, least, most) {
  field.show(String(Math.min(Math.max(Number(field.value), least), most)));
}

/** @param {File} file */
async function dealsOf(file) {
  // The server hangs up on a longer upload, which a browser takes for a lost connection.
  if (file.size > LARGEST_FILE) {
    throw new Problem({ status: 413, code: "too_large", detail: _("It is larger than 1 MiB.") });
  }
  return readPbn(file);
}

/** @param {PbnDeals} found */
function report({ items, skipped }) {
  const [first] = skipped;
  return sentences(
    ngettext("The file has {count} board.", "The file has {count} boards.", items.length),
    items.length > MOST_BOARDS &&
      ngettext("At most {count} can be played.", "At most {count} can be played.", MOST_BOARDS),
    // Translators: A game is one record of a PBN file.
    first &&
      ngettext(
        "{count} game had no whole deal.",
        "{count} games had no whole deal.",
        skipped.length,
      ),
    // Translators: {reason} is a whole sentence.
    first && _("Line {line}: {reason}", { line: first.line, reason: first.reason.message }),
  );
}
