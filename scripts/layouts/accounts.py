"""The budget of a fictional town: a tree of 款, 項 and 目, with the projects and 節 of each 目."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

PURPOSES = {
    "議会費": {"議会費": "議会費"},
    "総務費": {
        "総務管理費": "一般管理費 文書広報費 財産管理費 企画費 交通安全対策推進費",
        "徴税費": "税務総務費 賦課徴収費",
        "戸籍住民基本台帳費": "戸籍住民基本台帳費",
    },
    "民生費": {"社会福祉費": "社会福祉総務費 老人福祉費 障害者自立支援給付費", "児童福祉費": "児童措置費 保育所費"},
    "衛生費": {"保健衛生費": "予防費 環境衛生費 母子保健費", "清掃費": "塵芥処理費 し尿処理費"},
    "農林水産業費": {"農業費": "農業委員会費 農業振興費 農地費", "林業費": "林業振興費"},
    "土木費": {"道路橋りょう費": "道路維持費 道路新設改良費", "都市計画費": "公園費 街路事業費"},
    "教育費": {"小学校費": "学校管理費 教育振興費", "中学校費": "学校管理費 教育振興費", "社会教育費": "図書館費"},
    "公債費": {"公債費": "元金 利子"},
}
SPECIAL_ACCOUNTS = ["国民健康保険特別会計", "介護保険事業会計", "後期高齢者医療会計", "学校給食費会計"]
PROJECTS = (
    "除雪事業 清掃事業 防災事業 図書購入事業 デマンド交通運行事業 移住定住促進事業 3歳児健康診査事業 10か月児相談事業 "
    "うちエコ診断事業 橋りょう詳細設計 政策推進経費 区分所有建物調査 予算編成システム更新 学校給食費補助金 "
    "ICT機器整備事業 第2期総合戦略策定事業 町制70周年記念事業 ふるさと納税推進事業 統計調査集計事務 その他事務費 "
    "道路・河川等の災害復旧事業 空き家改修助成（移住者向け） 一般経費 高額療養費貸付事業 単位老人クラブ助成 "
    "地域公共交通網の再編に向けた実証運行及び利用促進事業 注意喚起看板設置事業 繰越事務管理経費 目的税収納事務 "
    "認定こども園整備事業 2025年農林業センサス事業 歳出削減検討事業 全国大会出場補助 総合計画策定事業"
)
OBJECTS = (
    "報酬 給料 職員手当等 共済費 報償費 旅費 需用費 役務費 委託料 使用料及び賃借料 工事請負費 負担金補助及び交付金"
)
DEPARTMENTS = ["総務課", "建設課", "住民福祉課", "教育委員会", "まちづくり推進課"]
NOTES = ["", "予算の範囲内で補助", "対象は120世帯", "町道と歩道の維持管理を行う", "前年度から継続", "上限5万円"]


@dataclass
class Node:
    name: str
    number: int
    amount: int
    """In the table's unit, as is `last_year`."""
    last_year: int = 0
    children: list["Node"] = field(default_factory=list)
    objects: list["Node"] = field(default_factory=list)
    """The 節 of a 目, which divide the same money as its projects."""
    department: str = ""
    note: str = ""

    def walk(self, depth: int, above: tuple["Node", ...] = ()) -> Iterator[tuple["Node", ...]]:
        """The path to each node down to `depth` levels below this one, parents first."""
        for child in self.children if depth else []:
            yield (*above, child)
            yield from child.walk(depth - 1, (*above, child))


def _sum(name: str, number: int, children: list[Node]) -> Node:
    return Node(name, number, sum(each.amount for each in children), sum(each.last_year for each in children), children)


def _amount(random: Random) -> int:
    """Often one that looks like a year."""
    if random.random() < 0.15:
        return random.choice([2000, 2000, 1990, 2010, 2020, 2024, 2025, 2100])
    return random.randint(12, 10 ** random.randint(2, 5)) * random.choice([1, 1, 10, 100])


def _some(random: Random, names: list[str], most: int) -> list[tuple[int, str]]:
    """Some of `names` in their order, with their numbers."""
    return sorted(random.sample(list(enumerate(names, 1)), random.randint(1, min(most, len(names)))))


def invent(random: Random, name: str, size: int, may_be_negative: bool = False) -> Node:
    """An account with up to `size` children under each node."""

    def project(number: int, name: str) -> Node:
        sign = -1 if may_be_negative and random.random() < 0.3 else 1
        department, note = random.choice(DEPARTMENTS), random.choice(NOTES)
        return Node(name, number, sign * _amount(random), _amount(random), department=department, note=note)

    def moku(number: int, name: str) -> Node:
        names = random.sample(PROJECTS.split(), random.randint(1, size))
        node = _sum(name, number, [project(*numbered) for numbered in enumerate(names, 1)])
        left = node.amount
        *first, last = _some(random, OBJECTS.split(), size + 1)
        for numbered in first:
            node.objects.append(Node(numbered[1], numbered[0], max(1, abs(left) * random.randint(1, 60) // 100)))
            left -= node.objects[-1].amount
        node.objects.append(Node(last[1], last[0], left))
        return node

    def kan(number: int, name: str) -> Node:
        kous = [
            _sum(kou, at, [moku(*each) for each in _some(random, PURPOSES[name][kou].split(), size)])
            for at, kou in _some(random, list(PURPOSES[name]), size)
        ]
        return _sum(name, number, kous)

    chosen = sorted(random.sample(list(enumerate(PURPOSES, 1)), min(len(PURPOSES), random.randint(2, 2 * size))))
    return _sum(name, 0, [kan(*numbered) for numbered in chosen])
