// The token. It lasts as long as the tab, unless the person asks to stay signed in.

const KEY = "allot.token";

export const token = () => sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);

/** @param {string} secret @param {boolean} staySignedIn */
export function keepToken(secret, staySignedIn) {
  sessionStorage.removeItem(KEY);
  (staySignedIn ? localStorage : sessionStorage).setItem(KEY, secret);
}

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
