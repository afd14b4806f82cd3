// The form for a match's settings. The server is the judge; this only keeps a clash from being
// picked.

/** @import {Preset} from "../api/lobby.js" */
/** @import {Settings} from "../api/types.js" */
/** @import {Option} from "../fields.js" */
import { element, fill } from "../dom.js";
import { CheckField, ListField } from "../fields.js";
import { _, pgettext } from "../i18n.js";
import {
  areAlike,
  DIFFICULTIES,
  fitted,
  HONOURS,
  honoursFit,
  LENGTHS,
  TRUMPS,
  turnTimes,
} from "./rules.js";

/** The settings that make a preset what it is. */
const VARIANTS = /** @type {const} */ (["trump", "target", "hands", "honours", "rubber"]);
const PRESET_NAMES = {
  standard: pgettext("preset", "Standard"),
  traditional_honours: _("Traditional honours"),
  capped_honours: _("Capped honours"),
  rotation_4_hands: pgettext("preset", "Rotation 4 hands"),
  rubber: _("Rubber"),
};
const NO_GAMES = _("A fixed number of hands has no games to win.");

export class RulesForm {
  /** All that was picked. A pick that does not fit just now comes back when it does again. */
  #picked = {};
  #saved;
  #presets;
  #fields;
  node = element("div", { class: "fields" });

  /**
   * @param {Settings} settings
   * @param {Preset[]} presets
   */
  constructor(settings, presets) {
    this.#saved = settings;
    this.#presets = presets;
    this.#fields = this.#makeFields();
    this.#draw();
  }

  /**
   * Show settings that were saved elsewhere, under whatever has been picked here.
   * @param {Settings} settings
   */
  follow(settings) {
    if (areAlike(settings, this.#saved)) return;
    this.#saved = settings;
    this.#fields = this.#makeFields();
    this.#draw();
  }

  /**
   * Only what was changed, so that saving does not undo what another tab has saved. The variants
   * depend on each other, so they go together.
   * @returns {Partial<Settings> | null}
   */
  changes() {
    const settings = fitted(this.#wanted);
    const names = /** @type {(keyof Settings)[]} */ (Object.keys(settings));
    const changed = names.filter((name) => settings[name] !== this.#saved[name]);
    if (changed.length === 0) return null;
    if (!VARIANTS.some((name) => changed.includes(name))) return pick(settings, changed);
    const preset = (this.#presetOf(settings) ?? this.#presets[0]).name;
    return { ...pick(settings, [...changed, ...VARIANTS]), preset };
  }

  /** @returns {Settings} */
  get #wanted() {
    return { ...this.#saved, ...this.#picked };
  }

  #makeFields() {
    const fields = fieldsFor(this.#wanted, this.#presets, (changes) => {
      Object.assign(this.#picked, changes);
      this.#draw();
    });
    fill(this.node, ...Object.values(fields).map((field) => field.node));
    return fields;
  }

  #draw() {
    const settings = fitted(this.#wanted);
    const { hands, target, advance } = settings;
    const fields = this.#fields;
    fields.preset.show(this.#presetOf(settings)?.name ?? "");
    fields.preset.offer(Boolean);
    fields.length.show(hands ? `hands ${hands}` : `target ${target}`);
    fields.rubber.show(settings.rubber, Boolean(hands) && NO_GAMES);
    fields.trump.show(settings.trump);
    fields.honours.show(settings.honours, honoursRemark(settings));
    fields.honours.offer((honours) => honoursFit(honours, settings));
    fields.difficulty.show(settings.difficulty);
    fields.turn.show(String(settings.turn_seconds ?? ""));
    fields.wait.show(advance === "manual");
    fields.undo.show(
      settings.undo,
      advance === "auto" && _("Undo needs the wait after each trick."),
    );
    fields.hints.show(settings.hints);
  }

  /** @param {Settings} settings */
  #presetOf(settings) {
    return this.#presets.find((preset) =>
      VARIANTS.every((name) => preset.settings[name] === settings[name]),
    );
  }
}

/**
 * @param {Settings} settings
 * @param {Preset[]} presets
 * @param {(changes: {[Name in keyof Settings]?: unknown}) => void} change
 */
function fieldsFor(settings, presets, change) {
  /** @type {Option[]} */
  const presetOptions = presets.map(({ name, description }) => [
    name,
    PRESET_NAMES[name],
    description,
  ]);
  presetOptions.push(["", pgettext("preset", "Custom"), _("Your own mix of the rules below.")]);
  return {
    preset: new ListField(_("Preset"), presetOptions, (name) => {
      const preset = presets.find((preset) => preset.name === name);
      if (preset) change(pick(preset.settings, VARIANTS));
    }),
    length: new ListField(pgettext("of a match", "Length"), LENGTHS, (length) => {
      const [kind, number] = length.split(" ");
      change({ target: null, hands: null, [kind]: Number(number) });
    }),
    trump: new ListField(_("Trump"), TRUMPS, (trump) => change({ trump })),
    honours: new ListField(_("Honours"), HONOURS, (honours) => change({ honours })),
    difficulty: new ListField(_("Difficulty"), DIFFICULTIES, (difficulty) =>
      change({ difficulty }),
    ),
    turn: new ListField(_("Time for a turn"), turnTimes(settings.turn_seconds), (seconds) =>
      change({ turn_seconds: Number(seconds) || null }),
    ),
    rubber: new CheckField(
      _("Rubber"),
      _("The first side to win two games wins the match."),
      (rubber) => change({ rubber }),
    ),
    wait: new CheckField(
      _("Wait after each trick"),
      _("The cards stay until everyone has pressed Next trick."),
      (wait) => change({ advance: wait ? "manual" : "auto" }),
    ),
    undo: new CheckField(
      _("Allow undo"),
      _("Take back your card in the trick being played."),
      (undo) => change({ undo }),
    ),
    hints: new CheckField(_("Allow hints"), _("Ask for a card to play, and why."), (hints) =>
      change({ hints }),
    ),
  };
}

/** @param {Settings} settings */
function honoursRemark(settings) {
  if (settings.hands) return _("Honours count only in a game.");
  return honoursFit("traditional", settings) ? "" : _("Traditional honours need a game to 5.");
}

/**
 * @param {Settings} settings
 * @param {readonly (keyof Settings)[]} names
 * @returns {Partial<Settings>}
 */
function pick(settings, names) {
  return Object.fromEntries(names.map((name) => [name, settings[name]]));
}
