// Draws the figure that Python holds, and reports clicks on its points. See chart.py, which puts plotly.js first.

function render({ model, el }) {
  const Plotly = module.exports;
  const plot = el.appendChild(document.createElement("div"));
  const picture = { filename: model.get("file_name"), scale: 2 };
  const config = {
    displaylogo: false,
    typesetMath: false,
    toImageButtonOptions: picture,
    modeBarButtons: [["toImage", "zoom2d", "pan2d", "resetScale2d"]],
  };
  const draw = () => Plotly.react(plot, { data: [], ...JSON.parse(model.get("drawn")), config });
  const resizing = new ResizeObserver(() => el.offsetWidth && Plotly.Plots.resize(plot));

  el.classList.add("hg-chart", "mathjax_ignore", "tex2jax_ignore");
  el.addEventListener("hg-picture", () => Plotly.downloadImage(plot, { ...picture, width: el.offsetWidth, height: el.offsetHeight }));
  draw().then(() => {
    plot.on("plotly_click", ({ points: [point] }) => model.send({ trace: point.curveNumber, point: point.pointNumber }));
    resizing.observe(el);
  });
  model.on("change:drawn", draw);
  return () => {
    resizing.disconnect();
    Plotly.purge(plot);
  };
}

export default { render };
