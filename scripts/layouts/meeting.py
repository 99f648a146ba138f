"""The minutes of a fictional town: what is printed, and what shingi should read from it."""

import re
from dataclasses import dataclass, field
from random import Random
from typing import Literal

from numerals import Style, amount, number

# 漢字《かんじ》 marks a word that may get its reading as ruby; ｜ marks where the word starts.
READING = re.compile(r"｜([^《]+)《([^》]+)》")
TOWNS = ["みどり野町", "若葉台町", "白樺野町", "朝霧原町"]
SURNAMES = (
    "甲野:こうの 乙川:おつかわ 丙田:へいだ 丁村:ちょうむら 己島:きじま 庚山:かのえやま 辛井:からい 壬生川:みぶかわ"
)
GIVEN_NAMES = ["一郎", "花子", "桜", "正", "健太", "さゆり", "由美子", "大輔"]
OFFICES = ["町長", "副町長", "教育長", "総務課長", "建設課長", "健康福祉課長", "まちづくり推進課長"]
SUBJECTS = [
    "町道の｜除雪《じょせつ》",
    "学校給食費の補助",
    "｜橋梁《きょうりょう》の点検",
    "防災行政無線の更新",
    "｜浚渫《しゅんせつ》工事",
    "デマンド交通の運行",
    "認定こども｜園《えん》の整備",
    "｜塵芥《じんかい》処理センターの改修",
    "図書館の資料購入",
    "ICT機器の入替え",
    "｜鳥獣《ちょうじゅう》被害の対策",
    "｜側溝《そっこう》の｜補修《ほしゅう》",
]
QUESTIONS = [
    "{subject}について伺います。",
    "昨年は{subject}に{yen}をかけましたが、十分だったのでしょうか。",
    "住民の皆さんからは、対応が遅いという声が{count}件も寄せられています。",
    "隣の町では{yen}の予算を組んでいると聞いております。",
    "{yen}では足りないのではありませんか。",
    "「いつまで待てばよいのか」という｜切実《せつじつ》な訴えもありました。",
    "{subject}（令和{small}年度分）の進み具合をお示しください。",
    "町長の考えをお聞かせください。",
]
ANSWERS = [
    "お答えいたします。",
    "{subject}には{yen}を計上しております。",
    "{subject}の経費は、前年度の{yen}から{yen}に増やしました。",
    "財源の内訳は、国の交付金が{yen}、町債が{yen}であります。",
    "対象は{count}世帯で、{small}月から順次進めてまいります。",
    "御指摘の点は｜真摯《しんし》に受け止め、関係する団体とも協議しながら、丁寧に検討を重ねてまいります。",
    "事業費の総額は{yen}です。",
    "以上でございます。",
]
LABELS = [
    "○{title}（{surname}{given}君）",
    "○{title}（{surname}{given}君）",
    "◯{title}（{surname}　{given}）",
    "{title}（{surname}{given}君）",
    "{mark}{title}（{surname}{given}）",
    "○{title}　{surname}{given}君",
    "○{surname}{given}{post}",
    "○（{surname}{given}{post}）",
    "【{surname}{post}】",
    "○{surname}{post}",
]


@dataclass(frozen=True)
class Paragraph:
    """Its label and text may mark readings."""

    kind: Literal["title", "front", "roster", "rule", "note", "speech"]
    text: str
    label: str = ""


@dataclass(frozen=True)
class Speech:
    speaker: str
    title: str
    text: str
    amounts: list[int]


@dataclass(frozen=True)
class Person:
    title: str
    surname: str
    given: str
    mark: str

    @property
    def post(self) -> str:
        return "議員" if self.mark == "◆" else self.title


@dataclass
class Meeting:
    name: str
    date: str
    paragraphs: list[Paragraph] = field(default_factory=list)
    speeches: list[Speech] = field(default_factory=list)


def plain(marked: str) -> str:
    return READING.sub(r"\1", marked)


def pieces(marked: str) -> list[tuple[str, str]]:
    """Each stretch of `marked` with its reading, which may be empty."""
    parts = [*READING.split(marked), "", ""]
    found = [piece for at in range(0, len(parts), 3) for piece in [(parts[at], ""), (parts[at + 1], parts[at + 2])]]
    return [piece for piece in found if piece[0]]


