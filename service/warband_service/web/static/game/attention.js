// Keeps what matters in sight: the news in full, a result, a hand-over.

// The game is at the top of its page, wherever the player had scrolled before a reload.
history.scrollRestoration = "manual";

const urgent = () => document.querySelector("#result, #covered");
let seen = urgent();

document.addEventListener("redrawn", () => {
  // Afterwards, for a redraw ends by keeping the reader's place.
  if (urgent() && urgent() !== seen) queueMicrotask(() => scrollTo(0, 0));
  seen = urgent();
});

const allNews = document.querySelector("#all-news");
document.querySelector("#read-news").addEventListener("click", () => allNews.showModal());
// Its children fill it, so only the backdrop is the dialog itself.
allNews.addEventListener("click", ({ target }) => target.matches("dialog, [data-close]") && allNews.close());
