// An error in the page's own scripts is shown as that, and not left to look like a lost connection.

export function showFault(error) {
  const banner = document.querySelector("#fault");
  banner.textContent = `This page has failed (${error.message}). Reload it. If it fails again, update this browser or use another.`;
  banner.hidden = false;
}

// Without `error`, it came from an extension's script.
addEventListener("error", ({ error }) => error && showFault(error));
addEventListener("unhandledrejection", ({ reason }) => reason instanceof Error && showFault(reason));
