// Starts the page, and ties the address, the token and the event stream to the view.
import { currentPath } from "./address.js";
import { apiEvents } from "./api.js";
import { forgetCatalog } from "./catalog.js";
import { patch } from "./dom.js";
import { follow } from "./live.js";
import { viewAt } from "./routes.js";
import { paintWith, redraw, refresh, show, showing } from "./screen.js";
import { forgetToken, onSignOutElsewhere, signOutOtherTabs, takeTokenFromAddress, token } from "./session.js";
import { focusContent, shell } from "./shell.js";
import { signIn } from "./sign-in.js";
import { shortenLists } from "./table.js";
import { theme, useTheme } from "./theme.js";

// Deliveries and heartbeats make no events.
const POLL_MS = 15_000;

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
/** @type {import("./live.js").Connection} */
let connection = "connecting";
let stale = false;
let refused = false;
let following = new AbortController();
/** @type {string | null} */
let followingAs = null;

/** A hidden tab gives up its stream, since a browser allows a server only six connections. */
function followWhileSeen() {
  following.abort();
  following = new AbortController();
  followingAs = token();
  connection = "connecting";
  if (!followingAs || document.hidden) return;
  follow(
    {
      onEvent(event) {
        forgetCatalog(event.kind);
        refresh();
      },
      onConnection(now) {
        connection = now;
        forgetCatalog();
        redraw();
        refresh();
      },
    },
    following.signal,
  );
}

function enter() {
  takeTokenFromAddress();
  if (token() !== followingAs) {
    forgetCatalog();
    followWhileSeen();
  }
  shortenLists();
  show(token() ? viewAt(currentPath()) : undefined);
  if (!showing) root.querySelector("input")?.focus();
}

/** @param {boolean} wasRefused */
function leave(wasRefused) {
  refused = wasRefused;
  forgetToken();
  enter();
}

const mayLeaveView = () =>
  !showing?.view.hasEdits?.() || confirm("Leave, and lose the edits that you have not applied?");

function signOut() {
  if (!mayLeaveView()) return;
  signOutOtherTabs();
  leave(false);
}

paintWith(() => {
  document.title = `${showing?.view.title ?? "Sign in"} · allot`;
  patch(root, showing ? shell(showing, { connection, stale, signOut }) : signIn(refused, enter));
});
apiEvents.addEventListener("refused", () => leave(true));
apiEvents.addEventListener("stale", () => (stale = true));
apiEvents.addEventListener("fresh", () => (stale = false));
onSignOutElsewhere((secret) => secret === followingAs && leave(false));
addEventListener("beforeunload", (event) => showing?.view.hasEdits?.() && event.preventDefault());
addEventListener("hashchange", ({ oldURL }) => {
  if (!mayLeaveView()) return history.pushState(null, "", oldURL);
  enter();
  scrollTo(0, 0);
  focusContent();
});
addEventListener("online", followWhileSeen);
document.addEventListener("visibilitychange", followWhileSeen);
addEventListener("keydown", (event) => {
  const box = root.querySelector("input[type=search]");
  if (event.key !== "/" || event.target instanceof HTMLInputElement || !(box instanceof HTMLElement)) return;
  event.preventDefault();
  box.focus();
});
setInterval(() => {
  if (document.hidden) return;
  if (connection !== "live") forgetCatalog();
  refresh();
}, POLL_MS);
useTheme(theme());
enter();
