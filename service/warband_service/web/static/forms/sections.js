// Parts of a form that matter only after some choice. Otherwise they are hidden and send nothing.
//
//   <fieldset data-when="-kind" data-is="teams league">   while that radio or select has either value
//   <fieldset data-when="-kind" data-is-not="league">     while it has any other
//   <fieldset data-when="lists">                          while that box is ticked, or field filled

const isChosen = (control) => !control.matches(":disabled, :is([type=radio], [type=checkbox]):not(:checked)");

function applies({ form, dataset: { when, is, isNot } }) {
  const value = Array.from(form.elements).find((control) => control.name === when && isChosen(control))?.value;
  if (isNot !== undefined) return !isNot.split(" ").includes(value);
  return is === undefined ? Boolean(value) : is.split(" ").includes(value);
}

// In the page's order, so that a section may depend on a field in an earlier one.
function showSections() {
  for (const section of document.querySelectorAll("fieldset[data-when]")) {
    section.hidden = section.disabled = !applies(section);
  }
}

for (const type of ["input", "change", "redrawn"]) document.addEventListener(type, showSections);
// A form's fields are put back only after it has said so.
document.addEventListener("reset", () => setTimeout(showSections));
addEventListener("pageshow", showSections);
showSections();
