// Runs before uPlot, which will not load if the browser's language is not a valid tag.
// Under the C locale, WebKit's is not.
try {
  Intl.getCanonicalLocales(navigator.language);
} catch {
  Object.defineProperty(navigator, "language", { value: "en-GB" });
}
