//! Families of words, which let a model carry what it learnt of one word over to its kin.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};

const FAMILIES: [(&str, &str); 21] = [
    ("budgeted", "計上 予算 編成 措置 補正 充て 充当 盛り込 確保"),
    ("estimate", "見込 予定 試算 見通し 想定 予想 推計 見積 目標 目指"),
    ("coming", "今後 来年 新年度 将来 これから まいり 今回 新たに 拡充 引き上げ 引上げ 改定"),
    ("settled", "決算 実績 執行 支出し 要し 投じ 累計 累積 これまで 過去 既に 当時 以来 済み 昨年 従来 例年 年前"),
    ("done", "ました でした ったと ったの ったこと したこと したところ てきた"),
    (
        "statistic",
        "生産額 産出額 出荷額 輸出 消費額 総生産 市場規模 被害 経済効果 波及 売上 売り上げ 販売額 所得 賃金 平均 統計 \
         全国 GDP 水揚 漁獲 地価 損失",
    ),
    ("household", "世帯 年収 給与 給料 年金 夫婦 家庭 家計 時給 月収 暮らし 自己負担 本人"),
    ("price", "料金 価格 単価 運賃 値段 保険料 家賃 使用料 利用料 手数料 授業料 値上 値下 給食費 治療費 報酬"),
    ("rate", "当たり あたり 月額 年額 日額 につき 1人 一人 1回 一回 1件 一件 1台 1頭 毎月"),
    ("cap", "上限 最大 限度 最高 一律"),
    ("suppose", "例えば たとえば 仮に 場合 ケース とすると とすれば としても だと なら モデル 計算"),
    ("elsewhere", "他市 他都市 他県 他の 隣の 近隣 海外 諸外国 アメリカ 米国 民間 国は 政府は 我が国"),
    (
        "total",
        "総額 総計 合計 全体 規模 一般会計 特別会計 企業会計 全会計 合わせ 人件費 扶助費 経費別 性質別 収支 予備費",
    ),
    ("revenue", "税 歳入 収入 収益 基金 残高 債 借金 財源 繰入 繰り入れ 交付金 寄附 赤字 黒字"),
    ("scheme", "補助 助成 給付 支給 手当 貸付 支援金 奨励金 報奨金 祝金 協力金"),
    ("cost", "事業費 経費 費用 工事費 委託 整備費 建設費 運営費 内訳 のうち かか"),
    ("demand", "べき 求め ください いただきたい 要望 提案 はどう ほしい 必要では お願い なければ"),
    ("ask", "ですか ますか でしょうか ませんか のか 伺 お聞き お聞かせ お尋ね いかが お示し お答え なぜ 根拠 よね"),
    (
        "judge",
        "思い 思う 考えます おかしい 問題 過ぎ すぎ 無駄 不十分 足り わずか たった しか ではない じゃない ではありません \
         認められ 許され 評価 巨額 多額 膨大 莫大 困難 難しい 余りに あまりに 到底 こんな 反対 納得",
    ),
    (
        "quote",
        "とのこと 聞いて 聞き 言われ そうです 報道 答弁 先ほど 指摘 お話 おっしゃ によると によれば 訂正 誤り 正しくは",
    ),
    ("compare", "比べ 比較 対し より 年度比 年比 増 減 差"),
];

/// The matcher, with the family of each of its words.
static WORDS: LazyLock<(AhoCorasick, Vec<usize>)> = LazyLock::new(|| {
    let words = FAMILIES.iter().enumerate().flat_map(|(family, (_, words))| words.split(' ').map(move |w| (w, family)));
    let (words, families): (Vec<&str>, Vec<usize>) = words.unzip();
    (longest_match(words), families)
});

/// A matcher that prefers the longest of `words`. It runs several times for each amount, which pays for a DFA.
pub(crate) fn longest_match(words: Vec<&str>) -> AhoCorasick {
    let mut builder = AhoCorasick::builder();
    builder.match_kind(MatchKind::LeftmostLongest).kind(Some(AhoCorasickKind::DFA)).build(words).expect("short words")
}

/// The names of the families that have a word in `folded`, each once.
pub(crate) fn cues(folded: &str) -> impl Iterator<Item = &'static str> + use<> {
    let (matcher, families) = &*WORDS;
    let found = matcher.find_iter(folded).fold(0_u32, |found, word| found | 1 << families[word.pattern()]);
    FAMILIES.iter().enumerate().filter(move |(family, _)| found >> family & 1 == 1).map(|(_, (name, _))| *name)
}
