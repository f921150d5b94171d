// Streamlit writes a change of page and its parameters as two entries of the history, so Back would take two
// presses. Here each action of the user makes one entry, and any further change replaces it.
if (!window.oneEntryPerAction) {
  window.oneEntryPerAction = true;
  let acted = false;
  for (const event of ["pointerdown", "click", "keydown", "input"]) {
    addEventListener(event, () => (acted = true), true);
  }
  const push = history.pushState.bind(history);
  history.pushState = (...entry) => {
    (acted ? push : history.replaceState.bind(history))(...entry);
    acted = false;
  };
  // Next and Back stand under a step's chart, and the new step is read from the top.
  addEventListener("click", ({ target }) => {
    if (target.closest(".st-key-steps button")) document.querySelector("[data-testid=stMain]").scrollTo(0, 0);
  });
}
