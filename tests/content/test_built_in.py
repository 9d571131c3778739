import msgspec

from tracker.content.library import built_in
from tracker.model.monster import Monster


def test_an_index_is_made_again_when_its_sources_change(tmp_path, monkeypatch):
    monkeypatch.setattr(built_in, "PACKS", tmp_path)
    (folder := tmp_path / "5e" / "monsters").mkdir(parents=True)

    def index(hp, pack):
        (folder / "a.toml").write_text(f'name = "Newt"\nhp = {hp}')
        (folder.parent / "pack.toml").write_text(pack)
        return built_in.index.__wrapped__("5e", "monsters")

    first, edited = index(3, ""), index(4, "")
    assert msgspec.json.decode(edited.entries["newt"], type=Monster).hp == 4
    repacked = index(4, "initiative-from-dex = true")
    assert len({first.fingerprint, edited.fingerprint, repacked.fingerprint}) == 3
