//! The readers' errors are in English. These are their gist, and what to do about it, in Japanese.

use shingi_formats::Problem;
use shingi_formats::budget::BudgetProblem;
use shingi_formats::minutes::MinutesProblem;
use shingi_formats::pdf::PdfProblem;

const BROKEN: &str = "ファイルが途中で切れているか、壊れています。保存し直すか、ダウンロードし直してください。";
const TOO_LARGE: &str = "大きさが上限を超えています。ファイルを分けてください。";
const UNOPENED: &str = "ファイルを開けません。パスワードを外すか、WordやExcelで .docx、.xlsx として保存し直してください。zipは展開してください。";

pub(super) fn on(problem: &Problem) -> &'static str {
    match problem {
        Problem::Empty => "ファイルが空です。保存し直してください。",
        Problem::PastLimit { .. } => TOO_LARGE,
        Problem::Pdf(problem) => on_pdf(problem),
        Problem::Minutes(problem) => on_minutes(problem),
        Problem::Budget(problem) => on_budget(problem),
        _ => BROKEN,
    }
}

fn on_pdf(problem: &PdfProblem) -> &'static str {
    match problem {
        PdfProblem::Scanned | PdfProblem::Unmapped => "文字を取り出せないPDFです。先にOCRをかけてください。",
        PdfProblem::Locked => "PDFにパスワードがかかっています。パスワードなしで保存し直してください。",
        PdfProblem::TooManyPages | PdfProblem::TooLarge => TOO_LARGE,
        PdfProblem::Damaged => BROKEN,
        PdfProblem::TooMuchText { .. } | PdfProblem::TooMuchDrawing { .. } => TOO_LARGE,
    }
}

fn on_minutes(problem: &MinutesProblem) -> &'static str {
    use MinutesProblem as Minutes;
    match problem {
        Minutes::QuestionNotice => "質問通告書には発言が載っていません。会議録を選んでください。",
        Minutes::EmptyPage => "このページには本文がありません。本文をテキストファイルに貼り付けてください。",
        Minutes::ListWithoutText | Minutes::NoHits | Minutes::DietError(_) | Minutes::NoSpeeches => {
            "発言の本文が入っていません。本文のある会議録をダウンロードしてください。"
        }
        Minutes::UnknownTable(_) => {
            "表に発言者と本文の列が見つかりません。見出しを「発言者」と「発言内容」にしてください。"
        }
        Minutes::RaggedRow(_) | Minutes::OpenQuote(_) | Minutes::Csv(_) => {
            "CSVの区切りか引用符が合わない行があります。Excelなどで開いて直し、保存し直してください。"
        }
        Minutes::Json(_) | Minutes::Xml(_) => BROKEN,
        Minutes::Office(_) => UNOPENED,
        _ => {
            "会議録として読めません。テキスト、HTML、PDF、Word、CSVの会議録を選んでください。予算書なら「予算書」の欄に入れてください。"
        }
    }
}

fn on_budget(problem: &BudgetProblem) -> &'static str {
    use BudgetProblem as Budget;
    match problem {
        Budget::SettlementCard => "決算カードは予算書として使えません。予算書か、事業ごとの予算の表を選んでください。",
        Budget::NoExpenditureTable => "このPDFには歳出の表がありません。款・項・目の表がある予算書を選んでください。",
        Budget::NothingSelected { .. } => {
            "答えた年度や自治体の行がありません。ファイルを選び直して、答えを確かめてください。"
        }
        Budget::TooLarge { .. } => "金額が大きすぎます。単位を確かめてください。",
        Budget::BrokenRow { .. } => "読めない行があります。下に示す箇所を直して、保存し直してください。",
        Budget::Workbook(_) => UNOPENED,
        _ => "予算の表が見つかりません。「事業名」（または款・項・目）と「予算額」の見出しがある表を選んでください。",
    }
}
