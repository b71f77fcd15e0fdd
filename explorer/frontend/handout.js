// Runs in an exported lesson, joined to playback.js in place of this import.
import { Playback } from "./playback.js";

/** @type {(selector: string) => HTMLElement[]} */
const all = (selector) => [.../** @type {any} */ (document.querySelectorAll(selector))];
const slides = all(".slide");
const playback = new Playback(all(".transport")[0]);
/** @type {Record<string, number | undefined>} */
const STEPS = { PageDown: 1, ArrowRight: 1, ArrowDown: 1, PageUp: -1, ArrowLeft: -1, ArrowUp: -1 };
let current = 0;

/** @param {number} index */
function show(index) {
  // The slide that is left rests on its answer, which is what prints.
  playback.seek(Infinity);
  current = Math.min(Math.max(index, 0), slides.length - 1);
  for (const slide of slides) slide.classList.toggle("current", slide === slides[current]);
  const { steps, play, scene } = slides[current].dataset;
  playback.attach(slides[current].querySelector("svg"), Number(steps));
  playback.begin(Number(play));
  all("nav output")[0].textContent = `${scene} / ${slides.at(-1)?.dataset.scene}`;
}

/** @param {number} step */
function go(step) {
  show(current + step);
  history.replaceState(null, "", `#${current + 1}`);
}

addEventListener("keydown", (event) => {
  const step = STEPS[event.key];
  const inControl = event.target instanceof Element && event.target.closest(".transport");
  if (step && (!inControl || event.key.startsWith("Page"))) go(step);
  else if (event.key === " " && event.target === document.body) playback.toggle();
  else return;
  event.preventDefault();
});
addEventListener("beforeprint", () => playback.seek(Infinity));
for (const button of all("[data-go]")) button.onclick = () => go(Number(button.dataset.go));

const linked = Number(location.hash.slice(1)) || 1;
for (const index of slides.keys()) show(index);
show(Math.round(linked) - 1);
