"""Every address: its methods, its path, and its view as `module.function`.

A view's module is imported by the first request that needs it, so the app starts quickly.
"""

from itertools import groupby
from typing import Any, get_args

from flask import Flask, request

from referee.rules.model.question import Question
from referee.web.first_use import on_first_use

# Open to devices that have not joined.
PUBLIC = (
    ("GET", "/static/<version>/<path:filename>", "assets.static"),
    ("GET", "/favicon.ico", "assets.favicon"),
    ("GET", "/healthz", "home.healthz"),
    ("GET POST", "/join", "invite.join"),
    ("GET", "/watch/<token>", "watch.watch"),
    ("GET", "/watch/<token>/live", "watch.live"),
    ("GET", "/watch/<token>/screen", "watch.screen"),
    ("GET", "/watch/<token>/screen/live", "watch.screen_live"),
)
PAGES = (
    ("GET", "/", "home.home"),
    ("GET", "/live", "home.live"),
    ("GET", "/matches/new", "new_match.form"),
    ("POST", "/matches/new", "new_match.start"),
    ("POST", "/matches/<match_id>/rematch", "new_match.play_again"),
    ("GET", "/matches/new/pack", "new_match.pack"),
    ("GET", "/matches/new/elsewhere", "new_match.elsewhere"),
    ("GET", "/matches/<match_id>", "table.table"),
    ("GET", "/matches/<match_id>/live", "table.live"),
    ("GET", "/matches/<match_id>/screen", "table.screen"),
    ("GET", "/matches/<match_id>/screen/live", "table.screen_live"),
    ("GET", "/matches/<match_id>/more", "manage.more"),
    ("POST", "/matches/<match_id>/more", "manage.record"),
    ("GET", "/matches/<match_id>/log", "manage.log"),
    ("POST", "/matches/<match_id>/log", "manage.undo"),
    ("GET", "/matches/<match_id>/log/live", "manage.log_live"),
    ("POST", "/matches/<match_id>/delete", "manage.delete"),
    ("POST", "/matches/<match_id>/restore", "manage.restore"),
    ("GET", "/referee", "referee.screen"),
    ("GET", "/referee/choose", "referee.choose"),
    ("GET", "/referee/rules", "referee.rules"),
    ("GET", "/matches/<match_id>/referee/live", "referee.live"),
    ("POST", "/referee/cards", "referee.cards"),
    ("POST", "/referee/verdict/<question>", "referee.verdict"),
    ("POST", "/referee/auto-plan", "referee.auto_plan"),
    ("GET", "/practice", "practice.lobby"),
    ("POST", "/practice", "practice.deal"),
    ("POST", "/practice/lesson", "practice.lesson"),
    ("GET", "/practice/studies", "practice_studies.listing"),
    ("GET", "/practice/studies/<number>", "practice_studies.table"),
    ("POST", "/practice/studies/<number>/move", "practice_studies.move"),
    ("GET", "/practice/<practice_id>", "practice.table"),
    ("GET", "/practice/<practice_id>/now", "practice.now"),
    ("POST", "/practice/<practice_id>/move", "practice.move"),
    ("GET", "/practice/<practice_id>/hint", "practice.hint"),
    ("POST", "/practice/<practice_id>/group", "practice.group"),
    ("GET", "/practice/<practice_id>/plan", "practice.plan"),
    ("GET", "/practice/<practice_id>/<any(ledger, help):name>", "practice.panel"),
    ("POST", "/practice/<practice_id>/again", "practice.again"),
    ("GET", "/rules", "rule_book.games"),
    ("GET", "/rules/<profile_id>", "rule_book.book"),
    ("GET", "/matches/<match_id>/rules", "rule_book.match_book"),
    ("GET", "/rules/<profile_id>/score-sheet", "rule_book.score_sheet"),
    ("GET", "/matches/<match_id>/rules/score-sheet", "rule_book.match_score_sheet"),
    ("POST", "/matches/<match_id>/rules/keep", "rule_book.keep"),
    ("POST", "/matches/<match_id>/rules/unkeep", "rule_book.unkeep"),
    ("GET", "/rules/<profile_id>/download", "rule_book.download"),
    ("GET POST", "/rules/upload", "rule_book.upload"),
    ("GET", "/rules/new", "rules_editor.new"),
    ("POST", "/rules/new", "rules_editor.create"),
    ("GET", "/rules/<profile_id>/edit", "rules_editor.edit"),
    ("POST", "/rules/<profile_id>/edit", "rules_editor.save"),
    ("POST", "/rules/<profile_id>/delete", "rules_editor.delete"),
    ("GET", "/invite", "invite.invite"),
    ("GET", "/matches/<match_id>/invite", "invite.invite"),
    ("POST", "/invite/code", "invite.new_code"),
    ("POST", "/matches/<match_id>/watch-link", "invite.watch_link"),
    ("GET", "/backups", "backups.page"),
    ("GET", "/backups/download", "backups.download"),
    ("GET", "/backups/<name>", "backups.automatic"),
    ("GET", "/history", "history.matches"),
    ("GET", "/history/deleted", "history.deleted"),
    ("GET", "/leaderboard", "seasons.leaderboard"),
    ("GET", "/leaderboard/screen", "seasons.screen"),
    ("GET", "/leaderboard/live/<any(tonight, screen):view>", "seasons.live"),
    ("GET", "/leaderboard/live/<any(tonight, screen):view>/<profile>", "seasons.live"),
    ("GET", "/records", "seasons.records"),
    ("GET", "/matches/<match_id>/print", "history.printed"),
    ("POST", "/matches/<match_id>/about", "history.describe"),
    ("GET", "/players", "players.everyone"),
    ("GET", "/players/<int:player_id>", "players.player"),
    ("GET", "/players/<int:player_id>/edit", "players.edit"),
    ("POST", "/players/<int:player_id>/rename", "players.rename"),
    ("POST", "/players/<int:player_id>/merge", "players.merge"),
    ("POST", "/players/<int:player_id>/unmerge", "players.unmerge"),
    ("POST", "/players/<int:player_id>/remove", "players.remove"),
    ("POST", "/players/<int:player_id>/retire", "players.retire"),
    ("GET", "/import", "imports.choose"),
    ("POST", "/import", "imports.upload"),
    ("GET", "/import/<job_id>", "imports.show"),
    ("GET", "/import/<job_id>/progress", "imports.progress"),
    ("POST", "/import/<job_id>/answer", "imports.answer"),
    ("POST", "/import/<job_id>/confirm", "imports.confirm"),
    ("GET", "/export", "exports.choose"),
    ("GET", "/export/history.<any(csv, xlsx, json):form>", "exports.everything"),
    ("GET", "/matches/<match_id>/sheet.<any(csv, xlsx):form>", "exports.one_match"),
)
API = (
    ("GET", "/openapi.json", "description.openapi"),
    ("POST", f"/rulings/<any({', '.join(get_args(Question))}):question>", "rulings.rule"),
    ("GET", "/profiles", "profiles.list_profiles"),
    ("POST", "/profiles", "profiles.post_profile"),
    ("GET", "/profiles/<profile_id>", "profiles.get_profile"),
    ("PUT", "/profiles/<profile_id>", "profiles.put_profile"),
    ("PATCH", "/profiles/<profile_id>", "profiles.patch_profile"),
    ("DELETE", "/profiles/<profile_id>", "profiles.remove_profile"),
    ("GET", "/matches", "matches.list_matches"),
    ("POST", "/matches", "matches.create_match"),
    ("GET", "/matches/<match_id>", "matches.get_match"),
    ("DELETE", "/matches/<match_id>", "matches.delete_match"),
    ("POST", "/matches/<match_id>/restore", "matches.restore_match"),
    ("GET", "/matches/<match_id>/entries", "matches.list_entries"),
    ("POST", "/matches/<match_id>/entries", "matches.create_entry"),
    ("POST", "/practice", "practice.create_practice"),
    ("GET", "/practice/<practice_id>", "practice.get_practice"),
    ("POST", "/practice/<practice_id>/moves", "practice.create_move"),
    ("POST", "/practice/<practice_id>/restart", "practice.restart"),
    ("GET", "/practice/<practice_id>/hint", "practice.get_hint"),
    ("GET", "/practice/<practice_id>/record", "practice.get_record"),
    ("GET", "/studies", "studies.list_studies"),
    ("POST", "/studies/<number>/moves", "studies.play_moves"),
    ("POST", "/studies/<number>/hint", "studies.give_hint"),
)
API_ROOT = "/api/v1"
PUBLIC_VIEWS = {view for _, _, view in PUBLIC}


def install(app: Flask) -> None:
    """Werkzeug's rules are slow to make, so neighbouring lines with one path share a rule.

    It has the first line's view as its name. The guard goes by that name, so no rule spans tables.
    """
    tables = (("pages", "", PUBLIC), ("pages", "", PAGES), ("api", API_ROOT, API))
    views = {
        (method, root + path): on_first_use(f"web.{package}.{view}")
        for package, root, routes in tables
        for methods, path, view in routes
        for method in methods.split()
    }

    def answer(**parts: Any) -> Any:
        method = "GET" if request.method == "HEAD" else request.method
        return views[method, str(request.url_rule)](**parts)

    for _, root, routes in tables:
        for path, lines in groupby(routes, key=lambda line: line[1]):
            methods, _paths, names = zip(*lines, strict=True)
            app.add_url_rule(root + path, names[0], answer, methods=" ".join(methods).split())
