"""What a picture at the size limit costs: `python benchmarks/picture_limit.py`.

Each must be read rightly or refused within both limits. Times are CPU seconds of the whole command, and memory is its
peak; Windows gives neither.
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from PIL import Image, ImageCms, ImageDraw, ImageFont

MOST_SECONDS, MOST_MEGABYTES = 2, 400
SIZE = (7300, 5470)
SMALL = Path(__file__).parents[1] / "tests/bot/inputs/pictures/quordle-light.png"
ROWS = "crane:ygbbb,bbggb,bbbbg,bbbby moist:bbgbb,bbbbg,ggbgb,bbbyb"


def tiled(tile: Image.Image, size: tuple[int, int]) -> Image.Image:
    page = Image.new(tile.mode, size)
    for left in range(0, size[0], tile.width):
        for top in range(0, size[1], tile.height):
            page.paste(tile, (left, top))
    return page


def draw(folder: Path) -> None:
    boards = Image.new("RGB", SIZE, "white")
    with Image.open(SMALL) as small:
        boards.paste(small.resize((small.width * 4, small.height * 4)), (500, 500))
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    boards.save(folder / "boards.png", compress_level=1)
    boards.save(folder / "boards.jpg")
    boards.save(folder / "boards-progressive.jpg", progressive=True, subsampling=0)
    boards.convert("RGBA").save(folder / "boards-alpha-profile.png", compress_level=1, icc_profile=profile)
    line = Image.new("L", (730, 40), "white")
    ImageDraw.Draw(line).text((0, 0), "The quick brown fox jumps over the lazy dog", 0, ImageFont.load_default(32))
    tiled(line, SIZE).save(folder / "writing.png", compress_level=1)
    dot = Image.new("L", (60, 60), "white")
    ImageDraw.Draw(dot).text((15, 5), "E", 0, ImageFont.load_default(40))
    tiled(dot, SIZE).save(folder / "letters.png", compress_level=1)
    tiled(dot, (3300, 3000)).save(folder / "letters-not-halved.png", compress_level=1)
    tiled(Image.effect_noise((512, 512), 40), SIZE).save(folder / "noise.jpg", quality=50)


def cost(path: Path) -> tuple[str, float, float]:
    command = [sys.executable, "-m", "autordle.bot", "assist", "quordle", "--image", str(path)]
    with subprocess.Popen([*command, "--json"], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as run:
        said = run.stderr.read() if run.stderr else ""
        _, status, used = os.wait4(run.pid, 0)
    result = "read" if ROWS in said else "refused" if os.waitstatus_to_exitcode(status) == 2 else "wrong"
    return result, used.ru_utime + used.ru_stime, used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def main() -> None:
    failed = False
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as folder:
        os.environ["AUTORDLE_HOME"] = home
        Path(home, "config.yaml").write_text("solver: {strategy: attempter}\n", encoding="utf-8")
        with ProcessPoolExecutor(1) as pool:  # A command's peak memory starts from that of this process.
            pool.submit(draw, Path(folder)).result()
        cost(SMALL)  # Fills the caches.
        _, least, memory = cost(SMALL)
        print(f"A small picture: {least:.1f} s, {memory:.0f} MB")
        for path in sorted(Path(folder).iterdir()):
            result, seconds, memory = cost(path)
            print(f"{path.name}: {result} in {seconds:.1f} s, {seconds / least:.1f} times as long, {memory:.0f} MB")
            expected = "read" if path.name.startswith("boards") else "refused"
            failed |= result != expected or seconds > MOST_SECONDS or memory > MOST_MEGABYTES
    sys.exit(failed)


if __name__ == "__main__":
    main()
