//! The terms by which speech and budget rows are compared, and how much each tells.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use shingi_core::{Budget, Meeting, text};
use shingi_learn::model_file::in_order;
use shingi_learn::retrieval::{Term, counted, terms};

use crate::cues::longest_match;

/// One spelling, then its abbreviations, everyday names and kana spellings. Terms are made of
/// kanji and katakana, so words in hiragana are respelt even where they have no rival.
const SPELLINGS: &str = "子供 子ども こども,子育 子育て,障害 障がい 障碍,橋梁 橋りょう,ゴミ ごみ 塵芥 じん芥,\
    ガン がん,イジメ いじめ,フルサト ふるさと,一人親 ひとり親 母子家庭 母子世帯,マチヅクリ まちづくり 街づくり,\
    ヒキコモリ ひきこもり 引きこもり,屎尿 し尿,溜池 ため池,浚渫 しゅんせつ,祭 まつり,ニギワイ にぎわい 賑わい,\
    水道 すいどう,オムツ おむつ,タバコ たばこ,涵養 かん養,国民健康保険 国保,国民健康保険料 国保料,\
    国民スポーツ大会 国スポ,雇用調整助成金 雇調金,社会福祉協議会 社協,特別養護老人ホーム 特養,生活保護 生保,\
    放課後児童クラブ 学童保育 学童クラブ 放課後クラブ,放課後等デイサービス 放課後デイ,除雪 除排雪 排雪 雪かき,\
    空調 エアコン 冷暖房 冷房 クーラー,トイレ 便所,高齢者 お年寄り 老人,予防接種 ワクチン接種,空家 空き家 空屋,\
    空店舗 空き店舗,端末 タブレット パソコン,オリンピック 五輪,コミュニティバス コミバス,再生可能エネルギー 再エネ,\
    省エネルギー 省エネ,農業委員会 農委,教育委員会 教委,選挙管理委員会 選管,参議院議員選挙 参院選 参議院選挙,\
    衆議院議員選挙 衆院選 衆議院選挙,外国語指導助手 ALT,スマートフォン スマホ,火葬場 斎場 葬斎場,保育所 保育園,\
    無償 無料,貸付 貸し付け 貸付け,建替 建て替え 建替え,取組 取り組み 取組み,見守 見守り,検診 健診 健康診査,\
    新型コロナ 新型コロナウイルス感染症 新型コロナウイルス,の,・";

/// The matcher, with what each of its words becomes.
static RESPELLING: LazyLock<(AhoCorasick, Vec<&str>)> = LazyLock::new(|| {
    let pairs = SPELLINGS.split(',').flat_map(|group| {
        // A word that stands alone is dropped, so that 道路の維持 matches 道路維持.
        let standard = group.split_once(' ').map_or("", |(standard, _)| standard);
        group.split(' ').map(move |word| (word, standard))
    });
    let (words, standards): (Vec<&str>, Vec<&str>) = pairs.unzip();
    (longest_match(words), standards)
});

/// `text` with one spelling for each word.
pub(super) fn respell(text: &str) -> String {
    let (matcher, standards) = &*RESPELLING;
    matcher.replace_all(&text::fold(text), standards)
}

/// The terms of `text`, in order.
pub(super) fn wording(text: &str) -> Vec<Term> {
    terms(&respell(text))
}

/// Words of bookkeeping and administration, which name no project.
const GENERIC_WORDS: &str = "利子 利息 元金 償還 普及 啓発 広報 周知 事務 事業 一般 管理 運営 維持 補修 修繕 整備 改修 \
    工事 施設 推進 促進 支援 対策 調査 研究 研修 検討 活動 業務 委託 負担 補助 助成 交付 積立 繰出 貸付 返還 還付 \
    使用 手数 報酬 手当 需用 役務 備品 消耗品 購入 総務 共通 関係 関連 各種 経費 そ他 及び 諸 雑 等 費 金 料";

/// Whether the respelt `name` says nothing of what the money is for.
pub(super) fn is_generic(name: &str) -> bool {
    static WORDS: LazyLock<AhoCorasick> = LazyLock::new(|| longest_match(GENERIC_WORDS.split(' ').collect()));
    WORDS.find_iter(name).map(|word| word.len()).sum::<usize>() == name.len()
}

