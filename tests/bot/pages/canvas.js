// A word game of which the markup tells nothing.
const ANSWER = "metal";
const [ROWS, PITCH, SIZE] = [6, 54, 48];
const FILLS = { g: "#4c9150", y: "#b79c36", b: "#3b3d42" };
const canvas = document.querySelector("canvas");
const pen = canvas.getContext("2d");
const guesses = [];
let draft = "";

function coloursOf(word) {
  const spare = [...ANSWER].filter((letter, place) => letter !== word[place]);
  return [...word].map((letter, place) => {
    if (letter === ANSWER[place]) return "g";
    return spare.includes(letter) && spare.splice(spare.indexOf(letter), 1) ? "y" : "b";
  });
}

function draw() {
  [canvas.width, canvas.height] = [canvas.clientWidth * devicePixelRatio, canvas.clientHeight * devicePixelRatio];
  pen.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(pen, { font: "bold 26px sans-serif", textAlign: "center", textBaseline: "middle" });
  Object.assign(pen, { strokeStyle: "#55585f", lineWidth: 2 });
  for (let row = 0; row < ROWS; row++) {
    const word = guesses[row] ?? (row === guesses.length ? draft : "");
    for (let place = 0; place < 5; place++) {
      const [x, y] = [8 + place * PITCH, 8 + row * PITCH];
      if (guesses[row]) {
        pen.fillStyle = FILLS[coloursOf(word)[place]];
        pen.fillRect(x, y, SIZE, SIZE);
      } else {
        pen.strokeRect(x + 1, y + 1, SIZE - 2, SIZE - 2);
      }
      pen.fillStyle = "#f4f4f4";
      pen.fillText((word[place] ?? "").toUpperCase(), x + SIZE / 2, y + SIZE / 2 + 1);
    }
  }
}

addEventListener("keydown", ({ key }) => {
  if (guesses.includes(ANSWER) || guesses.length === ROWS) return;
  if (key === "Enter") {
    if (draft.length === 5) [guesses[guesses.length], draft] = [draft, ""];
  } else if (key === "Backspace") {
    draft = draft.slice(0, -1);
  } else if (/^[a-z]$/i.test(key)) {
    draft = (draft + key.toLowerCase()).slice(0, 5);
  }
  draw();
});
draw();
