//! Debates in the styles of many assemblies, set in a fictional town.

use shingi_core::{Meeting, SpeakerRole, Speech};
use shingi_stance::{Basis, Position, Side, bills};

const FIVE: &str = "議案第1号令和7年度みどり野町一般会計予算、議案第2号令和7年度みどり野町介護保険特別会計予算、\
    議案第3号みどり野町税条例の一部を改正する条例、議案第4号町道路線の認定について、議案第5号工事請負契約の締結についてを\
    一括して議題とします。これより討論を行います。";
const ONE: &str = "日程第2、議案第7号みどり野町立図書館条例の一部改正についてを議題とします。これから討論を行います。討論はありませんか。";
const REJECTED: &str = "請願第2号「給食費の無償化を求める請願」を議題とします。本請願に対する委員長の報告は不採択です。これより討論に入ります。";
const ADOPTED: &str = "陳情第4号を議題とします。委員長の報告は採択であります。これより討論に入ります。";

fn meeting(turns: &[(SpeakerRole, &str)]) -> Meeting {
    let speech = |&(role, text): &(SpeakerRole, &str)| {
        let speaker = if role == SpeakerRole::Chair { "乙川花子" } else { "丙田桜" };
        Speech { speaker: Some(speaker.into()), role, text: text.into(), ..Speech::default() }
    };
    Meeting { speeches: turns.iter().map(speech).collect(), ..Meeting::default() }
}

fn debate(chair: &str, member: &str) -> Vec<Position> {
    bills(&meeting(&[(SpeakerRole::Chair, chair), (SpeakerRole::Member, member)]))
}

/// `+3 -請願第2号 +4?`: for 議案第3号, against the petition, and inferred to be for 議案第4号.
fn brief(positions: &[Position]) -> String {
    let cell = |position: &Position| {
        let label = &position.bill.label;
        let bill = label.strip_prefix("議案第").map_or(label.clone(), |rest| rest.replacen('号', "", 1));
        let sign = if position.side == Side::For { '+' } else { '-' };
        format!("{sign}{bill}{}", if position.basis == Basis::Inferred { "?" } else { "" })
    };
    positions.iter().map(cell).collect::<Vec<_>>().join(" ")
}

