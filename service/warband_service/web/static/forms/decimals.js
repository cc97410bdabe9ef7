// Fields with data-decimal take 7.5 and 7,5 alike. A browser's own number field may drop the comma,
// and so read 75.

// Gives NaN for what is no number, and for 1,000, which is one to some and a thousand to others.
export function decimalOf(typed) {
  const text = typed.normalize("NFKC").trim().replace("−", "-");
  const plain = /^[-+]?(\d+[.,]?\d*|[.,]\d+)$/.test(text) && !/^[-+]?[1-9]\d{0,2},\d{3}$/.test(text);
  return plain ? Number(text.replace(",", ".")) : NaN;
}

export const notANumber = (typed) => `“${typed.trim()}” cannot be read as a number. Write it like 7, 7.5 or 1000.`;

function check(field) {
  const unreadable = field.value.trim() && Number.isNaN(decimalOf(field.value));
  // The host would name the limit in its own unit, which is not that of a field with data-times.
  const { atLeast, atMost } = field.dataset;
  const tooMuch = decimalOf(field.value) > Number(atMost) ? `Write ${atMost} or less.` : "";
  const tooLittle = decimalOf(field.value) < Number(atLeast) ? `Write ${atLeast} or more.` : "";
  field.setCustomValidity(unreadable ? notANumber(field.value) : tooMuch || tooLittle);
}

document.addEventListener("input", ({ target }) => target.matches("[data-decimal]") && check(target));
document.addEventListener("reset", ({ target }) => {
  target.querySelectorAll("[data-decimal]").forEach((field) => field.setCustomValidity(""));
});
