"""Music and hit sounds, decoded again from the written files."""

import io
import itertools
import shutil
import tracemalloc
import wave
import zipfile
from concurrent.futures import ThreadPoolExecutor

import av
import numpy as np
import pytest

import holdcurve as hc
from holdcurve.cli import main
from holdcurve.options import VideoOptions
from holdcurve.output.beside import OwnFile
from holdcurve.output.soundtrack import Soundtrack

from support import TEMPO, link

RATE = 48000
TINY = {"size": (32, 18), "fps": 5}
both_containers = pytest.mark.parametrize("to", ["mp4", "webm"])


def wav(samples, rate=44100):
    with wave.open(file := io.BytesIO(), "wb") as writer:
        writer.setparams((2, 2, rate, 0, "NONE", ""))
        writer.writeframes(np.repeat(32767 * np.asarray(samples), 2).astype("<i2").tobytes())
    return file.getvalue()


def tone(seconds, hertz=440, level=0.5):
    return level * np.sin(2 * np.pi * hertz * np.arange(round(44100 * seconds)) / 44100)


def encoded(samples, format, codec):
    with av.open(file := io.BytesIO(), "w", format) as output:
        stream = output.add_stream(codec, RATE)
        for frame in av.open(io.BytesIO(wav(samples))).decode():
            output.mux(stream.encode(frame))
        output.mux(stream.encode(None))
    return file.getvalue()


def heard(path):
    """The left channel, whose sample 0 plays with the first frame."""
    with av.open(str(path.path if isinstance(path, hc.Clip) else path)) as file:
        frames = list(file.decode())
    sound = [frame for frame in frames if isinstance(frame, av.AudioFrame)]
    shown = next(frame for frame in frames if isinstance(frame, av.VideoFrame))
    assert sound[0].time == pytest.approx(shown.time, abs=1e-3)
    return np.concatenate([frame.to_ndarray()[0] for frame in sound])


def onsets(samples):
    """The seconds at which sounds begin that follow a silence."""
    loud = np.flatnonzero(np.abs(samples) > 0.03)
    return loud[np.diff(loud, prepend=-RATE) > 0.05 * RATE] / RATE


def pitch(samples):
    spectrum = np.abs(np.fft.rfft(samples * np.hanning(len(samples))))
    return spectrum.argmax() * RATE / len(samples)


def one_of_each():
    builder = hc.ChartBuilder(100).tempo(2, 75).tempo(4, 137)
    builder.tap(0, 0, 3).tap(1, 0, 3, critical=True).tap(2, 0, 3, direction="up")
    builder.tap(3, 0, 3, "trace").tap(4, 0, 3, "tick").tap(4.5, 0, 3, "damage").tap(5.37, 0, 3)
    return builder.build(), np.array([0, 0.6, 1.2, 2, 2.8, 2.8 + 1.37 * 60 / 137])


@both_containers
@pytest.mark.parametrize(
    "options",
    [{}, {"start": -0.3337, "fps": 29.97}, {"rate": 0.5}, {"rate": 2}]
    + [{"audio": wav(np.zeros(9999)), "audio_offset": offset} for offset in (-2.2222, 0.77)],
    ids=lambda options: " ".join(options),
)
def test_each_hit_sound_starts_within_a_millisecond_of_its_note(to, options):
    chart, seconds = one_of_each()
    clip = hc.render_video(chart, to=to, **(TINY | options))
    expected = (seconds - clip.start) / options.get("rate", 1)
    np.testing.assert_allclose(onsets(heard(clip)), expected, atol=1e-3, rtol=0)


def test_each_kind_has_a_sound_of_its_own():
    chart, seconds = one_of_each()
    samples = heard(hc.render_video(chart, start=0, **TINY))
    sounds = [samples[round(second * RATE) :][:8192] for second in seconds]
    spectra = [np.abs(np.fft.rfft(sound)) for sound in sounds]
    likeness = np.corrcoef(spectra)
    assert likeness[0, 5] > 0.98  # the two taps
    assert max(likeness[pair] for pair in itertools.combinations(range(5), 2)) < 0.6


def test_notes_of_one_kind_on_one_instant_sound_once():
    one, many = hc.ChartBuilder().tap(1, 0, 1), hc.ChartBuilder()
    for lane in range(12):
        many.tap(1, lane, lane + 1)
    a, b = (heard(hc.render_video(builder.build(), **TINY)) for builder in (one, many))
    assert np.array_equal(a, b)