/// Each line of `cases` is a speech, `=>`, and its positions in brief.
fn check(chair: &str, cases: &str) {
    let fault = |case: &str| {
        let (speech, expected) = case.split_once("=>").unwrap();
        let found = brief(&debate(chair, &speech.trim().replace('⏎', "\n")));
        (found != expected.trim()).then(|| format!("{case}, but found {found}"))
    };
    let faults: Vec<String> = cases.lines().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn lists_and_ranges_are_read_in_every_style() {
    check(FIVE,
        "議案第1号から第4号までに反対の立場で討論します。 => -1 -2 -3 -4
        第一号議案ないし第三号議案及び第五号議案に賛成いたします。 => +1 +2 +3 +5
        議案第２号～議案第４号について、反対討論を行います。 => -2 -3 -4
        議案第1、3、5号に反対します。 => -1 -3 -5
        議案第1号、2号、同第4号の3件について、会派を代表して、いずれも賛成の立場から討論します。 => +1 +2 +4
        議案第1号「一般会計予算」から議案第3号「町税条例の一部改正について」まで、以上3議案に対し、反対の討論をいたします。 => -1 -2 -3
        議案第⏎1号 令和7年度みどり野町一般会計予⏎算に反⏎対の立場で討論します。 => -1
        反対の立場から、議案第3号について討論します。 => -3
        議案第1号から第5号までのうち、第3号に反対します。 => -3
        議案第1号から第5号までの5件のうち、議案第2号を除く4件に賛成します。 => +1 +3 +4 +5
        議第12号及び認第1号、発議第2号に反対します。 => -議第12号 -認第1号 -発議第2号
        議案第9号令和6年度一般会計補正予算（第4号）に賛成の立場で討論します。 => +9
        議案第2号は、第1号被保険者の負担を増やすものであり、反対です。 => -2
        反対する議案は、議案第1号、議案第3号の2件です。 => -1 -3
        議案第1号一般会計予算について、議案第3号町税条例の一部改正について、以上2件に反対の立場で討論します。 => -1 -3
        議案第4号町道みどり線、議案第5号こども園の新築工事に反対します。 => -4 -5
        議発第8号「橋の架け替えを求める意見書議案」及び第9号発議案に賛成の立場から討論します。 => +発議案第9号 +議発第8号
        請第1－2号と陳情6年第4号の不採択への反対討論を行います。 => +請第1-2号 +陳情6第4号
        議第三十四号議案、広域計画の変更に関する意見について、我が党はこれに反対であり、その立場から討論します。 => -議第34号
        第3号は、負担を増やすものであり、反対です。 => -3
        議案第1号及び請願第2号を不採択としたことに反対します。 => +請願第2号
        議員提出第2号議案「増税に反対する意見書」に賛成の討論を行います。 => +議員提出議案第2号
        意見書案第1号消費税の増税に反対する意見書について、賛成の立場で討論します。 => +意見書案第1号");
}

#[test]
fn adverbs_and_the_speaker_do_not_part_a_side_from_its_bill() {
    check(
        FIVE,
        "なお、議案第2号につきましても同様に反対であります。 => -2
        議案第3号について、みどりクラブを代表してまことに残念ながら反対の立場で討論します。 => -3
        議案第4号について、通告に従いまして賛成の討論をします。 => +4
        議案第5号工事請負契約の締結について（みどり野橋）、反対の立場で討論します。 => -5
        議案第3号には賛成しがたいと考えます。 => -3",
    );
}

#[test]
fn one_speech_takes_several_sides() {
    check(FIVE,
        "議案第1号及び第3号に反対、その他の議案に賛成の立場から討論します。 => -1 +2 -3 +4 +5
        議案第3号を除く全ての議案に賛成します。 => +1 +2 +4 +5
        議案第3号以外の議案には賛成です。議案第3号には反対します。 => +1 +2 -3 +4 +5
        町長提出の全議案に賛成し、討論とします。 => +1 +2 +3 +4 +5
        議案第1号には賛成しますが、議案第2号には賛成できません。 => +1 -2
        議案第1号は評価しますが、議案第2号には反対です。 => -2
        議案第4号は賛成、議案第5号は反対の立場で討論します。 => +4 -5
        一般会計予算と介護保険特別会計予算に反対し、町税条例の一部改正に賛成する立場で討論します。 => -1 -2 +3
        まず、議案第1号についてです。負担が増えます。よって、本案に反対します。次に、議案第5号について申し上げます。本案には賛成です。 => -1 +5
        議案第1号ほか2件に反対し、残りの議案に賛成します。 => -1 +残りの議案 -1ほか2件
        議案第1号ほか4件に賛成の立場で討論します。 => +1 +2 +3 +4 +5
        議案第3号について討論します。負担増は認められません。以上、反対討論とします。 => -3
        議案第1号に反対、議案第2号に賛成の立場で討論します。議案第2号は必要な予算です。以上で反対討論を終わります。 => -1 +2
        議案第3号は、議案第1号の財源となるものであり、反対します。 => -3");
}

#[test]
fn the_bill_in_hand_needs_no_number() {
    check(
        ONE,
        "本案に反対の立場から討論します。 => -7
        賛成の立場で討論させていただきます。 => +7
        反対討論をします。趣旨には賛成ですが、休館日が増えます。 => -7
        開館時間の短縮には反対ですが、全体として賛成します。 => +7
        図書館条例の一部改正について、賛成討論を行います。 => +7
        修正案に賛成、原案に反対の立場で討論します。 => -7 +7修正案
        議案第7号に対する修正案に反対し、原案に賛成します。 => +7 -7修正案
        議案第7号について、修正案に賛成の立場から討論します。以上、賛成討論とします。 => +7修正案
        修正案及び修正部分を除く原案に賛成します。 => +7 +7修正案
        休館日が増え、働く人は図書館を使えなくなります。利用者の声も聞いていません。職員も減り、蔵書の整理も遅れます。議案第1号については先ほど述べました。本案に賛成できません。 =>
        先ほど反対討論がありましたが、私は賛成です。 => +7
        委員長報告に反対の立場で討論します。 => -7",
    );
}

#[test]
fn opposing_a_rejection_supports_the_petition() {
    check(
        REJECTED,
        "請願第2号について、委員長報告に反対の立場で討論します。 => +請願第2号
        委員長の報告に賛成の立場から討論します。 => -請願第2号
        請願第2号の不採択に反対します。 => +請願第2号
        請願第2号を不採択とすることに賛成の討論をします。 => -請願第2号
        請願第2号を不採択とした委員長報告に対し、反対討論を行います。 => +請願第2号
        請願第2号に賛成、委員長報告に反対の立場で討論します。 => +請願第2号
        反対の立場で討論します。本請願は採択すべきです。 => +請願第2号
        請願第2号について、不採択の立場から討論します。 => -請願第2号
        請願第2号の採択を求めて討論します。 => +請願第2号
        請願第2号の採択に反対します。 => -請願第2号
        請願第2号は採択すべきではないと考えます。 => -請願第2号
        請願第2号に賛成します。不採択を主張した委員も、必要だと言っています。 => +請願第2号
        請願第2号は趣旨採択とすべきです。 =>",
    );
    check(ADOPTED, "陳情第4号について、委員長報告に反対します。 => -陳情第4号");
    check("請願第3号を議題とし、討論を行います。", "請願第3号の委員長報告に反対します。 =>");
}

#[test]
fn the_sides_of_others_and_of_other_times_are_not_stances() {
    check(
        FIVE,
        "議案第3号には、多くの住民が反対しています。 =>
        昨年は議案第3号に反対しました。 =>
        議案第3号に反対するものではありません。 =>
        議案第3号に反対の立場の方もおられます。 =>
        「議案第3号に反対します」という手紙が届きました。 =>
        みどりクラブは議案第3号に反対し、対案も出しませんでした。 =>
        議案第3号に賛成する理由がありません。 =>
        議案第3号に賛成していただきますようお願いします。 =>
        先ほど己島議員が議案第3号に反対の立場から討論されました。 =>
        委員会では、議案第3号に反対の立場から、負担が増えるとの討論がありました。 =>
        議案第1号のうち、道の駅の改修には反対です。 =>",
    );
    let report = "総務委員会の審査の結果を報告します。議案第3号について、委員から、負担が増えるため反対します、との討論がありました。";
    let talk = "ダムの建設には反対です。町長の見解を伺います。";
    let vote = "議案第3号に賛成の方の起立を求めます。";
    assert_eq!(
        bills(&meeting(&[(SpeakerRole::Member, report), (SpeakerRole::Member, talk), (SpeakerRole::Chair, vote)])),
        []
    );
}

#[test]
fn an_unstated_side_is_inferred_and_kept_apart() {
    let critical = "休館日を増やせば、働く人は図書館を使えなくなります。利用者の声も聞かず、経費の削減ばかりを押しつけるやり方は問題です。\
        住民サービスの後退と言わざるを得ません。町は計画を撤回し、改めて住民と話し合うべきではありませんか。";
    let neutral = "図書館は昭和六十年に開館しました。蔵書は八万冊で、職員は五人です。今回の改正で、休館日は月曜日と火曜日になります。\
        夏休みの間は毎日開きます。分館は二つあり、移動図書館は週に三回、町内の十二か所を回ります。";
    check(ONE, &format!("{critical} => -7?\n{neutral} =>"));
    check(&format!("{ONE}まず、賛成者の発言を許します。"), &format!("{neutral} => +7?"));
    check("議案第3号を原案のとおり決することに御異議ありませんか。", "議案第3号に異議があります。 => -3?");
}

#[test]
fn no_side_is_inferred_from_a_party_or_a_scheme() {
    for party in ["日本共産党", "公明党", "自由民主党", "みどりクラブ"] {
        let speech = format!(
            "{party}を代表して、議案第7号について討論を行います。図書館の蔵書は八万冊で、職員は五人です。貸出しには\
            マイナンバーカードも使えます。複写の料金には消費税が含まれます。分館は二つあります。以上、{party}を代表しての討論とします。"
        );
        assert_eq!(debate(ONE, &speech), [], "{party}");
    }
}

#[test]
fn laws_are_known_by_name() {
    let chair = "日程第一　森林整備法の一部を改正する法律案\n日程第二　離島航路の維持に関する法律案\n以上両案を一括して議題といたします。\n討論の通告がございます。";
    check(chair,
        "森林整備法改正案に反対、離島航路の維持に関する法律案に賛成の討論を行います。 => -森林整備法の一部を改正する法律案 +離島航路の維持に関する法律案
        ただいま議題となりました両法律案に賛成の立場から討論いたします。 => +森林整備法の一部を改正する法律案 +離島航路の維持に関する法律案");
}

#[test]
fn agenda_items_are_not_a_range_of_bill_numbers() {
    let chair = "日程第1議案第10号から日程第3議案第20号まで、計3件を一括議題とします。討論を行います。";
    check(chair, "全議案に賛成します。 => +10 +20 +全議案");
}

#[test]
fn a_position_has_its_party_title_and_sentence() {
    let speech = "町民の会の丙田桜です。\n　会派を代表して、第３号議案に反対します。理由を述べます。";
    let [position] = &debate(FIVE, speech)[..] else { panic!("one position") };
    assert_eq!(position.party.as_deref(), Some("町民の会"));
    assert_eq!(position.bill.title.as_deref(), Some("みどり野町税条例の一部を改正する条例"));
    assert_eq!(position.evidence.slice(speech), "会派を代表して、第３号議案に反対します。");
}

#[test]
fn a_speaker_for_several_parties_is_not_put_in_the_last() {
    assert_eq!(debate(ONE, "町民の会、みどりクラブを代表して、本案に賛成します。")[0].party, None);
}

#[test]
fn any_jumble_of_phrases_is_read_without_a_panic() {
    let pieces: Vec<&str> = "議案第 第 3 九十 99999999999 号 から まで 、 。 「 」 に 反対 賛成 します し の立場で討論します 修正案 原案 その他の 議案 \
        ほか 件 予算 条例 及び 請願 不採択 日程第 \n （ ） を除く 本案 は - ｶﾞ について"
        .split(' ')
        .collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let mut text = || (0..30).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>();
        let (chair, speech) = (text() + "討論を行います。", text());
        assert!(debate(&chair, &speech).iter().all(|position| !position.evidence.slice(&speech).is_empty()));
    }
}
