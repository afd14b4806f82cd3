// The form that creates a tournament.

/** @import {Option} from "../fields.js" */
import { tournamentAddress } from "../address.js";
import { serverNow } from "../api/http.js";
import { profile } from "../api/player.js";
import { createTournament, TournamentApi } from "../api/tournaments.js";
import { element, fill } from "../dom.js";
import { CheckField, ListField, switcher } from "../fields.js";
import { duration } from "../format.js";
import { nameField, readyToPlay } from "../home/name.js";
import { DIFFICULTIES, TRUMPS, turnTimes } from "../home/rules.js";
import { _, pgettext } from "../i18n.js";
import { backLink, replaceWith, sheet, showPage, submit } from "../screens.js";
import { FORMAT_NAMES, FORMATS } from "./describe.js";
import { MOST_BOARDS, PbnField } from "./pbn-field.js";

/** @type {Option[]} */
const OPEN_FOR = [3 * 3600, 86400, 7 * 86400, 30 * 86400].map((seconds) => [
  String(seconds),
  duration(seconds),
  _("Then it closes, unless you close it sooner."),
]);

/** @param {AbortSignal} left */
export async function showHostForm(left) {
  const me = await profile();
  left.throwIfAborted();
  const formats = { drive: driveFields(), duplicate: duplicateFields() };
  /** @type {keyof formats} */
  let format = "drive";
  const [about, fields] = [element("p", { class: "purpose" }), element("div", { class: "fields" })];
  const title = element("input", { maxlength: "128", placeholder: _("Optional") });
  const playing = new CheckField(
    _("I am playing too"),
    _("Or you can just run it, and watch the scores."),
  );
  playing.show(true);

  /** @param {keyof formats} chosen */
  function showFormat(chosen) {
    format = chosen;
    fill(about, FORMATS[format]);
    fill(fields, ...formats[format].nodes);
  }

  async function create() {
    const wanted = await formats[format].read();
    const host = await readyToPlay();
    const name = title.value.trim() || (host.name && formats[format].titleFor(host.name));
    const id = await createTournament({ ...wanted, format, name });
    if (playing.checked) await new TournamentApi(id, left).enter();
    if (!left.aborted) replaceWith(tournamentAddress(id));
  }

  const go = element("button", { class: "button primary" }, _("Create the tournament"));
  const form = element(
    "form",
    { class: "stack roomy" },
    switcher(_("Format"), FORMAT_NAMES, showFormat),
    about,
    element("label", { class: "field" }, pgettext("of a tournament", "Title"), title),
    fields,
    playing.node,
    nameField(me),
    go,
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    submit(go, create);
  };
  showFormat(format);
  showPage(_("Host a tournament"), { back: backLink(_("Back"), "#tournaments") }, sheet(form));
}

function driveFields() {
  const rounds = countField(_("Rounds"), _("Everyone plays one hand in each."));
  // A drive always has a clock, and no turn-up.
  const settings = settingFields(TRUMPS.slice(1), turnTimes().slice(1));
  return {
    titleFor: (/** @type {string} */ name) => _("{name}’s drive", { name }),
    nodes: [rounds.node, ...settings.nodes],
    read: async () => ({ boards: rounds.input.valueAsNumber, settings: settings.read() }),
  };
}

function duplicateFields() {
  const boards = countField(_("Boards"), _("How many deals everyone plays."));
  const settings = settingFields([...TRUMPS.slice(1), TRUMPS[0]], turnTimes());
  const openFor = new ListField(pgettext("how long a tournament lasts", "Open for"), OPEN_FOR);
  openFor.show(String(7 * 86400));
  const file = new PbnField((hasFile) => {
    boards.input.disabled = hasFile;
  });
  // Fixed now, so that another try is the same request.
  const opened = serverNow();
  return {
    titleFor: (/** @type {string} */ name) => _("{name}’s duplicate", { name }),
    nodes: [file.node, boards.node, openFor.node, ...settings.nodes],
    async read() {
      const deals = await file.deals();
      return {
        ...(deals ? { deals } : { boards: boards.input.valueAsNumber }),
        closes_at: new Date(opened + Number(openFor.value) * 1000).toISOString(),
        settings: settings.read(),
      };
    },
  };
}

/**
 * @param {string} label
 * @param {string} about
 */
function countField(label, about) {
  const limits = { min: "1", max: String(MOST_BOARDS), required: "" };
  const input = element("input", { type: "number", value: "8", ...limits });
  const labelled = element("label", { class: "field" }, label, input);
  return { input, node: element("div", {}, labelled, element("p", { class: "note" }, about)) };
}

/**
 * @param {Option[]} trumps
 * @param {Option[]} times
 */
function settingFields(trumps, times) {
  const trump = new ListField(_("Trump"), trumps);
  const difficulty = new ListField(_("Difficulty"), DIFFICULTIES);
  const turn = new ListField(_("Time for a turn"), times);
  difficulty.show("normal");
  return {
    nodes: [trump.node, difficulty.node, turn.node],
    read: () => ({
      trump: trump.value,
      difficulty: difficulty.value,
      turn_seconds: Number(turn.value) || null,
    }),
  };
}
