"""Writes the manual's tables of settings from their declarations. `make docs` runs it."""

import json
import re
from pathlib import Path

from referee.rules.model.settings import SETTINGS, TOPICS, Settings, plain_settings, settings_under

MANUAL = Path(__file__).parents[2] / "docs" / "house-rules.md"
_IN_WORDS = {"decks": "`2`", "values": "face value; J, Q, K 10; A and JK 15"}


def with_settings_table(manual):
    defaults, lines = plain_settings(Settings()), []
    for topic in TOPICS:
        lines += [
            f"### {topic.title}",
            "",
            "| Setting | Values | Default | It answers |",
            "|---|---|---|---|",
        ]
        for name in settings_under(topic):
            setting = SETTINGS[name]
            allowed = re.sub(r'\[.*?\]|\{.*?\}|"\w+"|true|false', r"`\g<0>`", setting.allowed)
            default = _IN_WORDS.get(name, f"`{json.dumps(defaults[name])}`")
            lines.append(f"| `{name}` | {allowed} | {default} | {setting.about.question} |")
        lines.append("")
    return manual.partition(lines[0])[0] + "\n".join(lines)


if __name__ == "__main__":
    MANUAL.write_text(with_settings_table(MANUAL.read_text("utf-8")), "utf-8")
