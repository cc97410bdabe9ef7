// Offers sorted by their steps. A node has a `step`, and an `offer`, further `choices`, or `whyNot`.

// `held` are the choices that keep their place, whether or not an offer goes their way.
export function sorted(offers, held, depth = 0) {
  const groups = new Map();
  function groupOf(step, key = JSON.stringify([step.label, step.piece])) {
    if (!groups.has(key)) groups.set(key, { step, members: [], kept: [] });
    return groups.get(key);
  }
  for (const each of held) if (each.steps[depth]) groupOf(each.steps[depth]).kept.push(each);
  offers.forEach((offer, index) => {
    // One whose steps are used up, but not told apart, is known by its label.
    const step = offer.steps[depth];
    (step ? groupOf(step) : groupOf({ label: offer.label }, index)).members.push(offer);
  });
  return Array.from(groups.values(), ({ step, members, kept }) => {
    if (!members.length) return { step, whyNot: kept.find((each) => each.detail)?.detail ?? "Not now." };
    if (members.length === 1 && members[0].steps.length <= depth + 1) return { step, offer: members[0] };
    return { step, choices: sorted(members, kept, depth + 1) };
  });
}

// A node, and those after it that leave no choice. A card or a last step is shown even so: a thumb
// that taps it from habit must not find something else there.
export function onwards(node) {
  const [next, another] = node.choices ?? [];
  return next?.choices && !another && !next.step.face ? [node, ...onwards(next)] : [node];
}

export const endOf = (node) => onwards(node).at(-1);
export const choicesAfter = (node) => (endOf(node).choices ?? []).filter((choice) => !choice.whyNot);
