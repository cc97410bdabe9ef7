// An error in the page's own scripts is shown as that, and not left to look like a lost connection.

export function showFault(error) {
  const banner = document.querySelector("#fault");
  banner.textContent = `Reload this page, or try another browser. It failed: ${error.message}`;
  banner.title = banner.textContent;
  banner.hidden = false;
}

// Without `error`, it came from an extension's script.
addEventListener("error", ({ error }) => error && showFault(error));
addEventListener("unhandledrejection", ({ reason }) => reason instanceof Error && showFault(reason));
