// Asks for a token. The address is left alone, so a shared link leads on to its view.
import { field, form, input } from "./controls.js";
import { h } from "./dom.js";
import { code, notice } from "./parts.js";
import { keepToken } from "./session.js";
import { brand } from "./shell.js";

let secret = "";
let staySignedIn = false;

/** @param {boolean} refused whether the last token was @param {() => void} enter */
export function signIn(refused, enter) {
  const submit = () => {
    keepToken(secret.trim(), staySignedIn);
    secret = "";
    enter();
  };
  // A header cannot carry other characters.
  const rules = {
    type: "password",
    required: true,
    autofocus: true,
    pattern: "\\s*[!-~]+\\s*",
    title: "A token has only ASCII letters, digits and punctuation.",
  };
  return h(
    "main.sign-in",
    null,
    brand(),
    h(
      "div.card",
      null,
      form(
        submit,
        h("h1", null, "Sign in"),
        refused && notice("bad", "That token is wrong, revoked or expired."),
        field(
          "Token",
          input("Token", secret, (value) => (secret = value), rules),
        ),
        h(
          "label.check",
          null,
          h("input", {
            type: "checkbox",
            checked: staySignedIn,
            onchange: () => (staySignedIn = !staySignedIn),
          }),
          "Stay signed in on this device",
        ),
        h("button.button.primary", null, "Sign in"),
      ),
    ),
    h("p.muted", null, "An admin makes a token with ", code("allot token NAME --role viewer"), "."),
  );
}
