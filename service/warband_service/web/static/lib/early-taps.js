// A page can be seen before its modules have come. A button pressed until then is pressed once they
// have run, instead of doing nothing or loading the page again. It is no module, so as to come first.
{
  let pressed = null;
  const hold = (event) => {
    const button = event.target.closest?.("button");
    if (!button) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    pressed = button;
  };
  addEventListener("click", hold, true);
  addEventListener("DOMContentLoaded", () => {
    removeEventListener("click", hold, true);
    pressed?.click();
  });
}
