"""What a column under a subject's name holds: 语文, 语文(150), 化学赋分, or 物理 above 教学班."""

import re
from typing import NamedTuple

from staffroom.inputs.exam_names import find_exam
from staffroom.inputs.text import header_name, plain
from staffroom.inputs.vocabulary import Vocabulary

RAW, PLAIN, SUMMED, CONVERTED = range(4)
"""Kinds of mark, the most wanted first."""

NO_MARK = re.compile(
    "排|名次|[班校级]次|位次|[班校级年]名|序|号|码|率|等级(?!分)|等第|评|差|进步|退步|升降|加分|人数|龄|年|班|考场|座|电话|备注|标准分"
    "|^名$|进退|考室|试室|上次|目标|预估|折[合算]|^[中高]考|^入[学口]|听力|笔试|口语|作文|[主客]观|题$|卷$"
    "|(?<![a-z])[tz]分|rank|position|grade|level|percent|number|phone|^(?:no|id|age)$"
)
TOTAL = re.compile(
    r"总|合计|均|综|主科|[二三四五六七八九两\d][科门]|\d\+|^[语数英外物理化生政史历地]{2,}$|total|sum|average|mean"
)
_FULL_MARK = re.compile(
    r"[(\[【](?:满分|总分|outof|/)?:?(\d{2,3})(?:分制?)?[)\]】]|(?:满分|/)(\d{2,3})分?|^(\d{1,2}0)分?$"
)
_PAPER = re.compile(r"\(([文理ab])[科卷]?\)|^([文理])科?|^([ab])卷")
_MARK = "(?:成绩|分数|得分|分|scores?|marks?)?"
_MARK_WORDS = {
    RAW: re.compile(f"{_MARK}(?:原始|卷面|原|赋分前|raw){_MARK}"),
    PLAIN: re.compile(f"{_MARK}{_MARK}"),
    SUMMED: re.compile(f"(?:总|合计|total){_MARK}"),
    CONVERTED: re.compile(f"{_MARK}(?:赋分后?|赋|等级赋分|等级(?=分)|转换|折算|scaled){_MARK}"),
}
_GROUP = re.compile("教学班级?|走班班?级?|选课班|选修班|班级?|group|set")
_TEACHER = re.compile(
    r"(?:[选必]修|选考|[等合][级格]考)?(?:任课|科任)?(?:教师|老师|teacher)?(?:姓名)?(?:\d(?:节|课时)?)?"
)


class SubjectColumn(NamedTuple):
    at: int
    subject: str
    is_known: bool
    words: str
    """What the header says besides."""
    full_mark: str | None = None
    paper: str | None = None
    exam: str | None = None

    @property
    def mark(self) -> int | None:
        return next((kind for kind, words in _MARK_WORDS.items() if words.fullmatch(self.words)), None)

    @property
    def is_group(self) -> bool:
        return bool(_GROUP.fullmatch(self.words))

    @property
    def is_teacher(self) -> bool:
        return bool(_TEACHER.fullmatch(self.words))


def read_label(at: int, label: tuple[str, ...], vocabulary: Vocabulary) -> SubjectColumn | None:
    """A label without a known subject is read as if its first words were one."""
    exams = {cell: exam for cell in label if (exam := _exam_in(cell, label, vocabulary))}
    if any(names_several_subjects(cell, vocabulary) for cell in label[-1:]):
        return None
    cells = [_subject_first(cell, exams.get(cell), vocabulary) for cell in label]
    if not (cells := [cell for cell in cells if cell]):
        return None
    splits = [(depth, split) for depth, cell in enumerate(cells) if (split := vocabulary.split_subject(cell))]
    real = [(depth, split) for depth, split in splits if vocabulary.subject_key(split[0]) != "total"]
    if real:
        depth, (subject, words) = real[-1]
        above = [name for name in map(header_name, cells[:depth]) if _says_what_kind(name)]
        words = "".join([*above, words, *map(plain, cells[depth + 1 :])])
    elif splits:
        return None
    else:
        subject = re.sub(r"(?:原始分|赋分|成绩|分数|得分| score| mark)?\s*(?:[(（].*)?$", "", cells[0], flags=re.DOTALL)
        words = plain(cells[0][len(subject) :] + "".join(cells[1:]))
    full_mark, paper = _FULL_MARK.search(words), _PAPER.search(words)
    return SubjectColumn(
        at,
        subject,
        bool(real),
        re.sub(r"\(含.*?\)|[()*:]", "", _PAPER.sub("", _FULL_MARK.sub("", words))),
        "".join(full_mark.groups("")) if full_mark else None,
        "".join(paper.groups("")) if paper else None,
        next(iter(exams.values()), None),
    )


def names_several_subjects(cell: str, vocabulary: Vocabulary) -> bool:
    return len(set(vocabulary.joined_subjects(cell))) > 1


def _exam_in(cell: str, label: tuple[str, ...], vocabulary: Vocabulary) -> str | None:
    """期中 above or beside a subject. Alone, 职业测试 is a subject itself."""
    return find_exam(plain(cell)) if any(map(vocabulary.subjects_in, label)) else None


def _subject_first(cell: str, exam: str | None, vocabulary: Vocabulary) -> str:
    if exam:
        subjects = vocabulary.subjects_in(cell)
        return subjects[0] + "".join(re.findall("排名|名次|[班校级][排次]|等级|赋分", cell)) if subjects else ""
    if len(set(vocabulary.joined_subjects(cell))) == 1:  # 政治/道法
        cell = re.sub(r"\s*[/／\\、或][^(（]*", "", cell)
    cell = re.sub(r"^([文理])科?数学?", r"数学(\1)", cell.strip())
    cell = re.sub(r"^([物化生政史历地])(赋分?|原始?分?)$", r"\1(\2)", cell)
    return re.sub(r"^(原始|赋分)(?![分后前成])(.+)", r"\2\1", cell)


def _says_what_kind(name: str) -> bool:
    """Of a cell above a subject. Others, such as 必考科目, only group the subjects."""
    is_mark = any(_MARK_WORDS[kind].fullmatch(name) for kind in (RAW, CONVERTED))
    return is_mark or bool(_GROUP.fullmatch(name) or re.search("排|名次|[班校级]次|等级|等第|标准分|均|rank", name))
