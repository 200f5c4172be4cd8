"""Bringing a file in: choose it, answer its questions, look at the preview, confirm."""

from dataclasses import replace
from typing import Any, get_args

from flask import Response, flash, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from referee.errors import RefereeError
from referee.exchange.limits import MEGABYTE, MOST_BYTES
from referee.exchange.pad import DateOrder, LastRow, ReadChoices, Scores, Way
from referee.services.import_jobs import ImportJob, find_job, new_job
from referee.store.profiles import all_profiles
from referee.web.host import LARGEST_UPLOAD, host

_ANSWERS = {
    "scores": get_args(Scores),
    "dates": get_args(DateOrder),
    "players": get_args(Way),
    "last_row": get_args(LastRow),
}


def choose(error: RefereeError | None = None) -> str:
    return render_template(
        "import/choose.html",
        error=error,
        sheet_limit=MOST_BYTES // MEGABYTE,
        upload_limit=LARGEST_UPLOAD // MEGABYTE,
    )


def upload() -> ResponseReturnValue:
    request.max_content_length = LARGEST_UPLOAD
    try:
        file = request.files.get("file")
    except RequestEntityTooLarge:
        message = f"This file is too large: the limit here is {LARGEST_UPLOAD // MEGABYTE} MB."
        return choose(RefereeError("too_large", message)), 413
    if not file:
        return choose(RefereeError("no_file", "Choose a file first.")), 422
    job = new_job(file.filename or "", file.read(), host().run_job)
    job.read(ReadChoices(), None)
    return redirect(url_for(".show", job_id=job.id), 303)


def show(job_id: str) -> ResponseReturnValue:
    job = find_job(job_id)
    if job.busy:
        return render_template("import/working.html", job=job)
    plan, error = job.plan, job.error
    if job.added is not None:
        return render_template("import/done.html", job=job)
    if plan:
        return render_template("import/preview.html", job=job, plan=plan, profiles=all_profiles())
    if error and error.details.keys() & {"question", "choose_game"}:
        return render_template("import/question.html", job=job, profiles=all_profiles())
    return choose(error), 422


def progress(job_id: str) -> Response:
    job = find_job(job_id)
    doing, done, of = job.progress
    return jsonify(busy=job.busy, doing=doing, done=done, of=of)


def answer(job_id: str) -> ResponseReturnValue:
    """Read the file again with one more answer, or as another game. A blank takes one back."""
    job = find_job(job_id)
    job.read(*_chosen(job))
    return redirect(url_for(".show", job_id=job_id), 303)


def confirm(job_id: str) -> ResponseReturnValue:
    """Store what was previewed, or preview again if a choice has changed since."""
    job = find_job(job_id)
    if job.added is None and _chosen(job) != (job.choices, job.profile):
        job.read(*_chosen(job))
        flash("Nothing is added yet. The file was read again with your change, so check it first.")
    else:
        job.save(request.form.get("plan", ""))
    return redirect(url_for(".show", job_id=job_id), 303)


def _chosen(job: ImportJob) -> tuple[ReadChoices, str | None]:
    """The job's choices and game, with what the form says of them."""
    form = request.form
    answers: dict[str, Any] = {
        choice: form[choice] or None
        for choice, allowed in _ANSWERS.items()
        if form.get(choice) in (*allowed, "")
    }
    return replace(job.choices, **answers), form.get("profile", job.profile) or None
