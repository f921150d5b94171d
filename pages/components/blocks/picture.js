// Saves the chart on screen as a picture, with its title, selection and source inside it.
const WIDTH = 1200;

function wrapped(text, width) {
  const lines = [""];
  for (const word of text.split(" ")) {
    if (lines.at(-1) && (lines.at(-1) + word).length > width) lines.push("");
    lines[lines.length - 1] += `${word} `;
  }
  return lines;
}

async function save(about, format) {
  const chart = document.querySelector(`.st-key-${about.key} .js-plotly-plot`);
  const layout = JSON.parse(JSON.stringify(chart.layout));
  // A film is saved as the period that it is showing, without its buttons.
  delete layout.updatemenus;
  const slider = chart._fullLayout.sliders?.[0];
  const selection = slider ? `${about.selection} Shown: ${slider.steps[slider.active].label}.` : about.selection;
  const title = wrapped(about.title, 95);
  const captions = [about.note, selection, about.source].flatMap((text) => wrapped(text, 175));
  const heading = 44 + 28 * title.length + 18 * captions.length;
  const height = chart._fullLayout.height + heading + 16;
  layout.title = {
    text: title.join("<br>"),
    subtitle: { text: captions.join("<br>"), font: { size: 13, color: about.soft } },
    font: { family: about.serif, size: 22 },
    x: 24 / WIDTH, xanchor: "left", y: 1 - 34 / height, yanchor: "top",
  };
  const drawn = chart._fullLayout._size;
  layout.margin = { l: drawn.l + 16, r: drawn.r + 16, t: drawn.t + heading, b: layout.margin.b + 16 };
  const size = { width: WIDTH, height, scale: format === "png" ? 2 : 1 };
  await window.Plotly.downloadImage({ data: chart.data, layout }, { format, filename: about.filename, ...size });
}

export default function ({ data, parentElement }) {
  for (const button of parentElement.querySelectorAll("button")) {
    button.onclick = () => save(data, button.value);
  }
}
