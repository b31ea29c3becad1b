import { html, icon } from "./dom.js";
import { image } from "./pictures.js";

/** @import { Attachment } from "../client/types.js" */
/** @import { Context } from "./context.js" */

const TYPES = ["image/png", "image/jpeg", "image/webp"];
const MOST_PICTURES = 4;

/** The pictures of the message that is being written. Each is uploaded as it is added, so a refusal comes at once. */
export class Tray {
  #context;
  #changed;
  /** @type {Map<HTMLElement, Promise<Attachment | undefined>>} Each preview's upload. */
  #uploads = new Map();
  #previews = html("ul", { class: "previews" });
  #refusals = html("div", { class: "refusals" });
  #chooser = html("input", { type: "file", accept: TYPES.join(), multiple: true, hidden: true });
  element = html("div", { class: "tray" }, this.#refusals, this.#previews, this.#chooser);

  /**
   * @param {Context} context
   * @param {() => void} changed The person added or removed a picture.
   */
  constructor(context, changed) {
    this.#context = context;
    this.#changed = changed;
    const attach = { class: "quiet attach", type: "button", "aria-label": context.words.say("attach") };
    this.button = html("button", { ...attach, onclick: () => this.#chooser.click() }, icon("picture"));
    this.#chooser.addEventListener("change", () => {
      this.#add(this.#chooser.files);
      this.#chooser.value = "";
    });
  }

  get isEmpty() {
    return this.#uploads.size === 0;
  }

  /** @param {HTMLElement} area Takes the files that are pasted in it or dropped on it. */
  receiveFrom(area) {
    area.addEventListener("paste", (event) => {
      // Office programs copy a picture of the text along with the text.
      if (!event.clipboardData?.files.length || event.clipboardData.types.includes("text/rtf")) return;
      event.preventDefault();
      this.#add(event.clipboardData.files);
    });
    area.addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (!this.button.disabled) area.dataset.drop = this.#context.words.say("drop");
    });
    area.addEventListener("dragleave", () => delete area.dataset.drop);
    area.addEventListener("drop", (event) => {
      delete area.dataset.drop;
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.#add(event.dataTransfer.files);
    });
  }

  /** Waits for the uploads, and empties the tray. If one of them is refused meanwhile, it gives nothing. */
  async take() {
    const taken = [...this.#uploads];
    const attachments = await Promise.all(taken.map(([, upload]) => upload));
    if (taken.some(([preview]) => !this.#uploads.has(preview))) return undefined;
    taken.forEach(([preview]) => this.#remove(preview));
    return /** @type {Attachment[]} */ (attachments);
  }

  /** @param {Attachment[]} attachments Those of a refused message, which are already uploaded. */
  restore(attachments) {
    for (const attachment of attachments) {
      const preview = this.#addPreview(icon("picture"), this.#context.words.say("picture"));
      preview.ariaBusy = "false";
      this.#uploads.set(preview, Promise.resolve(attachment));
    }
  }

  clearRefusals() {
    this.#refusals.replaceChildren();
  }

  /** @param {FileList | null} files */
  #add(files) {
    if (this.button.disabled) return;
    const { words } = this.#context;
    this.clearRefusals();
    for (const file of files ?? []) {
      if (!TYPES.includes(file.type)) this.#refuse(file, words.say("pictureTypes"));
      else if (this.#uploads.size < MOST_PICTURES) this.#preview(file);
      else this.#refuse(file, words.say("mostPictures", { count: String(MOST_PICTURES) }));
    }
    this.#changed();
  }

  /** @param {File} file */
  #preview(file) {
    const preview = this.#addPreview(image(file, file.name), file.name);
    this.#uploads.set(preview, this.#upload(file, preview));
  }

  /**
   * @param {Element} picture
   * @param {string} name
   */
  #addPreview(picture, name) {
    const onclick = () => {
      this.#remove(preview);
      this.#changed();
    };
    const remove = { type: "button", "aria-label": this.#context.words.say("remove", { name }), onclick };
    const preview = html("li", { "aria-busy": "true" }, picture, html("button", remove, icon("close")));
    this.#previews.append(preview);
    return preview;
  }

  /** @type {(file: File, preview: HTMLElement) => Promise<Attachment | undefined>} */
  #upload = async (file, preview) => {
    const { room, words } = this.#context;
    try {
      return await room.client.attach(room.id, file);
    } catch (error) {
      if (this.#uploads.has(preview)) this.#refuse(file, words.trouble(error));
      this.#remove(preview);
      return undefined;
    } finally {
      preview.ariaBusy = "false";
    }
  };

  /** @param {HTMLElement} preview */
  #remove(preview) {
    this.#uploads.delete(preview);
    preview.remove();
  }

  /** @type {(file: File, reason: string) => void} */
  #refuse = ({ name }, reason) => {
    const text = this.#context.words.say("notAttached", { name, reason });
    this.#refusals.append(html("p", { class: "fault", role: "alert" }, text));
  };
}
