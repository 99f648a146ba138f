//! Random adds, revisions, removals, corrections, kills and upgrades lose nothing and misplace no correction.
//!
//! Every file has one of two names, sittings share their days and all their procedure, and most amounts read the
//! same. `SHINGI_SEEDS` runs more seeds.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Stdio;
use std::time::Duration;

use fastrand::Rng;
use itertools::Itertools;
use shingi::Record;
use shingi::archive::{Archive, CorrectionId, EVERY, Filter, ItemId, MeetingId, Place, RowChoice, RowScope};
use shingi::money::Role;
use shingi_findings::{Change, Edit, place_of};

use crate::support::Sandbox;

const STEPS: usize = 40;
const ACCOUNTS: [&str; 2] = ["一般会計", "介護保険特別会計"];
const ROW_NAMES: [&str; 6] = ["一般管理費", "予備費", "相談事業", "訪問事業", "認定事業", "啓発事業"];

/// A project and its amount. No two have one name.
type Line = (String, u32);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Sitting {
    day: u8,
    /// The lines of each answer.
    answers: Vec<Vec<Line>>,
}

fn sentence((project, yen): &Line) -> String {
    format!("{project}には{yen}万円を計上しております。")
}

impl Sitting {
    fn text(&self) -> String {
        let chair = "○議長（乙川花子君）";
        let exchange = |lines: &Vec<Line>| {
            let (project, answer) = (&lines[0].0, lines.iter().map(sentence).join(""));
            format!(
                "○3番（丙田桜君）　{project}について伺います。費用はいくらでしょうか。\n{chair}　町長。\n○町長（甲野一郎君）　{answer}\n"
            )
        };
        let debate = self.answers.iter().map(exchange).join("");
        format!(
            "みどり野町議会臨時会会議録\n令和7年6月{}日\n{chair}　会議を開きます。\n{debate}{chair}　散会します。\n",
            self.day
        )
    }

    fn lines(&self) -> impl Iterator<Item = &Line> {
        self.answers.iter().flatten()
    }
}

