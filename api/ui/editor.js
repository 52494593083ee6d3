// Edit, preview the impact, apply. Writes are made only over the version that the person saw.
import { asApiError, call } from "./api.js";
import { changeList, changesBetween } from "./changes.js";
import { field, form, input, select } from "./controls.js";
import { h } from "./dom.js";
import { Draft } from "./draft.js";
import { impactReport } from "./impact.js";
import { ago, button, card, empty, notice } from "./parts.js";
import { redraw, reload } from "./screen.js";

const PRECONDITION_FAILED = 412;

/** @typedef {Meta & {updatedAt: string, impact?: Impact, warnings?: Fault[]}} Written */

/** @param {Meta} before @param {Meta} after */
function configurationChanges(before, after) {
  const configuration = (/** @type {Meta} */ object) => ({
    ...object,
    status: undefined,
    impact: undefined,
    warnings: undefined,
  });
  return changeList(changesBetween(configuration(before), configuration(after)));
}

export class Editor {
  /** @type {Written | undefined} */
  #preview;
  /** @type {import("./api.js").ApiError | undefined} */
  #error;
  /** @type {Written | undefined} */
  #applied;
  #busy = false;
  #path;
  #latest;

  /** @param {string} path of the object, under /v1 @param {Written} object */
  constructor(path, object) {
    this.#path = path;
    this.#latest = object;
    this.draft = new Draft(object);
  }

  /** Takes the object as it is now. @param {Written} object */
  see(object) {
    if (object.revision < this.#latest.revision) return;
    this.#latest = object;
    if (this.draft.edits.size === 0) this.draft.rebase(object);
  }

  /** @param {() => void} change */
  #edit(change) {
    change();
    this.#preview = this.#error = this.#applied = undefined;
    this.see(this.#latest);
    redraw();
  }

  /** @param {boolean} dryRun */
  async #write(dryRun) {
    const body = this.draft.mergePatch();
    const headers = { "If-Match": `"${this.draft.base.revision}"` };
    this.#edit(() => (this.#busy = true));
    /** @type {Promise<Written>} */
    const writing = call(this.#path, { method: "PATCH", query: { dryRun }, body, headers });
    const answer = await writing.catch(asApiError);
    this.#busy = false;
    if (answer instanceof Error) {
      this.#error = answer;
    } else if (!dryRun) {
      this.#applied = answer;
      this.draft.edits.clear();
      this.see(answer);
    } else if (JSON.stringify(body) === JSON.stringify(this.draft.mergePatch())) {
      this.#preview = answer;
    }
    reload();
  }

  /** @param {string} pointer */
  #marks(pointer) {
    const faulty = this.#error?.faults.some(
      (fault) => fault.pointer !== "" && `${pointer}/`.startsWith(`${fault.pointer}/`),
    );
    return { class: this.draft.edits.has(pointer) && "edited", "aria-invalid": faulty };
  }

  /** @param {string} label @param {string} pointer @param {string} [placeholder] */
  box(label, pointer, placeholder) {
    return input(label, this.draft.text(pointer), (text) => this.#edit(() => this.draft.set(pointer, text)), {
      placeholder,
      ...this.#marks(pointer),
    });
  }

  /** @param {string} label @param {string} pointer @param {string} [placeholder] @param {string} [hint] */
  textField(label, pointer, placeholder, hint) {
    return field(label, this.box(label, pointer, placeholder), hint);
  }

  /** @param {string} label @param {string} pointer @param {[string, string][]} choices the first is the default */
  choiceField(label, pointer, choices) {
    const set = (/** @type {string} */ text) => this.#edit(() => this.draft.set(pointer, text));
    return field(
      label,
      select(label, this.draft.text(pointer) || choices[0][0], choices, set, this.#marks(pointer)),
    );
  }

  #conflict() {
    return [
      notice(
        "warn",
        h("strong", null, "Someone else changed this "),
        ago(this.#latest.updatedAt),
        ". Your edits have not been applied.",
        configurationChanges(this.draft.base, this.#latest),
      ),
      h(
        "div.actions",
        null,
        button("Keep my edits on top of theirs", () => this.#edit(() => this.draft.rebase(this.#latest)), {
          class: "primary",
        }),
        button("Discard my edits", () => this.#edit(() => this.draft.edits.clear())),
      ),
    ];
  }

  #outcome() {
    const warnings = (/** @type {Written} */ { warnings = [] }) =>
      warnings.map(({ detail }) => notice("warn", detail));
    if (this.#busy) return empty("Asking allot…");
    if (this.#applied)
      return [notice("good", `Applied, as revision ${this.#applied.revision}.`), warnings(this.#applied)];
    if (this.#error) {
      const { faults, message, status } = this.#error;
      if (status === PRECONDITION_FAILED)
        return notice("warn", "Someone else changed this. Your edits have not been applied.");
      return notice(
        "bad",
        faults.length > 1
          ? h(
              "ul",
              null,
              faults.map(({ detail }) => h("li", null, detail)),
            )
          : message,
      );
    }
    if (!this.#preview?.impact)
      return empty(
        "Nothing changes until you apply",
        "Edit, then preview to see whose limits move and what would start or be evicted.",
      );
    return [
      configurationChanges(this.draft.base, this.#preview),
      warnings(this.#preview),
      impactReport(this.#preview.impact),
      h(
        "div.actions",
        null,
        button("Apply", () => this.#write(false), { class: "primary" }),
      ),
    ];
  }

  /** @param {Child[]} fields */
  draw(...fields) {
    const conflicted = !this.#busy && this.#latest.revision !== this.draft.base.revision;
    const untouched = this.draft.edits.size === 0;
    return h(
      "div.columns.even",
      null,
      card(
        "Settings",
        null,
        form(
          () => this.#busy || this.#write(true),
          fields,
          h(
            "div.actions",
            null,
            h(
              "button.button",
              { class: !this.#preview && "primary", disabled: untouched || conflicted },
              "Preview impact",
            ),
            button("Reset", () => this.#edit(() => this.draft.edits.clear()), {
              disabled: untouched,
              class: "quiet",
            }),
          ),
        ),
      ),
      card(
        "Impact",
        null,
        h("div.stack.tight", { "aria-live": "polite" }, conflicted ? this.#conflict() : this.#outcome()),
      ),
    );
  }
}
