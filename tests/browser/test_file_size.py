"""A file that is too large is refused before it is sent."""

from playwright.sync_api import expect

SET_A_SMALL_LIMIT = """async (field) => {
  Object.assign(field.dataset, { mostBytes: 10, tooLarge: "Too large." });
  await import("/static/any/js/file-size.js");
}"""


def test_only_a_file_within_the_limit_can_be_sent(phone):
    phone.page.goto("/import")
    field = phone.page.locator("[type=file]")
    field.evaluate(SET_A_SMALL_LIMIT)
    for size, message in ((11, "Too large."), (10, "")):
        field.set_input_files({"name": "pad.csv", "mimeType": "text/csv", "buffer": b"x" * size})
        expect(field).to_have_js_property("validationMessage", message)
        assert field.evaluate("field => field.form.checkValidity()") == (not message)