#[derive(Clone)]
enum Meant {
    Role(Line),
    /// With the account and name of the row.
    Link(Line, usize, &'static str),
    /// Of the answer with these lines.
    Summary(Vec<Line>),
}

/// What the user believes the archive to hold.
struct World {
    sandbox: Sandbox,
    random: Rng,
    projects: Vec<String>,
    /// Each meeting's last version, and whether it is in use.
    sittings: BTreeMap<i64, (Sitting, bool)>,
    /// The rows of each account in their order, and whether it is in use.
    budgets: [(Vec<&'static str>, bool); 2],
    /// With whether each is undone.
    corrections: BTreeMap<i64, (MeetingId, Meant, bool)>,
    /// The text of every file that was added.
    given: BTreeSet<String>,
}

impl World {
    fn new(seed: u64) -> Self {
        let places = ["北浜", "南原", "東山", "西沢", "中島", "本郷", "新田", "川端", "宮前", "駅裏", "峠下", "港口"];
        let kinds = [
            "道路補修",
            "公園整備",
            "水路改修",
            "街灯更新",
            "倉庫解体",
            "広場清掃",
            "堤防点検",
            "校舎耐震",
            "井戸掘削",
        ];
        let mut projects =
            places.iter().cartesian_product(kinds).map(|(place, kind)| format!("{place}{kind}")).collect_vec();
        let (sandbox, mut random) = (Sandbox::new(), Rng::with_seed(seed));
        random.shuffle(&mut projects);
        if seed.is_multiple_of(2) {
            let format_1 = include_bytes!("../../../archive/tests/fixtures/version-1-corrected.sqlite.zst");
            sandbox.write("a/archive.sqlite", zstd::decode_all(&format_1[..]).unwrap());
        }
        let (sittings, budgets, corrections, given) = Default::default();
        Self { sandbox, random, projects, sittings, budgets, corrections, given }
    }

    fn archive(&self) -> Archive {
        Archive::create(&self.sandbox.path("a")).unwrap()
    }

    fn run(&mut self, args: &[&str]) {
        let args = [&["archive"], args, &["--archive", "a"]].concat();
        if self.random.u8(..3) == 0 {
            let mut killed = self.sandbox.command(&args).stderr(Stdio::null()).spawn().unwrap();
            std::thread::sleep(Duration::from_millis(self.random.u64(..60)));
            killed.kill().unwrap();
            killed.wait().unwrap();
            // It may have got far enough that removing or restoring again finds nothing to do.
            if args[1] != "add" {
                self.sandbox.run(&args);
                return;
            }
        }
        self.sandbox.ok(&args);
    }

    fn add(&mut self, text: String) {
        let name = ["download.txt", "minutes.txt"][self.random.usize(..2)];
        self.sandbox.write(name, &text);
        self.run(&["add", name]);
        self.given.insert(text);
    }

    fn line(&mut self) -> Line {
        (self.projects.pop().unwrap(), [500, 500, 480][self.random.usize(..3)])
    }

    fn answer(&mut self) -> Vec<Line> {
        (0..self.random.usize(1..=3)).map(|_| self.line()).collect()
    }

    fn any_sitting(&mut self) -> Option<(i64, Sitting, bool)> {
        let (&id, (sitting, is_in_use)) = self.random.choice(&self.sittings)?;
        Some((id, sitting.clone(), *is_in_use))
    }

    fn add_sitting(&mut self) {
        let sitting = Sitting { day: self.random.u8(1..=2), answers: vec![self.answer()] };
        self.add(sitting.text());
        let id = self.archive().meetings(&Filter::default()).unwrap().iter().map(|entry| entry.id.0).max().unwrap();
        assert!(self.sittings.insert(id, (sitting, true)).is_none(), "a new sitting took the number {id}");
    }

    /// Adds a sitting again, as it was or revised, whether or not it has been removed.
    fn revise(&mut self) {
        let Some((id, mut sitting, _)) = self.any_sitting() else { return };
        let at = self.random.usize(..sitting.answers.len());
        let line = self.random.usize(..sitting.answers[at].len());
        match self.random.u8(..5) {
            0 => sitting.answers[at][line].1 += 10,
            1 if line > 0 => drop(sitting.answers[at].remove(line)),
            2 => sitting.answers[at].insert(line + 1, self.line()),
            3 => sitting.answers.insert(at, self.answer()),
            _ => {}
        }
        self.add(sitting.text());
        self.sittings.insert(id, (sitting, true));
    }

    fn remove_or_restore(&mut self) {
        let Some((id, sitting, is_in_use)) = self.any_sitting() else { return };
        self.run(&[if is_in_use { "remove" } else { "restore" }, &id.to_string()]);
        self.sittings.insert(id, (sitting, !is_in_use));
    }

    fn budget_id(&self, account: usize) -> Option<shingi::archive::BudgetId> {
        let is_ours = |entry: &shingi::archive::BudgetEntry| {
            entry.years[..] == [shingi::FiscalYear(2024)]
                && entry.totals[0].account.as_deref() == Some(ACCOUNTS[account])
        };
        self.archive().budgets().unwrap().into_iter().filter(is_ours).at_most_one().unwrap().map(|entry| entry.id)
    }

    /// The rows are numbered in their order, which changes. One may be left out.
    fn change_budget(&mut self) {
        let account = self.random.usize(..2);
        if let Some(id) = self.budget_id(account).filter(|_| self.random.u8(..4) == 0) {
            self.run(&["remove", &id.to_string()]);
            self.budgets[account].1 = false;
            return;
        }
        let mut names = ROW_NAMES.to_vec();
        self.random.shuffle(&mut names);
        names.truncate(self.random.usize(5..=6));
        let rows = (1..).zip(&names).map(|(id, name)| format!("{id},総務費,{name},{}\n", account + 1)).join("");
        self.add(format!("令和6年度 みどり野町 {}予算,,,\nid,款,事業名,予算額（千円）\n{rows}", ACCOUNTS[account]));
        self.budgets[account] = (names, true);
    }

    fn correct(&mut self) {
        let Some((id, sitting, true)) = self.any_sitting() else { return };
        let (id, archive) = (MeetingId(id), self.archive());
        let Record { meeting, findings } = archive.load(&[id]).unwrap().records.remove(0);
        let (index, line) = self.random.choice(sitting.lines().cloned().enumerate().collect_vec()).unwrap();
        let mut at = place_of(&findings.mentions[index]);
        let account = self.random.usize(..2);
        let (change, meant) = match (self.random.u8(..3), self.budget_id(account)) {
            (0, Some(budget)) => {
                let name = self.random.choice(self.budgets[account].0.clone()).unwrap();
                let number = archive.rows(name, RowScope::Budget(budget), EVERY).unwrap()[0].number;
                (Change::Link(Some(RowChoice::Number(number))), Meant::Link(line, account, name))
            }
            (1, _) => {
                let mut answers = findings.discussions.iter().flat_map(|discussion| &discussion.answers);
                let Some(answer) = answers.find(|answer| answer.passage.speech == at.speech) else { return };
                at = answer.passage;
                let lines = sitting.lines().filter(|line| at.text(&meeting).contains(&line.0)).cloned().collect_vec();
                (
                    Change::Summary {
                        question: None,
                        text: lines.iter().map(|(name, yen)| format!("{name}{yen}")).join(""),
                    },
                    Meant::Summary(lines),
                )
            }
            _ => (Change::Role(Role::Claim), Meant::Role(line)),
        };
        archive.correct(id, &[Edit { at: Place::of(&meeting, at), change }], &[]).unwrap();
        self.corrections.insert(archive.corrections(true, 0..1).unwrap()[0].row.id.0, (id, meant, false));
        self.note_superseded();
    }

    /// A correction undoes others of the same thing, and of nothing else.
    fn note_superseded(&mut self) {
        let subject = |(id, meant, _): &(MeetingId, Meant, bool)| match meant {
            Meant::Role(line) => (*id, 0, line.0.clone()),
            Meant::Link(line, ..) => (*id, 1, line.0.clone()),
            Meant::Summary(lines) => (*id, 2, lines[0].0.clone()),
        };
        for listed in self.archive().corrections(true, EVERY).unwrap().iter().filter(|listed| listed.is_undone) {
            let Some(ours) = self.corrections.get(&listed.row.id.0).filter(|ours| !ours.2) else { continue };
            assert!(self.corrections.values().filter(|other| subject(other) == subject(ours)).count() > 1);
            self.corrections.entry(listed.row.id.0).and_modify(|ours| ours.2 = true);
        }
    }

    fn undo_or_redo(&mut self) {
        let Some((&id, &(_, _, is_undone))) = self.random.choice(&self.corrections) else { return };
        let archive = self.archive();
        if is_undone { archive.redo(CorrectionId(id)) } else { archive.undo(CorrectionId(id)) }.unwrap();
        self.corrections.entry(id).and_modify(|correction| correction.2 = !is_undone);
        self.note_superseded();
    }

    /// Leaves the archive as another release would have, and has a command come upon it.
    fn upgrade(&mut self) {
        drop(self.archive());
        let other_release = "UPDATE files SET reader = 'other'; UPDATE meetings SET analysis = 'other'; UPDATE findings SET content = x'ff'";
        rusqlite::Connection::open(self.sandbox.path("a/archive.sqlite"))
            .unwrap()
            .execute_batch(other_release)
            .unwrap();
        self.run(&["list"]);
    }

    fn check(&self) {
        let archive = self.archive();
        let in_june = Filter { from: "2025-06-01".parse().ok(), ..Filter::default() };
        let in_use = self.sittings.iter().filter(|(_, (_, is_in_use))| *is_in_use).collect_vec();
        let listed = archive.meetings(&in_june).unwrap().iter().map(|entry| entry.id.0).sorted().collect_vec();
        assert_eq!(listed, in_use.iter().map(|(id, _)| **id).collect_vec());
        assert_eq!([0, 1].map(|account| self.budget_id(account).is_some()), [self.budgets[0].1, self.budgets[1].1]);
        let lines = in_use.iter().map(|(_, (sitting, _))| sitting.answers.len()).sum::<usize>();
        assert_eq!(archive.search("計上", &in_june, EVERY).unwrap().len(), lines);
        for (&id, (sitting, _)) in in_use {
            assert_eq!(archive.source(ItemId::Meeting(MeetingId(id))).unwrap().1, sitting.text().as_bytes());
            self.check_corrections(&archive, MeetingId(id), sitting);
        }
    }

    /// The corrections that are shown are exactly those whose words and row are still there.
    fn check_corrections(&self, archive: &Archive, id: MeetingId, sitting: &Sitting) {
        let loaded = archive.load(&[id]).unwrap();
        let (Record { meeting, findings }, lines) = (&loaded.records[0], sitting.lines().collect_vec());
        let (mut shown, mut expected) = (BTreeMap::new(), BTreeMap::new());
        for (mention, line) in findings.mentions.iter().zip_eq(&lines) {
            for kind in findings.edited(place_of(mention)) {
                let row = mention.link.map(|link| &loaded.budget.items[link.item]);
                let value =
                    row.filter(|_| kind == "link").map(|row| format!("{} {}", row.yen.unwrap().0 / 1000 - 1, row.name));
                shown.insert((kind, sentence(line)), value.unwrap_or_else(|| mention.role.name().to_owned()));
            }
        }
        for discussion in &findings.discussions {
            for digest in discussion.digests().filter(|digest| findings.is_rewritten(discussion, digest)) {
                shown.insert(("summary", digest.passage.text(meeting).to_owned()), digest.summary.to_string());
            }
        }
        for (&number, (_, meant, _)) in self.corrections.iter().filter(|(_, it)| it.0 == id && !it.2) {
            let status = archive.correction(CorrectionId(number)).unwrap().row.status;
            let (applies, key, value) = match meant {
                Meant::Role(line) => (lines.contains(&line), ("role", sentence(line)), "claim".to_owned()),
                Meant::Link(line, account, name) => {
                    let has_row = self.budgets[*account].1 && self.budgets[*account].0.contains(name);
                    (lines.contains(&line) && has_row, ("link", sentence(line)), format!("{account} {name}"))
                }
                Meant::Summary(summed) => {
                    let value = summed.iter().map(|(name, yen)| format!("{name}{yen}")).join("");
                    let words = summed.iter().map(sentence).join("");
                    // An answer that has only grown keeps its summary if it is still mostly the same passage.
                    let passage = shown.keys().find(|(kind, text)| *kind == "summary" && text.contains(&words));
                    let is_whole = sitting.answers.contains(summed);
                    (
                        is_whole || (status == "applied" && passage.is_some()),
                        passage.cloned().unwrap_or(("summary", words)),
                        value,
                    )
                }
            };
            assert_eq!(status == "applied", applies, "c{number} is {status}: {key:?}");
            expected.extend(applies.then_some((key, value)));
        }
        assert_eq!(shown, expected);
    }

    /// Takes everything out of the bin, and finds every file that was ever given.
    fn check_nothing_is_lost(&self) {
        let archive = self.archive();
        for entry in archive.bin(EVERY).unwrap() {
            archive.restore(entry.id, true).unwrap();
        }
        let meetings = archive.meetings(&Filter::default()).unwrap().into_iter().map(|entry| ItemId::Meeting(entry.id));
        let ids = meetings.chain(archive.budgets().unwrap().into_iter().map(|entry| ItemId::Budget(entry.id)));
        let kept: BTreeSet<String> = ids.filter_map(|id| String::from_utf8(archive.source(id).ok()?.1).ok()).collect();
        assert_eq!(kept, self.given);
        let listed = archive.corrections(true, EVERY).unwrap().iter().map(|it| it.row.id.0).collect_vec();
        assert!(self.corrections.keys().all(|id| listed.contains(id)));
    }
}

#[test]
fn random_use_loses_nothing_and_misplaces_no_correction() {
    let seeds = std::env::var("SHINGI_SEEDS").map_or(4, |count| count.parse().unwrap());
    let mut corrections = 0;
    for seed in 0..seeds {
        let mut world = World::new(seed);
        world.add_sitting();
        for step in 0..STEPS {
            let choice = world.random.u8(..16);
            println!("seed {seed}, step {step}: {choice}");
            match choice {
                0 => world.add_sitting(),
                1..=4 => world.revise(),
                5 => world.remove_or_restore(),
                6 | 7 => world.change_budget(),
                8..=13 => world.correct(),
                14 => world.undo_or_redo(),
                _ => world.upgrade(),
            }
            world.check();
        }
        world.check_nothing_is_lost();
        corrections += world.corrections.len() as u64;
    }
    assert!(corrections >= 5 * seeds, "{corrections}");
}
