// The settings dialog: the rules for solo matches and for friends, and this device's preferences.

/** @import {Preset} from "../api/lobby.js" */
/** @import {Settings} from "../api/types.js" */
/** @import {Option} from "../fields.js" */
import { save } from "../api/player.js";
import { friendsSettings } from "../device.js";
import { byId, element, fill } from "../dom.js";
import { ListField, switcher } from "../fields.js";
import { _, chosenLanguage, languages, pgettext, setLanguage } from "../i18n.js";
import { preferenceForm } from "../preferences.js";
import { submit } from "../screens.js";
import { sentences } from "../words.js";
import { RulesForm } from "./rules-form.js";

/** Among people, play does not stop after each trick, and nobody gets help. */
const AMONG_FRIENDS = /** @type {const} */ ({ advance: "auto", undo: false, hints: false });
const TABS = {
  solo: pgettext("settings tab", "Solo"),
  friends: pgettext("settings tab", "Friends"),
  device: pgettext("settings tab", "This device"),
};
const PURPOSES = {
  solo: _("For new matches with three computers."),
  friends: _("For new tables to which you invite friends."),
  device: _("For every match on this device."),
};

const dialog = byId("settings", HTMLDialogElement);

/**
 * The server keeps one set of settings for a player, so this device keeps those for friends.
 * @param {Preset[]} presets
 * @returns {Settings}
 */
export function settingsForFriends(presets) {
  const usual = { ...presets[0].settings, ...AMONG_FRIENDS };
  try {
    return { ...usual, ...JSON.parse(friendsSettings.get() ?? "{}") };
  } catch {
    return usual;
  }
}

/**
 * @param {Settings} settings Those for solo matches.
 * @param {Preset[]} presets
 * @param {(settings: Settings) => void} onSaved
 */
export function editSettings(settings, presets, onSaved) {
  const solo = new RulesForm(settings, presets);
  const friends = new RulesForm(settingsForFriends(presets), presets);
  const [preferences, language] = [preferenceForm(), languageField()];
  const device = element(
    "div",
    { class: "stack" },
    preferences.node,
    languages.length > 1 && language.node,
  );
  const panels = { solo: solo.node, friends: friends.node, device };
  const [form, problem] = [byId("settings-form"), byId("settings-problem")];

  /** @param {keyof TABS} tab */
  function showTab(tab) {
    fill(form, element("p", { class: "purpose" }, PURPOSES[tab]), panels[tab]);
    form.scrollTop = 0;
  }

  async function saveAll() {
    fill(problem);
    const [forSolo, forFriends] = [solo.changes(), friends.changes()];
    const saved = forSolo ? (await save({ settings: forSolo })).settings : settings;
    if (forFriends) {
      friendsSettings.set(JSON.stringify({ ...settingsForFriends(presets), ...forFriends }));
    }
    preferences.save();
    dialog.close();
    onSaved(saved);
    await setLanguage(language.value || null);
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    submit(byId("settings-save"), saveAll, ({ message }) =>
      fill(problem, sentences(_("Not saved."), message)),
    );
  };
  fill(byId("settings-tabs"), switcher(_("Which to change"), TABS, showTab));
  fill(problem);
  dialog.showModal();
  showTab("solo");
}

function languageField() {
  /** @type {Option[]} */
  const options = languages.map(({ tag, name }) => [tag, name]);
  const field = new ListField(_("Language"), [["", _("The browser’s language")], ...options]);
  field.show(chosenLanguage() ?? "");
  // Each language has its own name, which a screen reader should say in that language.
  for (const option of field.node.querySelectorAll("option")) {
    if (option.value) Object.assign(option, { lang: option.value, translate: false });
  }
  return field;
}
