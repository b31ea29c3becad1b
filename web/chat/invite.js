import { openDialog } from "./dialogs.js";
import { html } from "./dom.js";

/** @import { Context } from "./context.js" */

/**
 * Shows the room's invite link. It asks the hub each time, since the invite may have been replaced from elsewhere.
 * @type {(parent: Element, context: Context, page: string) => Promise<void>}
 */
export async function showInvite(parent, { room, words }, page) {
  const { say } = words;
  const link = async () => {
    await room.refresh();
    if (!room.info.invite) throw new Error(say("inviteGone"));
    return `${page}#${new URLSearchParams({ room: room.id, invite: room.info.invite })}`;
  };
  const field = html("input", { readonly: true, value: await link(), "aria-label": say("inviteLink") });
  const button = html("button", { class: "primary", autofocus: true, onclick: () => attempt(copy) }, say("copy"));
  const outcome = html("small", { role: "status" });
  const replacing = html("button", { class: "plain", onclick: () => attempt(replace) }, say("replaceInvite"));
  const rows = [html("div", { class: "buttons" }, field, button), html("div", { class: "aside" }, replacing, outcome)];
  openDialog(parent, words, say("inviteTitle"), html("p", {}, say("inviteHelp")), ...rows);

  /** @param {() => Promise<void>} act */
  async function attempt(act) {
    try {
      await act();
    } catch (error) {
      outcome.textContent = words.trouble(error);
    }
  }

  async function replace() {
    field.value = outcome.textContent = "";
    button.textContent = say("copy");
    await room.client.replaceInvite(room.id);
    field.value = await link();
    outcome.textContent = say("inviteReplaced");
  }

  async function copy() {
    field.value = await link();
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      button.textContent = say("copied");
    } catch {
      // Without the clipboard, as on plain http, the link is left selected.
      field.focus();
    }
  }
}
