"""The names in a 任课表's cells."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

HAN = r"[\u3400-\u9fff]"
_REMARK = re.compile(
    r"[(（](?:兼?班主任|班|兼|代课?|\d+(?:节|课时))[)）]|\d+(?:节|课时)|[*★☆]|^n/a$"
    rf"|(?<={HAN})[\s(（]*1\d{{10}}[)）]?",
    re.IGNORECASE,
)
_MOST_TEACHERS_IN_A_CELL = 6
_NUMBERED = re.compile(r"(.+)\((\d\d?)\)")
# Namesakes are marked (1) and (2), and (05) is an id or a class.
_SURELY_LESSONS = {str(number) for number in range(3, 25)}


def split_teachers(cell: str) -> list[str]:
    """`张三、李四` and `张三 李四` are two teachers. `张 三`, `Ann Lee` and `Lee, Ann` are one."""
    cell = re.sub(rf"^({HAN}{{2,3}})[和与]({HAN}{{2,3}})$", r"\1、\2", _REMARK.sub("", cell).strip())
    cell = re.sub(rf"(?:[(（]|(?<={HAN})\s)\s*(\d\d?)\s*(?:[)）]|$|(?=[、，/]))", r"(\1)", cell)
    names = []
    for part in re.split(r"[、，;；/／\\&+→\n]|,(?! [A-Z][a-z])", cell):
        text = " ".join(re.sub(r"\s+(?=[(（])", "", part).split())
        # Names of two characters are often padded to the width of three.
        text = re.sub(rf"(?<!\S)({HAN}) ({HAN})(?: ({HAN})$)?(?!{HAN}{{2}})", r"\1\2\3", text)
        text = re.sub(rf"(?<={HAN}) (?={HAN}(?!\S))", "", text)
        names += text.split() if re.match(HAN, text) else [text]
    names = list(dict.fromkeys(filter(None, names)))
    return names if len(names) <= _MOST_TEACHERS_IN_A_CELL else ["、".join(names)]


def without_lesson_counts(names: set[str]) -> dict[str, str]:
    """Those of one sheet's names in which the number is lessons a week, as in 张三(5), and each without it."""
    names = {name for name in names if name.strip("-—无")}
    numbered = {name: (match[1], match[2]) for name in names if (match := _NUMBERED.fullmatch(name))}
    numbers = defaultdict(set)
    for person, number in numbered.values():
        numbers[person].add(number)
    if 2 * len(numbered) <= len(names):
        counted = {person for person, own in numbers.items() if len(own) == 1 and own <= _SURELY_LESSONS}
    else:  # ids are never shared, and 教师(1) to 教师(9) are nine people
        holders = Counter(number for _, number in numbered.values())
        are_lessons = any(holders[number] > 1 for number in _SURELY_LESSONS) and len(numbered) <= 2 * len(numbers)
        counted = set(numbers) if are_lessons else set()
    return {name: person for name, (person, _) in numbered.items() if person in counted}


def name_once_merged(cells: list[str]) -> str | None:
    """Saved as CSV, merged cells leave a gap after a name, and no name twice running. `cells` are one subject's."""
    following = [(name, after) for name, after in pairwise(cells) if name.strip("-/—无")]
    if any(name == after for name, after in following):
        return None
    return next((name for name, after in following if not after), None)
