// Light, dark, or as the system has it.

const KEY = "allot.theme";

export const theme = () => localStorage.getItem(KEY) ?? "auto";

/** @param {string} name */
export function useTheme(name) {
  localStorage.setItem(KEY, name);
  document.documentElement.dataset.theme = name;
}
