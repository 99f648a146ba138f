//! Saves each matching meeting as a file, and keeps its place so that it can go on after a kill.

use std::collections::BTreeSet;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use shingi_core::{Date, atomic};

use crate::{Client, DietQuery, DownloadEvent, FetchError};

/// While this file is in a folder, reading the folder reports that it is not complete.
const UNFINISHED: &str = "unfinished-download.json";
/// The API's code for a `startRecord` past the last hit.
const BAD_START_CODE: &str = "19004";
const CREDIT: &str = "国立国会図書館 国会会議録検索システム";

#[derive(Serialize, Deserialize)]
struct Progress {
    /// The address of the first page.
    #[serde(rename = "unfinishedDownload")]
    search: String,
    /// The position of the next meeting to ask for, from 1.
    next: usize,
    /// The names of the files saved so far.
    files: BTreeSet<String>,
}

#[derive(Deserialize)]
struct Identity {
    #[serde(rename = "issueID")]
    issue_id: String,
    date: Date,
}

/// Saves every meeting that matches `query` in `folder`, and returns how many there are. A finished search starts
/// afresh, since the Diet revises its minutes and the API cannot say which.
pub fn download(
    client: &mut Client,
    query: &DietQuery,
    folder: &Path,
    mut tell: impl FnMut(DownloadEvent),
) -> Result<usize, FetchError> {
    let conditions = query.encode()?;
    let mut progress = Progress::load(folder, client.url(&conditions, 1)?)?;
    if progress.next > 1 {
        tell(DownloadEvent::Resuming(progress.files.len()));
    }
    let mut has_restarted = false;
    loop {
        let page = match client.page(&client.url(&conditions, progress.next)?, &mut tell) {
            // The result has shrunk since the last run, and its place is past the end.
            Err(FetchError::Refused(message))
                if message.contains(BAD_START_CODE) && progress.next > 1 && !has_restarted =>
            {
                (progress.next, has_restarted) = (1, true);
                continue;
            }
            page => page?,
        };
        let total = page.number_of_records;
        if total == 0 && progress.files.is_empty() {
            return Ok(0);
        }
        std::fs::create_dir_all(folder).map_err(failed_at(folder))?;
        progress.save(folder)?;
        for record in &page.meeting_record {
            progress.files.insert(save_meeting(folder, record, &mut tell)?);
        }
        let saved = progress.files.len();
        tell(DownloadEvent::Saved { saved, total });
        let next = page.next_record_position.filter(|&next| next > progress.next && !page.meeting_record.is_empty());
        progress.next = match next {
            _ if saved >= total && (has_restarted || next.is_none()) => break,
            Some(next) => next,
            // Meetings published meanwhile come first, on pages already passed.
            None if !std::mem::replace(&mut has_restarted, true) => 1,
            None => return Err(FetchError::Short { saved, total }),
        };
        progress.save(folder)?;
    }
    std::fs::remove_file(folder.join(UNFINISHED)).map_err(failed_at(folder))?;
    Ok(progress.files.len())
}

/// Saves a record as the API sent it, and returns the file's name.
fn save_meeting(folder: &Path, record: &RawValue, tell: &mut impl FnMut(DownloadEvent)) -> Result<String, FetchError> {
    let Identity { issue_id, date } =
        serde_json::from_str(record.get()).map_err(|cause| FetchError::Malformed(cause.to_string()))?;
    if issue_id.is_empty() || !issue_id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte)) {
        return Err(FetchError::Malformed(format!("{issue_id:?} is not a meeting's id")));
    }
    let name = format!("{date}_{issue_id}.json");
    let path = folder.join(&name);
    let content = format!("{{\"source\":\"{CREDIT}\",\"meetingRecord\":[{record}]}}\n");
    let is_same = std::fs::read(&path).ok().map(|earlier| earlier == content.as_bytes());
    if is_same != Some(true) {
        atomic::write_bytes(&path, content.as_bytes()).map_err(failed_at(&path))?;
    }
    if is_same == Some(false) {
        tell(DownloadEvent::Revised(name.clone()));
    }
    Ok(name)
}

impl Progress {
    /// Where `search` stands in `folder`.
    fn load(folder: &Path, search: String) -> Result<Self, FetchError> {
        let path = folder.join(UNFINISHED);
        // A record that cannot be read costs only a fresh start.
        let earlier = std::fs::read(&path).ok().and_then(|bytes| serde_json::from_slice::<Self>(&bytes).ok());
        if earlier.as_ref().is_some_and(|earlier| earlier.search != search) {
            return Err(FetchError::OtherSearch(path));
        }
        let mut progress = earlier.unwrap_or(Self { search, next: 1, files: BTreeSet::new() });
        progress.files.retain(|name| folder.join(name).is_file());
        Ok(progress)
    }

    fn save(&self, folder: &Path) -> Result<(), FetchError> {
        let path = folder.join(UNFINISHED);
        atomic::write(&path, |out| Ok(serde_json::to_writer_pretty(out, self)?)).map_err(failed_at(&path))
    }
}

fn failed_at(path: &Path) -> impl FnOnce(std::io::Error) -> FetchError {
    move |cause| FetchError::File { path: path.to_owned(), cause }
}
