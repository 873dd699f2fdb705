import hashlib
import os

from gdclips.inputs import files


def test_a_large_file_is_read_again_only_once_it_has_changed(tmp_path, monkeypatch):
    monkeypatch.setenv("GDCLIPS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(files, "_COARSEST_TICK", -60)
    reads, digest = [], files.digest
    monkeypatch.setattr(files, "digest", lambda path: reads.append(path) or digest(path))
    video = tmp_path / "clip.mp4"
    for number, contents in enumerate((b"a" * 2**20, b"b" * 2**20), 1):
        video.write_bytes(contents)
        os.utime(video, (number, number))
        assert files.recalled_digest(video) == files.recalled_digest(video) == hashlib.sha256(contents).hexdigest()
        assert len(reads) == number

    next((tmp_path / "cache" / "digests").iterdir()).write_text('["torn')
    assert files.recalled_digest(video) == hashlib.sha256(contents).hexdigest()


def test_a_file_that_was_written_just_now_is_never_trusted(tmp_path, monkeypatch):
    monkeypatch.setenv("GDCLIPS_CACHE", str(tmp_path / "cache"))
    (tmp_path / "clip.mp4").write_bytes(bytes(2**20))
    files.recalled_digest(tmp_path / "clip.mp4")
    assert not (tmp_path / "cache").exists()


def test_a_folder_is_always_read(tmp_path, monkeypatch):
    monkeypatch.setenv("GDCLIPS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(files, "_COARSEST_TICK", -60)
    monkeypatch.setattr(files, "_LARGE", 0)
    (tmp_path / "clip.frames").mkdir()
    digests = set()
    for contents in "ab":
        (tmp_path / "clip.frames" / "0.png").write_text(contents)
        digests.add(files.recalled_digest(tmp_path / "clip.frames"))
    assert len(digests) == 2
