//! A changed model file, even with a true checksum, is refused or runs.
#![no_main]

use std::{fs, path::Path};

use shingi_findings::{Engine, Models};
use shingi_formats::{budget, minutes};
use shingi_learn::model_file::MAGIC;

const MODELS: [&str; 3] = ["money/models/links.model", "money/models/roles.model", "summary/models/summary.model"];
const SAID: &str = "○3番（丙田桜君）　除雪の予算を100万円増やすべきではないか伺います。\n○町長（甲野一郎君）　除雪対策には6,400万円を計上しました。";

// The input is a list of bytes to change, since the files are too large to mutate whole.
libfuzzer_sys::fuzz_target!(|changes: Vec<(u8, u32, bool, u8)>| {
    let folder = std::env::temp_dir().join(format!("shingi-fuzz-{}", std::process::id()));
    fs::create_dir_all(&folder).unwrap();
    for (index, name) in MODELS.iter().enumerate() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates").join(name);
        let mut body = fs::read(&path).unwrap().split_off(MAGIC.len() + 8);
        for &(_, place, from_end, byte) in changes.iter().filter(|change| usize::from(change.0) % MODELS.len() == index)
        {
            let (place, last) = (place as usize % body.len(), body.len() - 1);
            body[if from_end { last - place } else { place }] = byte;
        }
        let checksum = xxhash_rust::xxh3::xxh3_64(&body).to_le_bytes();
        fs::write(folder.join(path.file_name().unwrap()), [&MAGIC[..], &checksum, &body].concat()).unwrap();
    }
    if let Ok(models) = Models::load(Some(&folder)) {
        let budget =
            budget::read("budget", include_bytes!("../../examples/budget.csv"), &Default::default()).unwrap().budget;
        let meeting = minutes::read("minutes", SAID.as_bytes(), &Default::default()).unwrap().meetings.remove(0);
        Engine::new(&budget, &models).analyze(meeting);
    }
});
