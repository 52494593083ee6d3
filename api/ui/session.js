// The token. It lasts as long as the tab, unless the person asks to stay signed in.

const KEY = "allot.token";

export const token = () => sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);

/** @param {string} secret @param {boolean} staySignedIn */
export function keepToken(secret, staySignedIn) {
  sessionStorage.removeItem(KEY);
  (staySignedIn ? localStorage : sessionStorage).setItem(KEY, secret);
}

const tabs = new BroadcastChannel("allot.sign-out");

/** Has the other tabs that use this token sign out too. */
export const signOutOtherTabs = () => tabs.postMessage(token());

/** @param {(secret: string) => void} listener */
export const onSignOutElsewhere = (listener) => (tabs.onmessage = ({ data }) => listener(data));

export function forgetToken() {
  sessionStorage.removeItem(KEY);
  localStorage.removeItem(KEY);
}

/** Signs in from `#token=SECRET`, and takes that out of the address bar. */
export function takeTokenFromAddress() {
  // A plus sign in a token is no space.
  const secret = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("token");
  if (secret === null) return;
  keepToken(secret, false);
  history.replaceState(null, "", "#/");
}