def test_a_held_slide_hums_and_ticks_on_its_steps():
    builder = hc.ChartBuilder(30).slide([(1, 0, 3), (2, 0, 3)])
    chart = builder.slide([(2.5, 0, 3), (3, 0, 3)], "damage").build()
    samples = heard(hc.render_video(chart, start=0, **TINY))
    level = {at: samples[round(at * RATE) :][:4800].std() for at in (1.5, 2.7, 3.6, 4.5, 5.5)}
    assert 0.003 < min(level[2.7], level[3.6]) <= max(level[2.7], level[3.6]) < 0.02
    assert max(level[1.5], level[4.5], level[5.5]) < 1e-4
    np.testing.assert_allclose(onsets(samples), chart.judgements().seconds, atol=1e-3)


@both_containers
def test_nothing_clips_under_a_storm_of_notes_and_music_at_full_scale(to):
    builder = hc.ChartBuilder(60)
    for beat in np.arange(0.5, 1.5, 0.004):
        builder.tap(beat, 0, 1).tap(beat, 1, 2, critical=True).tap(beat, 2, 3, direction="up")
    music = wav(np.sign(tone(2, 110)))
    samples = heard(hc.render_video(builder.build(), to=to, audio=music, start=0, end=2, **TINY))
    assert 0.5 < np.abs(samples).max() < 1


@both_containers
def test_nothing_clips_on_the_densest_real_chart(to, outside_data):
    chart = hc.load(outside_data / "charts/sekai/guides.sus")
    seconds = chart.judgements().seconds
    densest = seconds[(seconds.searchsorted(seconds + 1) - np.arange(len(seconds))).argmax()]
    span = {"start": densest - 1, "end": densest + 3, "audio_offset": densest - 1}
    clip = hc.render_video(chart, to=to, audio=wav(tone(4, level=1)), **span, **TINY)
    assert 0.5 < np.abs(heard(clip)).max() < 1


@pytest.mark.parametrize("rate", [0.25, 0.5, 0.8, 2])
def test_slowed_music_keeps_its_pitch_and_its_place(rate):
    music = wav(np.concatenate([np.zeros(44100), tone(1), np.zeros(44100)]))
    options = {"audio": music, "audio_offset": 0.5, "start": 1, "end": 3, "hit_sounds": False}
    clip = hc.render_video(hc.demo_chart(), rate=rate, **options, **TINY)
    samples = heard(clip)
    loud = np.flatnonzero(np.abs(samples) > 0.1)
    assert clip.frames == np.ceil(10 / rate)
    assert pitch(samples) == pytest.approx(440, abs=3)
    assert loud[[0, -1]] / RATE * rate == pytest.approx([0.5, 1.5], abs=0.03)


def test_the_usual_span_has_a_lead_in_and_all_of_the_music():
    def span(chart, **options):
        clip = hc.render_video(chart, **TINY, **options)
        return pytest.approx((clip.start, clip.start + clip.frames / 5), abs=0.2)

    early, late = (hc.ChartBuilder(60).tap(beat, 0, 3).build() for beat in (0, 600))
    assert (span(early), span(late)) == ((-1.5, 1.5), (598.5, 601.5))
    assert span(early, note_speed=1) == (-4, 1.5)
    assert span(late, end=2) == (0, 2)
    assert span(early, audio=wav(tone(9)), audio_offset=-4) == (-4, 5)
    assert span(early, audio=wav(tone(9)), start=1) == (1, 9)


@pytest.fixture
def song(tmp_path):
    """A folder with a chart that names some music."""

    def write(name):
        (tmp_path / "song").mkdir(exist_ok=True)
        (path := tmp_path / "song/a.sus").write_text(f'#WAVE "{name}"\n{TEMPO}#00012: 13', "utf-8")
        return path

    return write


