"""Written videos, decoded again."""

import json
import wave

import av
import numpy as np
import pytest
from PIL import Image

import holdcurve as hc
from holdcurve.playback import scene

from browser import posted_by_page
from support import SUS, TEMPO, python

SMALL = {"size": (320, 180), "fps": 25}


@pytest.mark.parametrize("suffix", ["mp4", "webm", "gif"])
def test_frames_size_and_colours(suffix, tmp_path):
    span = {"size": (640, 360), "fps": 25, "start": 24.2, "end": 25}
    clip = hc.render_video(hc.demo_chart(), tmp_path / f"a.{suffix}", **span)
    with av.open(str(clip.path)) as file:
        codec = file.streams.video[0].codec_context
        decoded = list(file.decode(video=0))
        if suffix != "gif":
            tags = codec.colorspace, codec.color_primaries, codec.color_trc, codec.color_range
            assert (codec.pix_fmt, tags) == ("yuv420p", (1, 1, 1, 1))
    assert [frame.time for frame in decoded] == pytest.approx(np.arange(20) / 25)
    for frame, drawn in zip(decoded, hc.frames(hc.demo_chart(), **span), strict=True):
        rgb = frame.reformat(format="rgb24", src_colorspace="ITU709").to_ndarray().astype(int)
        assert np.abs(rgb - drawn[..., :3]).mean() < 3
    assert clip._repr_html_().count("base64,") == 1


def test_a_saturated_colour_survives_and_the_index_comes_first(tmp_path):
    b = hc.ChartBuilder()
    for _ in range(20):
        b.guide([(0, 0, 12), (40, 0, 12)], "red", "none")
    clip = hc.render_video(b.build(), tmp_path / "a.mp4", start=0, end=0.2, **SMALL)
    with av.open(str(clip.path)) as file:
        y, u, v = (
            np.frombuffer(p, np.uint8).reshape(p.height, -1) for p in next(file.decode()).planes
        )
    luma = 0.2126 + 0.7874 * 107 / 255  # of (255, 107, 107); BT.601 would be 11 steps brighter
    assert [y[100, 160], v[50, 80]] == pytest.approx(
        [16 + 219 * luma, 128 + 224 * (1 - luma) / 1.5748], abs=3
    )
    assert u[50, 80] == pytest.approx(128 + 224 * (107 / 255 - luma) / 1.8556, abs=3)
    content = clip.path.read_bytes()
    assert content.index(b"moov") < content.index(b"mdat")


@pytest.mark.parametrize("offset", [0.3, -0.7])
@pytest.mark.parametrize(("format", "suffix"), [("sus", "mp4"), ("usc", "mp4"), ("sus", "webm")])
def test_a_click_sounds_with_its_note(offset, format, suffix, tmp_path):
    """The note is at 1 s. WAVEOFFSET is when the music starts, and USC's offset is its negative."""
    objects = [
        {"type": "bpm", "beat": 0, "bpm": 120},
        {"type": "single", "beat": 2, "lane": 0, "size": 3},
    ]
    texts = {
        "sus": f"#WAVEOFFSET {offset}\n{TEMPO}#00015: 0016",
        "usc": json.dumps({"usc": {"offset": -offset, "objects": objects}}),
    }
    samples = np.zeros(44100 * 2, "<i2")
    samples[round(44100 * (1 - offset)) :][:40] = 30000
    with wave.open(str(tmp_path / "a.wav"), "wb") as file:
        file.setparams((1, 2, 44100, 0, "NONE", ""))
        file.writeframes(samples.tobytes())
    options = {"audio": tmp_path / "a.wav", "start": 0.2, "end": 2.6, "hit_sounds": False, **SMALL}
    clip = hc.render_video(hc.loads(texts[format]), tmp_path / f"a.{suffix}", **options)
    with av.open(str(clip.path)) as file:
        loudest = max(file.decode(audio=0), key=lambda frame: frame.to_ndarray().max())
        heard = loudest.time + loudest.to_ndarray()[0].argmax() / loudest.sample_rate
    with av.open(str(clip.path)) as file:
        seen = max(file.decode(video=0), key=lambda f: f.to_ndarray()[140:144, 150:170].mean()).time
    assert abs(heard - 0.8) <= 0.01
    assert abs(heard - seen) <= 1 / 25


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("a.mp4", {"size": (321, 180)}, "must be even"),
        ("a.mp4", {"audio": "nowhere.mp3"}, "audio file does not exist: nowhere.mp3"),
        ("a.mp4", {"audio": SUS}, "is not an audio file"),
        ("a.mp4", {"start": 2, "end": 2}, "range is empty"),
        ("a.mp4", {"start": 900}, "range is empty"),
        ("a.mp4", {"end": 9000}, "past the limit"),
        ("a.gif", {"fps": 60}, "at most 50"),
        ("a.avi", {}, "must end in .mp4"),
    ],
)
def test_refusals_come_before_any_work(name, options, words, tmp_path, monkeypatch):
    monkeypatch.setattr(scene.Scene, "moving", None)
    with pytest.raises((OSError, ValueError), match=words):
        hc.render_video(SUS, tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_an_interrupted_run_keeps_the_older_file(tmp_path, monkeypatch):
    def interrupted(self, now):
        if now > 1:
            raise KeyboardInterrupt
        return []

    monkeypatch.setattr(scene.Scene, "moving", interrupted)
    (tmp_path / "a.mp4").write_text("older")
    with pytest.raises(KeyboardInterrupt):
        hc.render_video(SUS, tmp_path / "a.mp4", **SMALL)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["older"]


def test_without_pyav_the_error_gives_the_command():
    script = (
        "import sys, holdcurve as hc; sys.modules['av'] = None; hc.render_video(hc.demo_chart())"
    )
    assert 'pip install ".[video]"' in python(script).stderr


PLAYER = """<!doctype html><body><script>
(async () => {
  const content = await (await fetch("clip")).arrayBuffer();
  const video = document.body.appendChild(document.createElement("video"));
  video.muted = true;
  video.src = URL.createObjectURL(new Blob([content]));
  await video.play();
  await new Promise(ended => video.onended = ended);
  const canvas = new OffscreenCanvas(320, 180).getContext("2d");
  canvas.drawImage(video, 0, 0);
  const sound = await new OfflineAudioContext(2, 1, 48000).decodeAudioData(content);
  return {
    seconds: video.duration,
    size: [video.videoWidth, video.videoHeight],
    corner: [...canvas.getImageData(10, 60, 1, 1).data],
    onset: sound.getChannelData(0).findIndex(sample => Math.abs(sample) > 0.03) / 48000,
  };
})().catch(String).then(result => fetch("result", {method: "POST", body: JSON.stringify(result)}));
</script>"""


@pytest.mark.tools
@pytest.mark.parametrize("to", ["mp4", "webm"])
def test_a_browser_plays_it_to_the_end_with_its_sound(to, tmp_path):
    chart, background = hc.ChartBuilder(60).tap(0.5, 0, 3).build(), Image.new("RGB", (9, 9), "teal")
    hc.render_video(chart, tmp_path / "clip", to=to, start=0, end=1, background=background, **SMALL)
    (tmp_path / "index.html").write_text(PLAYER)
    assert posted_by_page(tmp_path) == {
        "seconds": pytest.approx(1, abs=0.03),
        "size": [320, 180],
        "corner": pytest.approx([0, 128, 128, 255], abs=4),
        "onset": pytest.approx(0.5, abs=1e-3),
    }
