// A kind of event may have a tiebreak of its own, in data-tiebreak. It goes first in the form's lists
// while that kind is chosen.

function follow({ target: { name, form } }) {
  if (name !== "-kind") return;
  const lists = Array.from(form.querySelectorAll("select[name^='tiebreaks.']"));
  const own = Array.from(form.querySelectorAll("[data-tiebreak]"), (mark) => [mark.dataset.tiebreak, mark.closest("[data-is]").dataset.is]);
  const first = own.filter(([, kind]) => kind === form.elements["-kind"].value).map(([tiebreak]) => tiebreak);
  const others = lists.map((list) => list.value).filter((value) => value && !own.some(([tiebreak]) => tiebreak === value));
  const order = [...first, ...others];
  lists.forEach((list, place) => {
    list.value = order[place] ?? "";
    list.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

document.addEventListener("change", follow);
