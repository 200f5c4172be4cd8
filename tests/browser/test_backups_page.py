from tests.support.data import run, sheets


def test_a_backup_downloaded_on_a_phone_restores(server, phone, tmp_path):
    match = server.new_match()
    sheet = server.score(match, 1, Ann=0, Bob=35, Cy=8)
    phone.page.goto("/backups")
    phone.audit()
    with phone.page.expect_download() as download:
        phone.press("Download a backup", "link")
    assert download.value.suggested_filename.startswith("rummy-referee-")
    assert run("restore", download.value.path(), "--data", tmp_path / "new").exit_code == 0
    assert sheets(tmp_path / "new") == [sheet]
