const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** Light or dark: as the system prefers, until it is switched. */
export class Theme {
  /**
   * @param {(isDark: boolean) => void} onChange
   * @param {boolean} isDark
   */
  constructor(onChange, isDark = prefersDark.matches) {
    this.onChange = onChange;
    document.documentElement.classList.toggle("dark", isDark);
    prefersDark.addEventListener("change", () => this.set(prefersDark.matches));
  }

  /** @param {boolean} isDark */
  set(isDark) {
    document.documentElement.classList.toggle("dark", isDark);
    this.onChange(isDark);
  }

  switch() {
    this.set(!document.documentElement.classList.contains("dark"));
  }
}