/// Words for a side of any project's money. A speaker who moves on to one of these is still on the project.
const ASPECTS: &str = "予算 決算 当初 補正 執行 実績 差額 内訳 積算 根拠 金額 費用 経費 事業費 総事業費 工事費 委託料 \
    請負 工事 財源 推移 増減 増額 減額 増加 減少 理由 要因 内容 状況 試算 見込 見積 計上 必要 実施 場合 効果額 不用 \
    年度 今年度 昨年度 前年度 来年度 新年度 本年度 平成 令和 年間 毎年 例年 通年 現在 答弁 質問 御質問 億 万 千 百 \
    円 額 率 約 年 月 日 次 対 及 申 初 先";

/// The terms of `text` that may name a project.
pub(super) fn naming(text: &str) -> Vec<Term> {
    static WORDS: LazyLock<AhoCorasick> = LazyLock::new(|| longest_match(ASPECTS.split(' ').collect()));
    let (respelt, mut rest) = (respell(text), String::new());
    WORDS.replace_all_with(&respelt, &mut rest, |_, _, rest| {
        rest.push('、');
        true
    });
    terms(&rest)
}

/// Terms rarer than this share of all terms tell as much as any can.
const RARE: f32 = 1e-4;
/// A term with this share tells next to nothing.
const COMMON: f32 = 6e-3;
/// Names are short and formulaic, so a share among them counts for this much of one in speech.
const IN_NAMES: f32 = 0.2;
/// A government's minutes must have this many terms to show what is common.
const FEWEST_TERMS: usize = 3000;

/// How much each common term tells, from 0 to 1. A budget's own rows cannot show that 検討 or
/// 年度 is said everywhere, and a short list cannot show it of 整備.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Commonness(#[serde(serialize_with = "in_order")] FxHashMap<Term, f32>);

impl Commonness {
    /// Takes each term's median share over governments, so that no assembly's pet subject counts.
    pub fn learn<'a>(meetings: impl Iterator<Item = &'a Meeting>, budget: &Budget) -> Self {
        let shares = |terms: Vec<Term>| -> FxHashMap<Term, f32> {
            let total = terms.len().max(FEWEST_TERMS) as f32;
            counted(&terms).into_iter().map(|(term, count)| (term, (count - 1.0) / total)).collect()
        };
        let said = |meetings: Vec<&Meeting>| {
            meetings.iter().flat_map(|meeting| &meeting.speeches).flat_map(|speech| wording(&speech.text)).collect_vec()
        };
        let governments = meetings.into_group_map_by(|meeting| &meeting.government).into_values().map(said);
        let spoken = governments.filter(|terms| terms.len() >= FEWEST_TERMS).map(shares).collect_vec();
        let named = shares(budget.items.iter().flat_map(|item| wording(&item.name)).collect());
        let weigh = |&term: &Term| {
            let in_speech = spoken.iter().map(|shares| shares.get(&term).copied().unwrap_or(0.0));
            let median = in_speech.sorted_by(f32::total_cmp).nth(spoken.len() / 2).unwrap_or(0.0);
            let share = median.max(named.get(&term).map_or(0.0, |share| share * IN_NAMES));
            (share > RARE).then(|| (term, ((COMMON / share).ln() / (COMMON / RARE).ln()).max(0.05)))
        };
        Self(spoken.iter().chain([&named]).flat_map(FxHashMap::keys).sorted().dedup().filter_map(weigh).collect())
    }

    pub fn weight(&self, term: Term) -> f32 {
        self.0.get(&term).copied().unwrap_or(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_names_for_one_thing_have_the_same_terms() {
        let pairs = [
            ("こどもの医療費", "子供医療費"),
            ("国保", "国民健康保険"),
            ("ごみ 収集", "ゴミ収集"),
            ("ＡＬＴ", "外国語指導助手"),
        ];
        for (spoken, written) in pairs {
            assert_eq!(wording(spoken), wording(written));
        }
    }
}
