import load from "./trace.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const slider = /** @type {HTMLInputElement} */ (document.querySelector("input"));
const status = /** @type {HTMLOutputElement} */ (document.querySelector("output"));
const image = new ImageData(canvas.width, canvas.height);
const threads = Math.max(2, navigator.hardwareConcurrency);
const tracer = await load({ threads: threads - 1 });

function draw() {
  const angle = (slider.valueAsNumber * Math.PI) / 180;
  const position = { x: 6 * Math.sin(angle), y: 2, z: 6 * Math.cos(angle) };
  const start = performance.now();
  const camera = { position, target: { x: 0, y: 0.7, z: 0 }, zoom: 1.5 };
  const stats = tracer.render(image.data, image.width, image.height, camera, threads);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  const time = Math.round(performance.now() - start);
  status.value = `${stats.rays} rays, up to ${stats.deepest} bounces, on ${stats.threads} threads in ${time} ms`;
}

slider.addEventListener("input", draw);
draw();