@pytest.mark.parametrize(
    ("format", "codec"),
    [("wav", "pcm_s16le"), ("mp3", "mp3"), ("ogg", "libopus"), ("flac", "flac"), ("ipod", "aac")],
)
def test_a_chart_plays_the_music_that_it_names(format, codec, song):
    (path := song(r"C:\Users\me\曲.bin")).with_name("曲.bin").write_bytes(
        encoded(np.append(np.zeros(22050), tone(2)), format, codec)
    )
    clip = hc.render_video(path, hit_sounds=False, **TINY)
    assert (clip.start, clip.frames) == (-1.5, pytest.approx(20, abs=1))
    assert pitch(heard(clip)) == pytest.approx(440, abs=1)
    assert onsets(heard(clip)) == pytest.approx([2], abs=2e-3)
    silent = hc.render_video(path, audio=False, hit_sounds=False, **TINY)
    with av.open(str(silent.path)) as file:
        assert not file.streams.audio


def test_tags_in_any_code_page_and_a_cut_end_do_no_harm(song):
    title = "青い坂道".encode("cp932")
    tag = b"INFOINAM" + len(title).to_bytes(4, "little") + title
    plain = wav(tone(1))
    tagged = plain[:36] + b"LIST" + len(tag).to_bytes(4, "little") + tag + plain[36:]
    for content in (tagged, encoded(tone(1), "mp3", "mp3")[:-77]):
        (path := song("a.wav")).with_name("a.wav").write_bytes(content)
        assert pitch(heard(hc.render_video(path, **TINY))) == pytest.approx(440, abs=1)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("gone.wav", "there is no such file"),
        ("../secret.wav", "outside the chart's folder"),
        pytest.param("link.wav", "outside the chart's folder", marks=pytest.mark.posix),
        ("{folder}/secret.wav", "there is no such file"),
        ("https://example.invalid/a.mp3", "there is no such file"),
        ("list.m3u8", "is not WAV, MP3"),
        ("list.ffconcat", "is not WAV, MP3"),
        ("sound.mka", "is not WAV, MP3"),
        ("slow.wav", "only 10 samples a second"),
        ("a.sus", "is not WAV, MP3"),
    ],
)
def test_a_strangers_music_is_a_plain_file_in_the_folder_or_a_warning(name, words, song, tmp_path):
    folder = (path := song(name.format(folder=tmp_path))).parent
    (secret := tmp_path / "secret.wav").write_bytes(wav(tone(1)))
    link(folder / "link.wav", secret)
    playlist = f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{secret}\n#EXT-X-ENDLIST\n"
    (folder / "list.m3u8").write_text(playlist)
    (folder / "list.ffconcat").write_text("ffconcat version 1.0\nfile link.wav\n")
    (folder / "sound.mka").write_bytes(encoded(tone(1), "matroska", "flac"))
    (folder / "slow.wav").write_bytes(wav(tone(0.01), 10))
    with pytest.warns(hc.PictureWarning, match=f"music.* is not played: .*{words}"):
        clip = hc.render_video(path, **TINY)
    assert onsets(heard(clip)) == pytest.approx([1.5], abs=1e-3)
    assert np.abs(heard(clip)[2 * RATE :]).max() < 1e-3


def test_music_that_breaks_off_is_a_warning_if_named_and_an_error_if_given(song, tmp_path):
    content = bytearray(encoded(tone(6), "ipod", "aac"))
    content[len(content) // 4 : len(content) // 2] = b"\xff" * (
        len(content) // 2 - len(content) // 4
    )
    (music := (path := song("a.m4a")).with_name("a.m4a")).write_bytes(content)
    for span in ({}, {"end": 6}):
        with pytest.warns(hc.PictureWarning, match=r"a\.m4a is damaged"):
            hc.render_video(path, **span, **TINY)
        with pytest.raises(ValueError, match=r"a\.m4a is damaged"):
            hc.render_video(path, tmp_path / "a.mp4", audio=music, **span, **TINY)
    assert not (tmp_path / "a.mp4").exists()


def test_a_collection_plays_its_own_music(tmp_path):
    level = '{"name": "a", "data": {"url": "/data"}, "bgm": {"url": "/bgm"}}'
    values = '[{"name": "#BEAT", "value": 0}, {"name": "#BPM", "value": 60}]'
    with zipfile.ZipFile(path := tmp_path / "a.scp", "w") as archive:
        archive.writestr("sonolus/levels/list", f'{{"items": [{level}]}}')
        archive.writestr(
            "data", f'{{"entities": [{{"archetype": "#BPM_CHANGE", "data": {values}}}]}}'
        )
        archive.writestr("bgm", wav(tone(1, 660)))
    assert pitch(heard(hc.render_video(path, **TINY))) == pytest.approx(660, abs=1)


