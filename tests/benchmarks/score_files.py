"""Writing 10,000 matches as CSV and xlsx, and reading them back."""

import random
import sys
import time
from datetime import date, timedelta

from referee.exchange.export.files import write_csv, write_xlsx
from referee.exchange.pad import PadMatch, PadRound
from referee.exchange.spreadsheets.reading import read_pad

MATCHES = 10_000
PLAYERS = ("Ann", "Bob", "Zoë", "José")
MOST_SECONDS = 20


def history():
    rng = random.Random(1)
    for number in range(MATCHES):
        rounds = tuple(
            PadRound(tuple(0 if seat == out else rng.randint(2, 150) for seat in range(4)))
            for out in rng.choices(range(4), k=7)
        )
        day = date(1995, 1, 1) + timedelta(days=number)
        yield PadMatch(PLAYERS, rounds, played_on=day, title=f"Night {number}", game="Liverpool")


def main():
    matches = tuple(history())
    met = True
    for form, write in (("csv", write_csv), ("xlsx", write_xlsx)):
        start = time.process_time()
        data = write(matches)
        written = time.process_time()
        same = read_pad(data, f"history.{form}").matches == matches
        writing, reading = written - start, time.process_time() - written
        print(f"{form}: {len(data) / 2**20:.1f} MB, write {writing:.1f} s, read {reading:.1f} s")
        met = met and same and max(writing, reading) <= MOST_SECONDS
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
