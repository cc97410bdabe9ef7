// A table's row at the desk keeps its height when its result arrives, so that the next table's
// buttons do not slide under the finger.

const rows = () => Array.from(document.querySelectorAll(".tables > li"));

function holdHeights() {
  const measured = rows().map((row) => [row, row.getBoundingClientRect().height]);
  for (const [row, height] of measured) row.style.minHeight = `${height}px`;
}

let width = innerWidth;

// A phone's keyboard and toolbar change only the height.
addEventListener("resize", () => {
  if (width === innerWidth) return;
  width = innerWidth;
  for (const row of rows()) row.style.minHeight = "";
  holdHeights();
});

holdHeights();
document.addEventListener("redrawn", holdHeights);
