// Long enough for the camera to have stopped gliding.
const SETTLE_MS = 150;

/** Tells Python where the user has left the camera of the three-dimensional chart. */
export default function ({ setStateValue }) {
  const life = new AbortController();
  let timer = 0;

  function keep(plot) {
    // Plotly's public event reports neither a touch nor a release outside the chart.
    const { eye, center, up } = plot._fullLayout.scene._scene.getCamera();
    // Each frame of an animation takes its camera from here.
    return (plot.layout.scene.camera = { eye, center, up });
  }

  function follow(event) {
    const plot = event.target.closest?.(".st-key-space-overlay .js-plotly-plot");
    if (!plot || (event.type === "pointermove" && !event.buttons)) return;
    keep(plot);
    clearTimeout(timer);
    timer = setTimeout(() => plot.isConnected && setStateValue("camera", keep(plot)), SETTLE_MS);
  }

  for (const type of ["pointermove", "touchmove", "wheel"]) {
    document.addEventListener(type, follow, { signal: life.signal, capture: true, passive: true });
  }
  return () => life.abort();
}