class _Writer:
    def __init__(self, random: Random, style: Style) -> None:
        self.random, self.style = random, style
        self.label = random.choice(LABELS)
        month, day = random.choice([3, 6, 9, 12]), random.randint(1, 28)
        name = f"令和{self.number(7)}年第{self.number(month // 3)}回{random.choice(TOWNS)}議会定例会"
        self.meeting = Meeting(name, f"2025-{month:02}-{day:02}")
        self.add("title", f"{name}会議録")
        self.add("title", f"令和{self.number(7)}年{self.number(month)}月{self.number(day)}日")

    def number(self, value: int) -> str:
        return number(value, self.style)

    def add(self, kind: Literal["title", "front", "roster", "rule", "note"], text: str) -> None:
        self.meeting.paragraphs.append(Paragraph(kind, text))

    def people(self) -> list[Person]:
        """The chair, three members and four officials."""
        random = self.random
        seats = [(f"{self.number(seat)}番", "◆") for seat in random.sample(range(1, 17), 3)]
        posts = [("議長", "○"), *seats, *((office, "◎") for office in random.sample(OFFICES, 4))]
        surnames = ["｜{}《{}》".format(*pair.split(":")) for pair in random.sample(SURNAMES.split(), 8)]
        names = zip(posts, surnames, random.sample(GIVEN_NAMES, 8), strict=True)
        return [Person(title, surname, given, mark) for (title, mark), surname, given in names]

    def sentence(self, template: str, amounts: list[int]) -> str:
        random = self.random
        while "{yen}" in template:
            amounts.append(random.randint(11, 10 ** random.randint(2, 4)) * 10 ** random.choice([1, 3, 4, 4, 5, 6, 7]))
            written = amount(amounts[-1], self.style)
            if random.random() < 0.2:
                written = written.replace("億", "｜億《おく》").replace("万", "｜万《まん》")
            template = template.replace("{yen}", written, 1)
        count, small = self.number(random.randint(10, 999)), self.number(random.randint(4, 7))
        return template.format(subject=random.choice(SUBJECTS), count=count, small=small)

    def say(self, person: Person, *paragraphs: list[str]) -> None:
        amounts: list[int] = []
        texts = ["".join(self.sentence(template, amounts) for template in paragraph) for paragraph in paragraphs]
        label = self.label.format(**vars(person), post=person.post)
        self.meeting.paragraphs += [Paragraph("speech", text, "" if at else label) for at, text in enumerate(texts)]
        speaker = plain(person.surname) + (person.given if "{given}" in self.label else "")
        title = person.post if "{post}" in self.label else person.title
        self.meeting.speeches.append(Speech(speaker, title, plain("\n".join(texts)), amounts))

    def argue(self, person: Person, templates: list[str], longest: int) -> None:
        random = self.random
        self.say(person, *(random.sample(templates, random.randint(1, 4)) for _ in range(random.randint(1, longest))))

    def front_matter(self, members: list[Person], officials: list[Person]) -> None:
        self.add("front", "○議事日程")
        self.add("front", f"日程第{self.number(1)}　一般質問")
        for heading, listed in [("○出席議員", members), ("○説明のため出席した者", officials)]:
            self.add("front", heading)
            entries = [f"{person.title}　{plain(person.surname)}{person.given}君" for person in listed]
            for at in range(0, len(entries), 2):
                self.add("roster", "\t".join(entries[at : at + 2]))
        self.add("rule", "─" * 12)


def invent(random: Random, style: Style) -> Meeting:
    writer = _Writer(random, style)
    chair, *others = writer.people()
    members, officials = others[:3], others[3:]
    is_formal = random.random() < 0.5
    if is_formal:
        writer.front_matter(members, officials)
        writer.add("note", f"午前{writer.number(10)}時開議")
    writer.say(chair, ["これより本日の会議を開きます。"])
    longest = random.choice([1, 1, 2, 5])
    for item in range(random.choice([1, 1, 2, 2, 3, 5, 8, 14])):
        if is_formal and item % 3 == 2:
            writer.say(chair, ["以上で質疑を終わります。"])
            writer.add("rule", "─" * 12)
            writer.add("front", f"◎議案第{writer.number(item + 10)}号の質疑")
        for person, templates in [(random.choice(members), QUESTIONS), (random.choice(officials), ANSWERS)]:
            if is_formal:
                writer.say(chair, [f"{person.title}。"])
                if random.random() < 0.3:
                    writer.add("note", f"〔{plain(person.surname)}{person.given}君登壇〕")
            writer.argue(person, templates, longest)
    writer.say(chair, ["本日はこれで散会します。"])
    if is_formal:
        writer.add("note", f"午後{writer.number(3)}時{writer.number(25)}分散会")
    return writer.meeting
