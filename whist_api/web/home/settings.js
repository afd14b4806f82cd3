// The settings dialog: the rules for solo matches and for friends, this device, and the player.

/** @import {Preset} from "../api/lobby.js" */
/** @import {Profile} from "../api/player.js" */
/** @import {Option} from "../fields.js" */
import { becomePlayer, profile, save } from "../api/player.js";
import { byId, element, fill } from "../dom.js";
import { ListField, switcher } from "../fields.js";
import { _, chosenLanguage, languages, pgettext, setLanguage } from "../i18n.js";
import { preferenceForm } from "../preferences.js";
import { ignoreProblem, submit } from "../screens.js";
import { sentences } from "../words.js";
import { accountPanel } from "./account.js";
import { settingsOf } from "./rules.js";
import { RulesForm } from "./rules-form.js";

const TABS = {
  solo: pgettext("settings tab", "Solo"),
  friends: pgettext("settings tab", "Friends"),
  device: pgettext("settings tab", "This device"),
  // Translators: The tab with the player's handle, devices and data. Keep it very short.
  you: pgettext("settings tab", "You"),
};
const PURPOSES = {
  solo: _("For new matches with three computers."),
  friends: _("For new tables to which you invite friends."),
  device: _("For every match on this device."),
  you: _("What you do here takes effect at once."),
};

const dialog = byId("settings", HTMLDialogElement);

/**
 * @param {Profile | null} me As last seen. The dialog opens at once, and then catches up.
 * @param {Preset[]} presets
 * @param {(me: Profile | null) => void} onNews Gets the player as saved, here or elsewhere.
 */
export function editSettings(me, presets, onNews) {
  const solo = new RulesForm(settingsOf(me, presets).solo, presets);
  const friends = new RulesForm(settingsOf(me, presets).friends, presets);
  let isSaved = false;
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
    const panel = tab === "you" ? accountPanel() : panels[tab];
    fill(form, element("p", { class: "purpose" }, PURPOSES[tab]), panel);
    form.scrollTop = 0;
  }

  async function catchUp() {
    const fresh = await profile();
    if (isSaved) return;
    solo.follow(settingsOf(fresh, presets).solo);
    friends.follow(settingsOf(fresh, presets).friends);
    onNews(fresh);
  }

  async function saveAll() {
    fill(problem);
    const [forSolo, forFriends] = [solo.changes(), friends.changes()];
    if (forSolo || forFriends) {
      const player = await becomePlayer();
      // The server's first set for friends starts from the standard settings, and not from ours.
      const base = player.friends_settings ? {} : settingsOf(player, presets).friends;
      const changes = {
        ...(forSolo && { settings: forSolo }),
        ...(forFriends && { friends_settings: { ...base, ...forFriends } }),
      };
      onNews(await save(player, changes));
      isSaved = true;
    }
    preferences.save();
    dialog.close();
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
  catchUp().catch(ignoreProblem);
}

function languageField() {
  /** @type {Option[]} */
  const options = languages.map(({ tag, name }) => [tag, name]);
  const field = new ListField(_("Language"), [["", _("Same as browser")], ...options]);
  field.show(chosenLanguage() ?? "");
  // Each language has its own name, which a screen reader should say in that language.
  for (const option of field.node.querySelectorAll("option")) {
    if (option.value) Object.assign(option, { lang: option.value, translate: false });
  }
  return field;
}