def test_a_folder_of_samples_replaces_those_that_it_has(tmp_path):
    (tmp_path / "Tap.WAV").write_bytes(wav(tone(0.2, 300), 44100))
    (tmp_path / "notes.txt").write_text("")
    chart, seconds = one_of_each()
    own, usual = (
        heard(hc.render_video(chart, hit_sounds=s, start=0, **TINY)) for s in (tmp_path, True)
    )
    assert pitch(own[: RATE // 5]) == pytest.approx(300, abs=5)
    assert pitch(own[RATE // 2 : RATE]) == pitch(usual[RATE // 2 : RATE])
    np.testing.assert_allclose(onsets(own), seconds, atol=1e-3)


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"click.wav": b""}, "has no hit sound named tap, critical"),
        ({"tap.wav": b"", "tap.ogg": b""}, "two hit sounds have one name"),
        ({"tap.wav": b"words"}, "tap.wav is not an audio file"),
        ({"hold.wav": wav(np.zeros(90_000), 8000)}, "hold.wav lasts more than 10 s"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_samples_are_named(files, words, tmp_path):
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match=words):
        hc.render_video(hc.demo_chart(), hit_sounds=tmp_path, **TINY)


def test_a_batch_carries_music_and_samples_and_notices_when_they_change(song, tmp_path):
    music = song("a.wav").with_name("a.wav")
    (samples := tmp_path / "samples").mkdir()
    options = {"to": "webm", "hit_sounds": samples, **TINY}
    with ThreadPoolExecutor(1) as pool:
        for hertz, of_tap, status in (
            (500, 900, "rendered"),
            (500, 900, "skipped"),
            (700, 900, "rendered"),
            (700, 1200, "rendered"),
        ):
            music.write_bytes(wav(tone(2, hertz, 0.1)))
            (samples / "tap.wav").write_bytes(wav(tone(0.3, of_tap)))
            (result,) = hc.render_batch(music.parent, tmp_path / "out", pool, **options).results
            sound = heard(result.output)[RATE * 3 // 2 :]
            assert result.status == status
            assert (pitch(sound[RATE:]), pitch(sound[:9600])) == pytest.approx(
                (hertz, of_tap), abs=5
            )


def test_the_commands_flags(song, tmp_path, monkeypatch):
    song("a.wav").with_name("a.wav").write_bytes(wav(tone(1)))
    monkeypatch.chdir(tmp_path)
    shutil.copy("song/a.wav", "tap.wav")
    usual = "video song/a.sus -o a.mp4 --size 32x18 --fps 5 --start -1 --end 3 --no-hud "
    for flags, expected in (
        ("--no-hit-sounds --audio-offset 1", [2]),
        ("--no-audio --rate 0.5", [2]),
        ("--hit-sounds . --audio-offset 1.5 --no-background", [1, 2.5]),
    ):
        assert main((usual + flags).split()) == 0
        assert onsets(heard("a.mp4")) == pytest.approx(expected, abs=2e-3)


def test_memory_is_flat_however_long_the_music_that_is_skipped_or_played(tmp_path):
    (tmp_path / "a.wav").write_bytes(wav(np.zeros(8000 * 240), 8000))
    chart = hc.ChartBuilder(60).slide([(0, 0, 3), (240, 0, 3)]).build()
    track = Soundtrack(chart, VideoOptions(audio=tmp_path / "a.wav", rate=0.5), OwnFile())
    tracemalloc.start()
    count = sum(block.shape[1] for block in track.blocks(200, 60))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (count, peak < 3e6) == (60 * RATE, True)  # a minute is 23 MB


def test_millions_of_steps_in_a_slide_do_not_stop_a_video(monkeypatch):
    chart = hc.ChartBuilder(6e4).slide([(0, 0, 3), (2000, 0, 3)]).build()
    assert np.abs(heard(hc.render_video(chart, **TINY))).max() < 1
    monkeypatch.setattr("holdcurve.limits.MAX_JUDGEMENTS", 1000)
    with pytest.warns(hc.PictureWarning, match="combo is too high"):
        assert onsets(heard(hc.render_video(chart, start=0, **TINY))) == pytest.approx(
            [0, 2], abs=1e-3
        )
