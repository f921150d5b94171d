// Steps a chart through its frames.
const AT_ONCE = { mode: "immediate", frame: { duration: 0, redraw: true }, transition: { duration: 0 } };

export default function ({ data, parentElement, setTriggerValue }) {
  const [button, slider] = parentElement.querySelectorAll("button, input");
  const last = data.names.length - 1;

  function move(place) {
    slider.value = place;
    slider.setAttribute("aria-valuetext", data.labels[place]);
  }

  function show(place) {
    move(place);
    const chart = document.querySelector(`.st-key-${data.key} .js-plotly-plot`);
    // Plotly rejects a step that the next one interrupts, which is no error.
    if (chart) window.Plotly.animate(chart, [data.names[place]], AT_ONCE).catch(() => {});
  }

  // The timer is kept on the button, since this function runs again whenever the view changes.
  function halt() {
    clearInterval(button.timer);
    clearTimeout(button.report);
    button.timer = null;
    button.textContent = "Play";
  }

  function stop(wait) {
    halt();
    button.report = setTimeout(() => setTriggerValue("stopped", data.names[slider.valueAsNumber]), wait);
  }

  function play() {
    halt();
    button.textContent = "Pause";
    if (slider.valueAsNumber === last) show(0);
    const step = () => (slider.valueAsNumber < last ? show(slider.valueAsNumber + 1) : stop(0));
    button.timer = setInterval(step, last > 40 ? 450 : 1000);
  }

  halt();
  slider.max = last;
  move(data.names.indexOf(data.at));
  button.onclick = () => (button.timer ? stop(0) : play());
  slider.oninput = () => {
    halt();
    show(slider.valueAsNumber);
  };
  slider.onchange = () => stop(500);
  // A click on the chart is about the period on screen, so playing stops there.
  const clicked = (event) => button.timer && event.target.closest?.(`.st-key-${data.key}`) && stop(0);
  document.addEventListener("click", clicked, true);
  return () => {
    halt();
    document.removeEventListener("click", clicked, true);
  };
}
